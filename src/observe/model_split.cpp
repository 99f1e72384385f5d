#include "npu_doctor/observe/model_split.h"

#include <fmt/format.h>

#include "npu_doctor/base/error.h"
#include "npu_doctor/placement/assess.h"
#include "npu_doctor/placement/forms.h"

namespace npu_doctor {
namespace {

/// The operators of bodies may follow those of the main graph. An inlined function changes the numbers.
bool startsWithMainGraph(const Placement& placement, const ModelGraph& graph) {
  const auto unmatched =
      std::ranges::mismatch(*placement.graph, graph.operators, {}, &ModelOperator::type, &GraphOperator::type);
  return unmatched.in2 == graph.operators.end();
}

std::vector<Start> rolesIn(const Placement& placement) {
  const std::vector<bool> isEarly = upToFirstPartition(placement);
  std::vector<Start> roles(isEarly.size(), Start::Barred);
  for (size_t at = 0; at < roles.size(); ++at) {
    if (isEarly[at]) roles[at] = placement.operators[at].on == Processor::Cpu ? Start::Allowed : Start::Wanted;
  }
  return roles;
}

void requireReasonToSplit(const Placement& placement) {
  const auto runsOn = [&](Processor on) {
    return std::ranges::any_of(placement.operators,
                               [&](const PlacedOperator& placed) { return placed.on == on && !placed.folded; });
  };
  if (!runsOn(Processor::Npu)) throw LimitError("none of its operators is known to run on the NPU");
  if (!runsOn(Processor::Cpu))
    throw LimitError("there is no need, since none of its operators is known to stay on the CPU");
}

/// Without the file, tensors go by their numbers, and further graphs cannot be told from further signatures.
Strings namesForSplit(const ModelGraph& graph, std::string_view bytes) {
  Strings names;
  if (bytes.empty()) {
    if (graph.hasFurtherGraphs || graph.format == "dlc") throw LimitError("only its file tells where it can be cut");
    for (size_t at = 0; at < graph.tensors.size(); ++at) names.push_back(fmt::format("tensor {}", at));
    return names;
  }
  requireSplittableFile(bytes, graph.format);
  for (const std::string_view name : tensorNamesIn(bytes, graph.format)) names.emplace_back(name);
  return names;
}

}  // namespace

PlacedSplit splitFor(const Placement& placement, const ModelGraph& graph, std::string_view bytes) {
  requireReasonToSplit(placement);
  const Strings names = namesForSplit(graph, bytes);
  if (!startsWithMainGraph(placement, graph) || names.size() != graph.tensors.size())
    throw LimitError("it calls functions, within which no cut can be made; inline them first");
  const auto described = [&](const std::vector<int32_t>& tensors) {
    std::vector<WrittenPart::Tensor> all;
    all.reserve(tensors.size());
    for (const int32_t tensor : tensors) all.push_back({names[tensor], formOf(graph, tensor)});
    return all;
  };
  const auto partOf = [&](const Section& section) {
    return WrittenPart{"", section.operators.size(), described(inputsOf(graph, {section})), described(section.outputs)};
  };
  const Split split = planSplit(graph, rolesIn(placement));
  return {split, described(split.cut), partOf(split.first), partOf(split.second)};
}

}  // namespace npu_doctor
