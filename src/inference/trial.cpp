#include "npu_doctor/inference/trial.h"

#include <fmt/format.h>

namespace npu_doctor {
namespace {

std::string whenItEnded(const RunnerResults& results) {
  if (!results.runMs.empty()) return "after its first run";
  return results.counts.nodes ? "before its first run was over" : "before the graph was built";
}

}  // namespace

RunEnding endingOfRun(const RunnerRun& npu) {
  using enum InferenceResult;
  const RunnerResults& results = npu.results;
  const std::string when = whenItEnded(results);
  if (npu.timedOut) return {TimedOut, "the time ran out " + when};
  if (!npu.signal.empty()) {
    const std::string where = npu.signalLibrary.empty() ? "" : " in " + baseName(npu.signalLibrary);
    return {Crashed, fmt::format("it crashed with {}{} {}", npu.signal, where, when)};
  }
  if (!results.started) return {NotRun, "the board's loader could not start a program from memory"};
  if (!results.unavailable.empty()) return {NotRun, results.unavailable};
  if (!results.failedStep.empty()) return {Failed, results.failedStep + " failed"};
  if (!results.done) return {Failed, "a library ended the program " + when};
  if (results.counts.partitions == 0U) return {NotDelegated, "the NPU took no node, so the model ran on the CPU"};
  return {};
}

NodeCounts countsOfRun(const ModelGraph& graph, const RunnerResults& npu, const RunnerResults* cpu) {
  if (npu.counts.nodes || !npu.nodesOnCpu || !npu.counts.partitions || cpu == nullptr) return npu.counts;
  // The nodes that the CPU had alone, and has no longer, are the provider's. On some processors it adds nodes that
  // change the layout, and those are no part of the model.
  const uint64_t all = std::min<uint64_t>(cpu->nodesOnCpu.value_or(0), graph.operators.size());
  if (all < *npu.nodesOnCpu + *npu.counts.partitions) return npu.counts;
  return {all, all - *npu.nodesOnCpu, npu.counts.partitions};
}

bool wasTaken(const RunnerResults& npu, size_t index, const std::string& name) {
  if (npu.counts.partitions == 0U) return false;
  if (npu.takenOperators) return std::ranges::binary_search(*npu.takenOperators, index);
  return !npu.namesOnCpu || !contains(*npu.namesOnCpu, name);
}

}  // namespace npu_doctor
