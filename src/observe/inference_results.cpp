#include "npu_doctor/observe/inference_results.h"

#include <fmt/format.h>

#include "npu_doctor/checks/fact_scope.h"
#include "npu_doctor/inference/timing.h"
#include "npu_doctor/observe/inference_summary.h"

namespace npu_doctor {
namespace {

const Registration kInferenceProbe({
    .name = "inference",
    .summary = "A model that `selftest` ran on one stack. It is unknown if the model could not be run or compared.",
    .reasons = {{"wrong-output", "the results differ from the CPU's, or do not follow the input", Origin::Own},
                {"outputs-differ", "the model's outputs differ much, which proves no fault", Origin::Own},
                {"slower-than-cpu", "it works, but the CPU is faster", Origin::Own},
                {"not-delegated", "the NPU took no node", Origin::Symptom},
                {"failed", "the runtime gave an error", Origin::Symptom},
                {"crashed", "the runtime crashed", Origin::Symptom},
                {"timed-out", "it did not finish in time", Origin::Symptom},
                {"located", "certain operators crash, fail or hang, while others work", Origin::Own}},
    .facts = {{"stack", "the stack, as `--stack` takes it"},
              {"problem", "what went wrong"},
              {"path", "the model, unless it is the built-in one", ValueType::Path},
              {"culprits", "the operators that show the fault, in words"},
              {"widespread", "so many operators are wrong that none of them is the cause", ValueType::Flag},
              {"can_locate", "`--locate` could narrow the fault down", ValueType::Flag},
              {"can_save", "`--save` could write a model that shows the fault", ValueType::Flag},
              {"saved_in", "the folder that `--save` wrote"},
              {"throttled", "the board shows that it is slowed down", ValueType::Flag}},
});

const Registration kInferenceTimeProbe({
    .name = "inference-time",
    .summary = "Where the time of an inference goes. It has a result if the model ran on the NPU and passed.",
    .reasons = {{"over-budget", "the median is above `--max-ms`", Origin::Own},
                {"mostly-on-cpu", "most of the work or of the time is the CPU's", Origin::Own}},
    .facts = {{"stack", "the stack, as `--stack` takes it"},
              {"path", "the model, unless it is the built-in one", ValueType::Path},
              {"time", "the median, in words"},
              {"budget", "the value of `--max-ms`, in words"},
              {"costliest", "the costliest operators on the CPU, in words"},
              {"throttled", "the board shows that it is slowed down", ValueType::Flag}},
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

void addSignsOfThrottling(const RuleSet& ruleSet, Inspection& board, Outcome& outcome) {
  // These signs only add to a warning, so a file that cannot be read does not matter.
  const Target state = board.system->state().ignoringErrors();
  const FactScope scope(board.checks);
  for (const Table::Row& row : ruleSet.table("throttling").rows) {
    const Strings normalIn = scope.cell(row, "normal_in");
    for (const std::string& path : state.glob(scope.cell(row, "path"))) {
      const std::string value = state.line(path).valueOr();
      const std::string normal = normalIn.empty() ? join(scope.cell(row, "normal"))
                                                  : state.line(joinPath(dirName(path), normalIn[0])).valueOr();
      if (!value.empty() && value != normal)
        outcome.set("throttled", true).saw(path, fmt::format("{}, where {} is full speed", value, normal));
    }
  }
  if (!outcome.facts.has("throttled")) outcome.saw("the board", "it shows no throttling");
}

/// It tells one self-test from the others.
std::string nameOfInference(const std::vector<Inference>& all, const Inference& one) {
  const bool hasSeveralModels = std::ranges::count(all, one.stack, &Inference::stack) > 1;
  return hasSeveralModels ? fmt::format("{} on {}", baseName(one.model), one.stack) : one.stack;
}

Result emptyResultFor(const std::vector<Inference>& all, const Inference& inference) {
  Result result{.key = nameOfInference(all, inference), .measured = {.accelerator = inference.accelerator}};
  if (const size_t colon = inference.stack.find(':'); colon != std::string::npos)
    result.measured.runtimes = {inference.stack.substr(colon + 1)};
  result.outcome.set("stack", inference.stack);
  if (inference.model != kBuiltInModel) result.outcome.set("path", inference.model);
  return result;
}

void addCulprits(const Inference& inference, Outcome& outcome) {
  const std::vector<Culprit> named = inference.suspect ? std::vector{*inference.suspect} : inference.culprits;
  outcome.set("can_locate", inference.canBeSearched);
  if (!named.empty()) {
    const std::string& folder = named.front().savedIn;
    outcome.set("culprits", culpritsInWords(named))
        .set("widespread", inference.isWidespread(inference.culprits.size()));
    outcome.set("can_save", folder.empty())
        .set("saved_in", named.size() > 1 && !folder.empty() ? dirName(folder) : folder);
    outcome.evidence = evidenceOfCulprits(named);
    const std::string fault = named.size() == 1 ? named.front().detail : "their results are far from the CPU's";
    if (inference.result == InferenceResult::WrongOutput)
      outcome.set("problem", "given the CPU's own inputs, " + fault);
  }
  if (!inference.searchNote.empty()) outcome.saw("the search", inference.searchNote);
}

/// It is empty if the inference passes.
std::string reasonOfFailure(const Inference& inference) {
  const bool didNotFinish = inference.wentWrong() && inference.result != InferenceResult::WrongOutput;
  if (didNotFinish && !inference.culprits.empty()) return "located";
  if (inference.wentWrong()) return nameOf(inference.result);
  if (!inference.doubt.empty()) return "outputs-differ";
  const bool isExplained = isOverBudget(inference) || runsMostlyOnCpu(inference);
  return isSlowerThanCpu(inference) && !isExplained ? "slower-than-cpu" : "";
}

Result resultOfInference(const std::vector<Inference>& all, const Inference& inference) {
  Result result = emptyResultFor(all, inference);
  const std::string summary = (all.size() > 1 ? result.key + ": " : "") + summaryOfInference(inference);
  Outcome& outcome = result.outcome;
  outcome.set("problem", inference.doubt.empty() ? inference.detail : inference.doubt);
  result.measured.gap = gapOfInference(inference, result.key);
  const std::string reason = reasonOfFailure(inference);
  if (!inference.wentWrong() && inference.result != InferenceResult::Ok && inference.doubt.empty()) {
    outcome = outcome.unknown({summary});
    return result;
  }
  addCulprits(inference, outcome);
  outcome = reason.empty() ? outcome.pass(summary) : outcome.fail(reason, summary);
  if (inference.wentWrong()) result.measured.asConsequence = "in the self-test, " + inference.detail;
  result.measured.provesItWorks = inference.result == InferenceResult::Ok && inference.compared == Compared::Operators;
  return result;
}

Outcome outcomeOfTime(const Inference& inference, Outcome outcome, const std::string& summary) {
  outcome.set("time", timeInWords(*inference.npuMs)).set("costliest", costliestInWords(inference));
  if (isOverBudget(inference))
    return outcome.set("budget", fmt::format("{:g} ms", *inference.budgetMs)).fail("over-budget", summary);
  return runsMostlyOnCpu(inference) ? outcome.fail("mostly-on-cpu", summary) : outcome.pass(summary);
}

}  // namespace

std::vector<Result> inferenceResults(const RuleSet& ruleSet, Inspection& board,
                                     const std::vector<Inference>& inferences) {
  // The self-test keeps the output of this one.
  const auto firstThatWentWrong = std::ranges::find_if(inferences, &Inference::wentWrong);
  std::vector<Result> results;
  for (auto inference = inferences.begin(); inference != inferences.end(); ++inference) {
    Result& result = results.emplace_back(resultOfInference(inferences, *inference));
    result.measured.wroteLog = inference == firstThatWentWrong;
    if (result.outcome.reason == "slower-than-cpu") addSignsOfThrottling(ruleSet, board, result.outcome);
  }
  return results;
}

std::vector<Result> inferenceTimeResults(const RuleSet& ruleSet, Inspection& board,
                                         const std::vector<Inference>& inferences) {
  std::vector<Result> results;
  for (const Inference& inference : inferences) {
    if (!inference.npuMs || (inference.result != InferenceResult::Ok && !isOverBudget(inference))) continue;
    Result& result = results.emplace_back(emptyResultFor(inferences, inference));
    const std::string summary = (inferences.size() > 1 ? result.key + ": " : "") + summaryOfTime(inference);
    result.outcome = outcomeOfTime(inference, result.outcome, summary);
    if (result.outcome.reason == "over-budget") addSignsOfThrottling(ruleSet, board, result.outcome);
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
