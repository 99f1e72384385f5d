#include "npu_doctor/observe/placement_result.h"

#include <fmt/format.h>

#include <map>

#include "npu_doctor/base/error.h"
#include "npu_doctor/diagnosis/partitions.h"
#include "npu_doctor/observe/model_split.h"
#include "npu_doctor/placement/forms.h"
#include "npu_doctor/probes/probe.h"

namespace npu_doctor {
namespace {

constexpr size_t kChangesNamed = 3;

const Registration kPlacementProbe({
    .name = "placement",
    .summary = "Where a model's operators run, by a stack's operator table. If stacks are compared, only the best has "
               "a reason.",
    .reasons = {{"compiled-for-other", "it is compiled for another NPU", Origin::Symptom},
                {"nothing-on-npu", "no operator runs on the NPU", Origin::Symptom},
                {"work-on-cpu", "over a tenth of the work stays on the CPU", Origin::Symptom},
                {"cut", "operators on the CPU lie between those on the NPU", Origin::Symptom},
                {"runs-badly", "the NPU takes it, but runs much of it badly", Origin::Symptom},
                {"cpu-at-ends", "it passes, and only its ends are on the CPU", Origin::Symptom},
                {"corrupt", "its graph cannot be read", Origin::Own}},
    .facts = {{"path", "the model", ValueType::Path},
              {"npu", "the NPU's name"},
              {"stack", "the stack, as `--stack` takes it"},
              {"operators", "how many operators are at fault, in words"},
              {"partitions", "how many parts run on the NPU", ValueType::Number},
              {"share", "the share of the work on the CPU"},
              {"target", "what the model is compiled for"},
              {"compiled", "true if the placement was read from a compiled model", ValueType::Flag},
              {"changes", "what to change in the model"},
              {"later", "a later release that does better"},
              {"end", "the first node that cuts the model, if splitting the model is worth it"},
              {"cut", "the tensors at which `--split` would cut, with their types and shapes"},
              {"split_into", "a folder to give `--split`, unless it was given", ValueType::Path},
              {"for_soc", "the SoC that the table was applied for"},
              {"for_release", "the release that was asked for"},
              {"partition_range", "the partitions in words, as a range if unknown operators could change them"},
              {"problem", "why the graph cannot be read"}},
});

std::string nodeInWords(const Placement& placement, size_t index) {
  const ModelOperator& step = (*placement.graph)[index];
  if (step.graph == 0) return fmt::format("node {} ({})", index, step.type);
  return fmt::format("node {} ({}, in {})", index, step.type, placement.furtherGraphs[step.graph - 1]);
}

/// Whether the operators with this reason are what makes a placement fit so badly.
bool isToBlame(const PlacementReason& reason, Fit fit) {
  if (reason.on == Processor::Npu) return true;
  if (reason.on != Processor::Cpu || reason.stranded || fit == Fit::RunsBadly) return false;
  return fit != Fit::Cut || reason.between > 0;
}

std::string changeInWords(const Placement& placement, size_t reasonIndex, Fit fit) {
  const PlacementReason& reason = placement.reasons[reasonIndex];
  const bool canTell = fit == Fit::Cut && placement.predicted;
  const size_t left = canTell ? partitionsWithout(placement, reasonIndex) : placement.partitions;
  const std::string gain = left < placement.partitions ? fmt::format(" ({})", counted(left, "partition")) : "";
  return fmt::format("For {}, {}{}.", reason.type, reason.fix, gain);
}

/// Two fixes that differ only in the details after their first comma ask for the same change.
std::string gistOf(const std::string& fix) { return fix.substr(0, fix.find(", ")); }

void addChanges(const Placement& placement, Fit fit, const std::optional<Placement>& later, Outcome& outcome) {
  Strings advised;
  for (size_t index = 0; index < placement.reasons.size() && advised.size() < kChangesNamed; ++index) {
    const PlacementReason& reason = placement.reasons[index];
    if (!isToBlame(reason, fit)) continue;
    const bool runsBadly = reason.on == Processor::Npu;
    if (outcome.evidence.empty() || (runsBadly && fit != Fit::RunsBadly))
      outcome.saw(nodeInWords(placement, reason.first),
                  reason.found.empty() ? reason.why : fmt::format("{}; here {}", reason.why, reason.found));
    const bool curedLater = later && !runsBadly && later->operators[reason.first].on == Processor::Npu;
    if (curedLater || reason.fix.empty() || contains(advised, gistOf(reason.fix))) continue;
    advised.push_back(gistOf(reason.fix));
    outcome.facts.add("changes", changeInWords(placement, index, fit));
  }
  if (fit == Fit::CpuAtEnds || fit == Fit::CompiledForOther) outcome.evidence.clear();
}

}  // namespace

std::optional<Placement> Placer::inLaterRelease(const Placement& now) const {
  if (!now.predicted || now.release == table.releases.back()) return std::nullopt;
  Placement best = at(table.releases.back());
  if (!isBetter(best, now)) return std::nullopt;
  for (size_t index = table.releases.size() - 1; index-- > 0 && table.releases[index] != now.release;) {
    Placement earlier = at(table.releases[index]);
    if (isBetter(best, earlier)) break;
    best = std::move(earlier);
  }
  return best;
}

Outcome outcomeOfRival(const Placement& placement) {
  const Fit fit = assess(placement);
  Outcome outcome;
  outcome.set("path", placement.model).set("npu", placement.npu).set("stack", placement.stack);
  const PartitionCount count = countPartitions(placement);
  outcome.set("partitions", count.stated).set("partition_range", count.range()).set("target", placement.compiledFor);
  if (!placement.predicted) outcome.set("compiled", true);
  if (placement.workOnCpu) outcome.set("share", percentage(*placement.workOnCpu));
  const std::string partitions =
      count.least == count.most ? counted(count.most, "partition") : count.range() + " partitions";
  const std::string detail = fmt::format("{} of {} on the NPU, in {}", placement.count(Processor::Npu),
                                         counted(placement.operators.size(), "operator"), partitions);
  if (fit == Fit::NotKnown) return outcome.unknown({detail});
  return fit < Fit::NotKnown ? outcome.fail("", detail) : outcome.pass(detail);
}

Outcome outcomeOfPlacement(const Placer& placer, const Placement& placement) {
  static const std::map<Fit, const char*> kReasons = {{Fit::CompiledForOther, "compiled-for-other"},
                                                      {Fit::NothingOnNpu, "nothing-on-npu"},
                                                      {Fit::WorkOnCpu, "work-on-cpu"},
                                                      {Fit::Cut, "cut"},
                                                      {Fit::RunsBadly, "runs-badly"},
                                                      {Fit::CpuAtEnds, "cpu-at-ends"}};
  const Fit fit = assess(placement);
  Outcome outcome = outcomeOfRival(placement);
  if (!kReasons.contains(fit)) return outcome;
  outcome.reason = kReasons.at(fit);
  const size_t between = std::ranges::count_if(placement.operators, &PlacedOperator::between);
  outcome.set("operators", counted(fit == Fit::Cut ? between : placement.count(Processor::Cpu), "operator"));
  const std::optional<Placement> later = fit <= Fit::Cut ? placer.inLaterRelease(placement) : std::nullopt;
  if (later) {
    outcome.set("later", fmt::format("{} {} or later ({})", placement.releaseName, later->release,
                                     counted(later->partitions, "partition")));
  }
  addChanges(placement, fit, later, outcome);
  return outcome;
}

void addSplitAdvice(const Placer& placer, const Placement& placement, std::string_view file, Outcome& outcome) {
  constexpr size_t kTensorsNamed = 6;
  if (!placement.predicted || assess(placement) != Fit::Cut || !isWorthSplitting(placer.model, placement)) return;
  Strings tensors;
  try {
    for (const WrittenPart::Tensor& tensor : splitFor(placement, placer.model.graph, file).cut)
      tensors.push_back(fmt::format("{} ({})", printable(tensor.name), formInWords(tensor.form)));
  } catch (const FormatError&) {
    // Advice that could not be followed is not given.
    return;
  }
  if (tensors.empty()) return;
  const auto first = std::ranges::find_if(placement.operators, &PlacedOperator::between);
  outcome.set("end", nodeInWords(placement, first - placement.operators.begin()));
  outcome.set("cut", listInProse(tensors, kTensorsNamed));
  outcome.set("for_soc", placer.soc).set("for_release", placement.askedRelease);
}

}  // namespace npu_doctor
