#include "npu_doctor/observe/inference_summary.h"

#include <fmt/format.h>

namespace npu_doctor {
namespace {

constexpr size_t kMostCulpritsListed = 3;

std::string whereItRan(const NodeCounts& counts) {
  const std::string cuts = counts.partitions > 1U ? fmt::format(", in {} partitions", *counts.partitions) : "";
  if (counts.nodes && counts.onNpu)
    return fmt::format("{} of {} on the NPU{}", *counts.onNpu, counted(*counts.nodes, "node"), cuts);
  return counts.partitions ? "it ran on the NPU" + cuts : "it ran, but the runtime does not tell where";
}

std::string tensorsInWords(const std::vector<ReportedTensor>& tensors) {
  Strings words;
  for (const ReportedTensor& tensor : tensors) words.push_back(tensor.withQuantisation());
  return words.empty() ? "nothing" : listInProse(words, 3);
}

std::string operatorsInWords(const std::vector<ReportedOperator>& operators) {
  Strings labels;
  for (const ReportedOperator& one : operators) labels.push_back(one.label());
  return listInProse(labels, kMostCulpritsListed);
}

}  // namespace

std::string summaryOfInference(const Inference& inference) {
  using enum InferenceResult;
  if (inference.result == NotRun) return "not run";
  if (inference.result == NotCompared) return whereItRan(inference.counts) + "; its results could not be judged";
  if (inference.result != Ok && inference.result != WrongOutput) return inference.detail;
  return fmt::format("{}; {}", inference.detail, whereItRan(inference.counts));
}

std::string summaryOfTime(const Inference& inference) {
  Strings parts = {"one run takes " + timeInWords(inference.npuMs.value_or(0))};
  if (inference.fastestMs && inference.slowestMs)
    parts[0] += fmt::format(" ({} to {})", timeInWords(*inference.fastestMs), timeInWords(*inference.slowestMs));
  if (inference.cpuMs) parts[0] += " against the CPU's " + timeInWords(*inference.cpuMs);
  if (const std::optional<TimeSplit>& split = inference.timeSplit; split && !split->costliest.empty())
    parts.push_back(fmt::format("{} in the NPU's partitions and {} on the CPU, most in {}",
                                timeInWords(split->partitionsMs), timeInWords(split->cpuOperatorsMs),
                                split->costliest[0].label()));
  if (inference.firstRunMs) parts.push_back("the first run took " + timeInWords(*inference.firstRunMs));
  return join(parts, "; ");
}

std::string costliestInWords(const Inference& inference) {
  Strings words;
  for (const CpuOperatorCost& cost : inference.timeSplit.value_or(TimeSplit()).costliest)
    words.push_back(fmt::format("{} with {}", cost.label(), timeInWords(cost.ms)));
  return listInProse(words);
}

std::string culpritsInWords(const std::vector<Culprit>& culprits) {
  if (culprits.size() == 1) return culprits[0].label();
  Strings types;
  size_t count = 0;
  for (const Culprit& culprit : culprits) {
    count += culprit.operators.size();
    for (const ReportedOperator& one : culprit.operators) addOnce(types, one.type);
  }
  return fmt::format("{} ({})", counted(count, "operator"), listInProse(types, kMostCulpritsListed));
}

std::vector<Evidence> evidenceOfCulprits(const std::vector<Culprit>& culprits) {
  constexpr size_t kMostDescribed = 4;
  std::vector<Evidence> evidence;
  for (size_t at = 0; at < std::min(culprits.size(), kMostCulpritsListed); ++at) {
    const Culprit& culprit = culprits[at];
    if (culprit.operators.size() > kMostDescribed) {
      evidence.push_back({culprit.label(), culprit.detail});
      continue;
    }
    for (const ReportedOperator& one : culprit.operators)
      evidence.push_back({one.label(), fmt::format("it takes {}, and gives {}", tensorsInWords(one.inputs),
                                                   tensorsInWords(one.outputs))});
    if (culprits.size() > 1) evidence.back().text = culprit.detail + "; " + evidence.back().text;
  }
  if (culprits.size() > kMostCulpritsListed)
    evidence.push_back({fmt::format("{} more", culprits.size() - kMostCulpritsListed), "--format json lists them all"});
  return evidence;
}

std::optional<NotChecked> gapOfInference(const Inference& inference, const std::string& name) {
  if (inference.result == InferenceResult::NotRun)
    return NotChecked{{"An inference with " + name},
                      inference.detail,
                      inference.insteadTry.empty() ? "" : "try: " + inference.insteadTry};
  Strings reasons;
  if (inference.result == InferenceResult::NotCompared) reasons.push_back(inference.detail);
  for (const ComparisonGap& gap : inference.notCompared) {
    if (!gap.operators.empty()) {
      reasons.push_back(fmt::format("{}, because {}", operatorsInWords(gap.operators), gap.why));
    } else if (!hasText(join(reasons), gap.why)) {
      reasons.push_back(gap.why);
    }
  }
  if (!inference.wentWrong() && !inference.searchNote.empty()) reasons.push_back(inference.searchNote);
  if (reasons.empty()) return std::nullopt;
  const char* part = inference.compared == Compared::Operators ? "Some" : "The";
  return NotChecked{{fmt::format("{} operators' results on {}", part, name)}, join(reasons, "; "), ""};
}

}  // namespace npu_doctor
