#include "npu_doctor/placement/place.h"

#include <fmt/format.h>

#include <numeric>
#include <tuple>

#include "npu_doctor/diagnosis/partitions.h"
#include "npu_doctor/placement/bodies.h"
#include "npu_doctor/placement/judge.h"
#include "npu_doctor/placement/work.h"

namespace npu_doctor {
namespace {

std::vector<Side> sidesOf(const Placement& placement, Side ofUnknown = Side::Npu) {
  std::vector<Side> sides;
  sides.reserve(placement.operators.size());
  for (const PlacedOperator& placed : placement.operators)
    sides.push_back(placed.folded                     ? Side::Neither
                    : placed.on == Processor::Unknown ? ofUnknown
                    : placed.on == Processor::Npu     ? Side::Npu
                                                      : Side::Cpu);
  return sides;
}

class PlacementBuilder {
 public:
  explicit PlacementBuilder(const PreparedModel& model) : model_(model) {
    placement.graph = model.operators;
    placement.operators.resize(model.graph.operators.size());
    for (const FurtherGraph& further : model.graph.furtherGraphs) placement.furtherGraphs.push_back(further.name);
  }

  void put(size_t index, Processor on, bool stranded, const OperatorTable::Row& row) {
    const std::string& type = model_.graph.operators[index].type;
    const auto [entry, isNew] =
        reasons_.try_emplace({type, on, row.why}, static_cast<int32_t>(placement.reasons.size()));
    if (isNew) placement.reasons.push_back({type, on, stranded, row.why, row.fix, row.source});
    PlacedOperator& placed = placement.operators[index];
    placed = {.on = on, .stranded = stranded, .folded = placed.folded, .reason = entry->second};
  }

  /// What lies in later partitions than the runtime takes goes to the CPU. What would, if the unknown operators did, is
  /// unknown.
  void keepPartitions(size_t most) {
    const std::string limit =
        most == 1 ? "only the first partition goes to the NPU" : fmt::format("only {} partitions go to the NPU", most);
    for (const Side ofUnknown : {Side::Npu, Side::Cpu}) {
      const Parts parts = cutIntoParts(*placement.graph, sidesOf(placement, ofUnknown));
      if (parts.partitions() <= most) continue;
      const bool sure = ofUnknown == Side::Npu;
      const OperatorTable::Row row{
          .why = fmt::format("it follows an operator that {} on the CPU, and {}", sure ? "is" : "may be", limit)};
      for (size_t at = 0; at < parts.ofOperator.size(); ++at) {
        const int32_t part = parts.ofOperator[at];
        if (part != PlacedOperator::kNone && parts.onNpu[part] && static_cast<size_t>(part) / 2 >= most)
          put(at, sure ? Processor::Cpu : Processor::Unknown, true, row);
      }
    }
  }

  Placement finish() {
    const std::vector<Side> sides = sidesOf(placement);
    const Parts parts = cutIntoParts(*placement.graph, sides);
    const std::vector<bool> between = liesBetween(*placement.graph, sides);
    placement.partitions = parts.partitions();
    std::map<Processor, double> work;
    for (size_t at = 0; at < sides.size(); ++at) {
      PlacedOperator& placed = placement.operators[at];
      const double share = model_.work.empty() ? 0 : model_.work[at];
      placed.part = parts.ofOperator[at];
      placed.between = between[at];
      work[placed.on] += share;
      if (placed.reason == PlacedOperator::kNone) continue;
      PlacementReason& reason = placement.reasons[placed.reason];
      if (reason.count++ == 0 || (between[at] && reason.between == 0)) reason.first = at;
      reason.work += share;
      reason.between += between[at] ? 1 : 0;
    }
    if (const double total = work[Processor::Npu] + work[Processor::Cpu] + work[Processor::Unknown]; total > 0) {
      placement.workOnNpu = work[Processor::Npu] / total;
      placement.workOnCpu = work[Processor::Cpu] / total;
    }
    sortReasons();
    return std::move(placement);
  }

  Placement placement;

 private:
  void sortReasons() {
    std::vector<int32_t> order(placement.reasons.size());
    std::iota(order.begin(), order.end(), 0);
    std::erase_if(order, [&](int32_t index) { return placement.reasons[index].count == 0; });
    std::ranges::stable_sort(order, {}, [&](int32_t index) {
      const PlacementReason& reason = placement.reasons[index];
      return std::tuple(reason.on != Processor::Cpu, reason.stranded, -reason.work, isLightOperator(reason.type),
                        reason.between == 0, reason.first);
    });
    std::vector<PlacementReason> sorted;
    std::vector<int32_t> moved(placement.reasons.size());
    for (const int32_t index : order) {
      moved[index] = static_cast<int32_t>(sorted.size());
      sorted.push_back(std::move(placement.reasons[index]));
    }
    placement.reasons = std::move(sorted);
    for (PlacedOperator& placed : placement.operators) {
      if (placed.reason != PlacedOperator::kNone) placed.reason = moved[placed.reason];
    }
  }

  const PreparedModel& model_;
  std::map<std::tuple<std::string, Processor, std::string>, int32_t> reasons_;
};

bool isCompiledType(const OperatorTable& table, const std::string& type) {
  return std::ranges::any_of(table.operators, [&](const OperatorTable::Row& row) {
    return row.answer == OperatorTable::Answer::Compiled && contains(row.types, type);
  });
}

/// Whatever the compiler did not pack into its own operators is the CPU's. The table can only add why.
Placement readCompiled(const PreparedModel& model, const OperatorTable& table,
                       const std::vector<Judgement>& judgements) {
  PlacementBuilder builder(model);
  const OperatorTable::Row left{.why = "the compiler left it on the CPU"};
  size_t compiled = 0;
  for (size_t at = 0; at < judgements.size(); ++at) {
    const GraphOperator& step = model.graph.operators[at];
    const Judgement& judgement = judgements[at];
    if (judgement.answer == OperatorTable::Answer::Compiled) {
      ++compiled;
      continue;
    }
    builder.put(at, Processor::Cpu, false, judgement.answer == OperatorTable::Answer::Cpu ? *judgement.row : left);
    if (isCompiledType(table, step.type))
      builder.placement.compiledFor =
          step.attribute("target") != nullptr ? step.attribute("target")->text : "another configuration";
  }
  Placement placement = builder.finish();
  placement.predicted = false;
  placement.partitions = compiled;
  placement.workOnNpu = placement.workOnCpu = std::nullopt;
  for (PlacementReason& reason : placement.reasons) reason.work = 0;
  return placement;
}

Placement predict(const PreparedModel& model, const OperatorTable& table, const std::vector<Judgement>& judgements) {
  using enum OperatorTable::Answer;
  PlacementBuilder builder(model);
  std::vector<PlacedOperator>& placed = builder.placement.operators;
  for (size_t at = 0; at < judgements.size(); ++at) {
    const auto& [answer, row, leader, found] = judgements[at];
    const GraphTensor* output = model.graph.tensorAt(model.graph.operators[at].outputs, 0);
    placed[at].folded = answer == Folded || (answer == Follows && output != nullptr && output->constant);
    if (answer == Cpu || answer == Unknown || answer == Warn)
      builder.put(at,
                  answer == Cpu    ? Processor::Cpu
                  : answer == Warn ? Processor::Npu
                                   : Processor::Unknown,
                  false, *row);
  }
  const OperatorTable::Row follows{.why = "it goes with the operator beside it"};
  for (size_t at = 0; at < judgements.size(); ++at) {
    const int32_t leader = judgements[at].leader;
    if (leader != Wiring::kNobody && placed[leader].on != Processor::Npu)
      builder.put(at, placed[leader].on, true, follows);
  }
  if (table.maxPartitions != SIZE_MAX) builder.keepPartitions(table.maxPartitions);
  Placement placement = builder.finish();
  for (PlacementReason& reason : placement.reasons)
    reason.found = reason.stranded ? "" : judgements[reason.first].found;
  return placement;
}

std::vector<std::optional<double>> workOfOperators(const ModelGraph& graph) {
  std::vector<std::optional<double>> work;
  work.reserve(graph.operators.size());
  for (const GraphOperator& step : graph.operators) work.push_back(multiplyAccumulates(graph, step));
  countCalls(graph, work);
  return work;
}

}  // namespace

PreparedModel::PreparedModel(ModelGraph model) : graph(std::move(model)) {
  std::vector<ModelOperator> listed;
  listed.reserve(graph.operators.size());
  std::vector<int32_t> producers(graph.tensors.size(), Wiring::kNobody);
  bool workIsKnown = true;
  const std::vector<std::optional<double>> counts = workOfOperators(graph);
  uint32_t number = 0;
  for (GraphOperator& step : graph.operators) {
    ModelOperator& added = listed.emplace_back(ModelOperator{step.type, std::move(step.name), {}});
    while (listed.size() > graph.endOfGraph(number)) ++number;
    added.graph = number;
    for (const int32_t input : step.inputs) {
      // Each graph is cut by itself, so what a body takes from outside counts as one of its inputs.
      if (input != kNoTensor && producers[input] != Wiring::kNobody && listed[producers[input]].graph == number)
        added.feeders.push_back(producers[input]);
    }
    for (const int32_t output : step.outputs) {
      if (output != kNoTensor) producers[output] = static_cast<int32_t>(listed.size() - 1);
    }
    const std::optional<double> own = counts[listed.size() - 1];
    workIsKnown = workIsKnown && own;
    work.push_back(own.value_or(0));
  }
  operators = std::make_shared<std::vector<ModelOperator>>(std::move(listed));
  const double total = std::accumulate(work.begin(), work.end(), 0.0);
  if (!workIsKnown || total <= 0 || !std::isfinite(total)) work.clear();
  for (double& own : work) own /= total;
}

Placement placeOperators(const PreparedModel& model, const OperatorTable& table, const std::string& release,
                         const std::string& soc) {
  const std::vector<Judgement> judgements = judgeOperators(model.graph, table, release, soc);
  const bool compiled = std::ranges::any_of(
      model.graph.operators, [&](const GraphOperator& step) { return isCompiledType(table, step.type); });
  Placement placement = (compiled ? readCompiled : predict)(model, table, judgements);
  placement.exact = table.exact || compiled;
  placement.release = release;
  return placement;
}

Placement placeAsListed(const PreparedModel& model, const CompilersList& list) {
  PlacementBuilder builder(model);
  std::vector<bool> listed(model.graph.operators.size());
  for (const std::vector<size_t>& partition : list.partitions) {
    for (const size_t index : partition) listed.at(index) = true;
  }
  for (size_t at = 0; at < listed.size(); ++at) {
    const auto reason = list.reasons.find(at);
    if (!listed[at])
      builder.put(at, Processor::Cpu, false,
                  {.why = reason != list.reasons.end() ? reason->second : list.file + " does not list it"});
  }
  Placement placement = builder.finish();
  placement.predicted = false;
  placement.exact = true;
  if (list.partitions.size() != 1) placement.partitions = list.partitions.size();
  return placement;
}

}  // namespace npu_doctor
