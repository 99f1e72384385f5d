#include "npu_doctor/placement/bodies.h"

#include <span>

namespace npu_doctor {
namespace {

/// The judgements of the further graph with this index.
std::span<Judgement> judgementsOfBody(const ModelGraph& graph, size_t index, std::vector<Judgement>& judgements) {
  const size_t first = graph.furtherGraphs[index].first;
  return std::span(judgements).subspan(first, graph.endOfGraph(index + 1) - first);
}

/// ONNX Runtime may put the branch that is taken in the place of such an If, where a provider would then see it.
bool hasFixedCondition(const ModelGraph& graph, const GraphOperator& caller) {
  const GraphTensor* condition = graph.tensorAt(caller.inputs, 0);
  return caller.type == "If" && condition != nullptr && condition->constant;
}

/// Applies what the table says of all operators in bodies.
void restrictBody(std::span<Judgement> body, uint32_t first, const OperatorTable::Row& row) {
  using enum OperatorTable::Answer;
  for (Judgement& judgement : body) {
    const bool followsAnother = judgement.answer == Follows && judgement.leader >= static_cast<int32_t>(first);
    const bool staysRefused = judgement.answer == Cpu && row.answer != Cpu;
    if (judgement.answer != Folded && !followsAnother && !staysRefused) judgement = {row.answer, &row};
  }
}

/// The operator that keeps a body from running wholly on the NPU. One that is refused comes before one that is unknown.
int32_t obstacleIn(std::span<const Judgement> body, uint32_t first, const std::vector<Judgement>& judgements) {
  using enum OperatorTable::Answer;
  for (const OperatorTable::Answer answer : {Cpu, Unknown}) {
    for (size_t at = 0; at < body.size(); ++at) {
      const int32_t leader = body[at].leader;
      if (body[at].answer == answer) return static_cast<int32_t>(first + at);
      if (leader != Wiring::kNobody && judgements[leader].answer == answer) return leader;
    }
  }
  return Wiring::kNobody;
}

bool isTakenWithItsBody(const Judgement& caller) {
  using enum OperatorTable::Answer;
  return caller.answer == Npu || caller.answer == Warn || (caller.answer == Folded && caller.leader != Wiring::kNobody);
}

}  // namespace

void judgeBodies(const ModelGraph& graph, const OperatorTable& table, std::vector<Judgement>& judgements) {
  using enum OperatorTable::Answer;
  static const OperatorTable::Row kFixedBranch{.answer = Unknown,
                                               .why = "its branch has a fixed condition, and may be inlined or dropped",
                                               .fix = "simplify the model, for example with onnxsim"};
  // A body comes after its caller, so going backwards settles the innermost first.
  for (size_t index = graph.furtherGraphs.size(); index-- > 0;) {
    const FurtherGraph& further = graph.furtherGraphs[index];
    if (further.callers.empty()) continue;
    const std::span<Judgement> body = judgementsOfBody(graph, index, judgements);
    if (table.bodies.answer != Npu)
      restrictBody(body, further.first,
                   hasFixedCondition(graph, graph.operators[further.callers[0]]) ? kFixedBranch : table.bodies);
    const int32_t obstacle = obstacleIn(body, further.first, judgements);
    for (const uint32_t caller : further.callers) {
      if (judgements[caller].answer != Follows) continue;
      judgements[caller].leader = obstacle;
      if (obstacle == Wiring::kNobody) judgements[caller].answer = Npu;
    }
  }
  // The body of an operator that the NPU takes is in that operator's partition, and forms none of its own.
  for (size_t index = 0; index < graph.furtherGraphs.size(); ++index) {
    const std::vector<uint32_t>& callers = graph.furtherGraphs[index].callers;
    const auto isTaken = [&](uint32_t caller) { return isTakenWithItsBody(judgements[caller]); };
    if (callers.empty()) continue;
    const bool isInItsCaller = std::ranges::all_of(callers, isTaken);
    for (Judgement& judgement : judgementsOfBody(graph, index, judgements)) {
      // A constant in a body that the NPU does not get is not the NPU's either.
      const bool staysWithCaller = judgement.answer == Folded && table.bodies.answer != Npu;
      if (isInItsCaller || staysWithCaller) judgement = {Folded, nullptr, static_cast<int32_t>(callers[0])};
    }
  }
}

void countCalls(const ModelGraph& graph, std::vector<std::optional<double>>& work) {
  for (size_t index = 0; index < graph.furtherGraphs.size(); ++index) {
    const FurtherGraph& further = graph.furtherGraphs[index];
    for (const uint32_t caller : further.callers) work[caller] = 0;
    const auto calls = static_cast<double>(std::max<size_t>(further.callers.size(), 1));
    for (size_t at = further.first; at < graph.endOfGraph(index + 1); ++at) {
      if (std::optional<double>& own = work[at]) *own *= calls;
    }
  }
}

}  // namespace npu_doctor
