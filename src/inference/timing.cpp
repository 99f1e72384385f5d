#include "npu_doctor/inference/timing.h"

namespace npu_doctor {
namespace {

constexpr double kOverheadMs = 5;

CpuOperatorCost costOfOperator(const ModelGraph& graph, const NodeCost& cost) {
  std::optional<size_t> index = cost.index;
  const auto named = std::ranges::find(graph.operators, cost.name, &GraphOperator::name);
  if (!cost.name.empty() && named != graph.operators.end()) index = named - graph.operators.begin();
  if (index && *index < graph.operators.size()) return {index, graph.operators[*index].type, cost.ms};
  return {std::nullopt, cost.type.empty() ? "fused operators" : cost.type, cost.ms};
}

TimeSplit splitOfTime(const ModelGraph& graph, std::vector<NodeCost> costs) {
  constexpr size_t kMostNamed = 3;
  std::ranges::sort(costs, std::greater(), &NodeCost::ms);
  TimeSplit split;
  for (const NodeCost& cost : costs) {
    (cost.onNpu ? split.partitionsMs : split.cpuOperatorsMs) += cost.ms;
    if (!cost.onNpu && split.costliest.size() < kMostNamed) split.costliest.push_back(costOfOperator(graph, cost));
  }
  return split;
}

}  // namespace

void addTimes(const ModelGraph& graph, const RunnerResults& npu, Inference& inference) {
  inference.npuMs = npu.steadyMs();
  if (npu.runMs.size() > 1) {
    inference.fastestMs = *std::min_element(npu.runMs.begin() + 1, npu.runMs.end());
    inference.slowestMs = *std::max_element(npu.runMs.begin() + 1, npu.runMs.end());
  }
  if (!npu.costs.empty()) inference.timeSplit = splitOfTime(graph, npu.costs);
}

bool isSlowerThanCpu(const Inference& inference) {
  constexpr double kNoise = 1.1;
  return inference.npuMs && inference.cpuMs && *inference.npuMs > *inference.cpuMs * kNoise + kOverheadMs;
}

bool runsMostlyOnCpu(const Inference& inference) {
  if (inference.workOnCpu > 0.5) return true;
  if (!inference.timeSplit) return false;
  const TimeSplit& split = *inference.timeSplit;
  // Beside a fast NPU, even a light tail such as the choice of boxes takes most of the time. That is no fault.
  const double noticeable = inference.cpuMs ? *inference.cpuMs / 2 : INFINITY;
  return split.cpuOperatorsMs > split.partitionsMs && split.cpuOperatorsMs > std::max(noticeable, kOverheadMs);
}

bool isOverBudget(const Inference& inference) { return inference.budgetMs && inference.npuMs > inference.budgetMs; }

}  // namespace npu_doctor
