#include "npu_doctor/observe/inference_results.h"

#include <fmt/format.h>

#include "npu_doctor/checks/fact_scope.h"
#include "npu_doctor/inference/judge_run.h"

namespace npu_doctor {
namespace {

const Registration kInferenceProbe({
    .name = "inference",
    .summary = "A model that `selftest` ran on one stack. It is unknown if the model could not be run.",
    .reasons = {{"wrong-output", "the outputs differ from the CPU's", Origin::Own},
                {"slower-than-cpu", "it works, but the CPU is faster", Origin::Own},
                {"not-delegated", "the NPU took no node", Origin::Symptom},
                {"failed", "the runtime gave an error", Origin::Symptom},
                {"crashed", "the runtime crashed", Origin::Symptom},
                {"timed-out", "it did not finish in time", Origin::Symptom}},
    .facts = {{"stack", "the stack, as `--stack` takes it"},
              {"problem", "what went wrong"},
              {"path", "the model, unless it is the built-in one", ValueType::Path}},
});

const Registration kNodeCountProbe({
    .name = "node-count",
    .summary =
        "The nodes that a runtime says are on the NPU, against the prediction. It has a result only if they differ.",
    .reasons = {{"differs", "the runtime counted another number", Origin::Own}},
    .facts = {{"path", "the model", ValueType::Path},
              {"measured", "the runtime's count", ValueType::Number},
              {"predicted", "the table's count", ValueType::Number},
              {"release", "the release whose table was used"}},
});

std::string timeInWords(double milliseconds) {
  if (milliseconds >= 1000) return fmt::format("{:.1f} s", milliseconds / 1000);
  return fmt::format("{:.{}f} ms", milliseconds, milliseconds < 10 ? 1 : 0);
}

std::vector<Evidence> signsOfThrottling(const Table& throttling, Inspection& board) {
  // These signs only add to a warning, so a file that cannot be read does not matter.
  const Target state = board.system->state().ignoringErrors();
  const FactScope scope(board.checks);
  std::vector<Evidence> signs;
  for (const Table::Row& row : throttling.rows) {
    const Strings normalIn = scope.cell(row, "normal_in");
    for (const std::string& path : state.glob(scope.cell(row, "path"))) {
      const std::string value = state.line(path).valueOr();
      const std::string normal = normalIn.empty() ? join(scope.cell(row, "normal"))
                                                  : state.line(joinPath(dirName(path), normalIn[0])).valueOr();
      if (!value.empty() && value != normal)
        signs.push_back({path, fmt::format("{}, where {} is full speed", value, normal)});
    }
  }
  return signs.empty() ? std::vector<Evidence>{{"the board", "it shows no throttling"}} : signs;
}

std::string whereItRan(const NodeCounts& counts) {
  const std::string cuts = counts.partitions > 1U ? fmt::format(", in {} partitions", *counts.partitions) : "";
  if (counts.nodes && counts.onNpu)
    return fmt::format("{} of {} on the NPU{}", *counts.onNpu, counted(*counts.nodes, "node"), cuts);
  return counts.partitions ? "it ran on the NPU" + cuts : "it ran, but the runtime does not tell where";
}

std::string summaryOf(const Inference& inference) {
  if (inference.result == InferenceResult::NotRun) return "not run";
  if (inference.result != InferenceResult::Ok && inference.result != InferenceResult::WrongOutput)
    return inference.detail;
  Strings parts = {whereItRan(inference.counts),
                   inference.result == InferenceResult::Ok ? inference.detail : "outputs differ from the CPU's"};
  if (inference.npuMs) parts.push_back(timeInWords(*inference.npuMs));
  if (inference.npuMs && inference.cpuMs) parts.back() += " against the CPU's " + timeInWords(*inference.cpuMs);
  if (inference.firstRunMs) parts.push_back("the first run took " + timeInWords(*inference.firstRunMs));
  return join(parts, "; ");
}

/// Its output is the one that the self-test keeps. It is null if none went wrong.
const Inference* firstThatWentWrong(const std::vector<Inference>& inferences) {
  const auto first = std::ranges::find_if(inferences, [](const Inference& one) {
    return one.result != InferenceResult::Ok && one.result != InferenceResult::NotRun;
  });
  return first == inferences.end() ? nullptr : &*first;
}

/// `name` tells this self-test from the others.
Result resultOfInference(const Inference& inference, const std::string& name, const std::string& summary) {
  Result result{.key = name, .measured = {.accelerator = inference.accelerator}};
  if (const size_t colon = inference.stack.find(':'); colon != std::string::npos)
    result.measured.runtimes = {inference.stack.substr(colon + 1)};
  Outcome& outcome = result.outcome;
  outcome.set("stack", inference.stack).set("problem", inference.detail);
  if (inference.model != kBuiltInModel) outcome.set("path", inference.model);

  if (inference.result == InferenceResult::NotRun) {
    outcome = outcome.unknown({summary});
    result.measured.gap = {{"An inference with " + name},
                           inference.detail,
                           inference.insteadTry.empty() ? "" : "try: " + inference.insteadTry};
  } else if (inference.result != InferenceResult::Ok) {
    outcome = outcome.fail(nameOf(inference.result), summary);
    result.measured.asConsequence = "in the self-test, " + inference.detail;
  } else {
    outcome = isSlowerThanCpu(inference) ? outcome.fail("slower-than-cpu", summary) : outcome.pass(summary);
    result.measured.provesItWorks = inference.maxDifference.has_value();
    if (!inference.maxDifference) result.measured.gap = {{"The outputs of " + name}, inference.detail, ""};
  }
  return result;
}

}  // namespace

std::vector<Result> inferenceResults(const RuleSet& ruleSet, Inspection& board,
                                     const std::vector<Inference>& inferences) {
  std::vector<Result> results;
  for (const Inference& inference : inferences) {
    const bool hasSeveralModels = std::ranges::count(inferences, inference.stack, &Inference::stack) > 1;
    const std::string name =
        hasSeveralModels ? fmt::format("{} on {}", baseName(inference.model), inference.stack) : inference.stack;
    const std::string summary = (inferences.size() > 1 ? name + ": " : "") + summaryOf(inference);
    Result& result = results.emplace_back(resultOfInference(inference, name, summary));
    result.measured.wroteLog = &inference == firstThatWentWrong(inferences);
    if (result.outcome.reason == "slower-than-cpu")
      result.outcome.evidence = signsOfThrottling(ruleSet.table("throttling"), board);
  }
  return results;
}

std::vector<Result> countsThatDiffer(const Observations& observed, const std::vector<Placement>& placements) {
  std::vector<NodeCounts> measured;
  for (const Inference& inference : observed.inferences) measured.push_back(inference.counts);
  if (observed.log) {
    for (const Hit& hit : observed.log->hits)
      measured.push_back({parseNumber(hit.captures.text("whole")), parseNumber(hit.captures.text("part")), {}});
  }
  std::vector<Result> results;
  for (const Placement& placement : placements) {
    // A runtime that has optimised the graph counts other nodes than the file's, and then nothing can be compared.
    const auto same = std::ranges::find(measured, placement.operators.size(), &NodeCounts::nodes);
    if (same == measured.end() || !same->onNpu) continue;
    const size_t least = placement.count(Processor::Npu);
    if (*same->onNpu >= least && *same->onNpu <= least + placement.count(Processor::Unknown)) continue;
    Outcome outcome;
    outcome.set("path", placement.model).set("measured", *same->onNpu).set("predicted", least);
    outcome.set("release", placement.releaseName + " " + placement.release);
    results.push_back(
        {.key = placement.stack,
         .outcome = outcome.fail("differs", fmt::format("the runtime put {} operators on the NPU", *same->onNpu))});
  }
  return results;
}

}  // namespace npu_doctor
