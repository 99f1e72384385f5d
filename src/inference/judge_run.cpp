#include "npu_doctor/inference/judge_run.h"

#include <fmt/format.h>

#include "npu_doctor/inference/tensors.h"

namespace npu_doctor {
namespace {

/// A float output that a last operator makes from integers has their steps.
GraphTensor outputWithItsSteps(const ModelGraph& graph, int32_t output) {
  GraphTensor tensor = graph.tensors[output];
  for (const GraphOperator& step : graph.operators) {
    const GraphTensor* input = graph.tensorAt(step.inputs, 0);
    if (lower(step.type).starts_with("dequantize") && contains(step.outputs, output) && input != nullptr)
      tensor.scales = input->scales;
  }
  return tensor;
}

void compareAllOutputs(const ModelGraph& graph, const std::vector<TensorValue>& cpu,
                       const std::vector<TensorValue>& npu, Inference& inference) {
  const std::vector<bool> chosen = followsFromChoice(graph);
  for (size_t at = 0; at < std::min({chosen.size(), cpu.size(), npu.size()}); ++at) {
    if (chosen[at] || widthOf(graph.tensors[graph.outputs[at]].type) == 0) continue;
    const OutputDifference difference = compareOutput(outputWithItsSteps(graph, graph.outputs[at]),
                                                      graph.format == "onnx" ? 1 : -1, cpu[at].bytes, npu[at].bytes);
    inference.maxDifference = std::max(inference.maxDifference.value_or(0), difference.greatest);
    if (difference.fault.empty() || inference.result == InferenceResult::WrongOutput) continue;
    inference.result = InferenceResult::WrongOutput;
    inference.detail = fmt::format("output {} is wrong: {}", at, difference.fault);
  }
  if (inference.result != InferenceResult::Ok) return;
  inference.detail =
      inference.maxDifference
          ? "outputs agree with the CPU's"
          : "outputs were not compared: they are choices such as the best boxes, which rounding may change";
}

}  // namespace

void judgeInference(const ModelGraph& graph, const RunnerRun& npu, const RunnerRun* cpu, Inference& inference) {
  using enum InferenceResult;
  const RunnerResults& results = npu.results;
  inference.counts = results.counts;
  // The nodes that the CPU had alone, and has no longer, are the provider's. On some processors it adds nodes that
  // change the layout, and those are no part of the model.
  const uint64_t all =
      cpu == nullptr ? 0 : std::min<uint64_t>(cpu->results.nodesOnCpu.value_or(0), graph.operators.size());
  if (!results.counts.nodes && results.nodesOnCpu &&
      all >= *results.nodesOnCpu + results.counts.partitions.value_or(all + 1))
    inference.counts = {all, all - *results.nodesOnCpu, results.counts.partitions};
  if (!results.runMs.empty()) inference.firstRunMs = results.runMs.front();
  if (cpu != nullptr) inference.cpuMs = cpu->results.steadyMs();
  const std::string when = !results.runMs.empty() ? "after its first run"
                           : results.counts.nodes ? "before its first run was over"
                                                  : "before the graph was built";
  const auto conclude = [&](InferenceResult result, const std::string& detail) {
    inference.result = result;
    inference.detail = detail;
  };
  if (npu.timedOut) return conclude(TimedOut, "the time ran out " + when);
  if (!npu.signal.empty())
    return conclude(Crashed, fmt::format("it crashed with {}{} {}", npu.signal,
                                         npu.signalLibrary.empty() ? "" : " in " + baseName(npu.signalLibrary), when));
  if (!results.started) return conclude(NotRun, "the board's loader could not start a program from memory");
  if (!results.unavailable.empty()) return conclude(NotRun, results.unavailable);
  if (!results.done)
    return conclude(
        Failed, results.failedStep.empty() ? "a library ended the program " + when : results.failedStep + " failed");
  if (results.counts.partitions == 0U)
    return conclude(NotDelegated, "the NPU took no node, so the model ran on the CPU");
  inference.npuMs = results.steadyMs();
  if (cpu == nullptr) return conclude(Ok, "outputs were not compared: a compiled model has no form for the CPU");
  if (!cpu->results.done) return conclude(Ok, "outputs were not compared: the model does not run on the CPU alone");
  inference.result = Ok;
  compareAllOutputs(graph, cpu->results.outputs.front(), results.outputs.front(), inference);
}

bool isSlowerThanCpu(const Inference& inference) {
  constexpr double kOverheadMs = 5;
  constexpr double kNoise = 1.1;
  return inference.npuMs && inference.cpuMs && *inference.npuMs > *inference.cpuMs * kNoise + kOverheadMs;
}

}  // namespace npu_doctor
