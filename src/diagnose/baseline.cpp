#include "npu_doctor/diagnose/baseline.h"

#include <fmt/format.h>

#include "npu_doctor/base/error.h"
#include "npu_doctor/diagnose/changes_of_findings.h"
#include "npu_doctor/diagnose/fault_identity.h"
#include "npu_doctor/engine/verdict.h"
#include "npu_doctor/wording/confirmation.h"
#include "npu_doctor/wording/finding.h"

namespace npu_doctor {
namespace {

[[noreturn]] void refuseBaseline(const std::string& file, const std::string& why) {
  throw InputError("bad-baseline", fmt::format("{} cannot serve as the baseline: {}", file, why));
}

Strings stacksOfReport(const SavedReport& report) {
  Strings stacks;
  if (report.inquiry == Inquiry::Model) {
    for (const PlacementTotals& placement : report.placements) addOnce(stacks, placement.stack);
  } else if (report.inquiry == Inquiry::Selftest) {
    for (const Inference& inference : report.inferences) addOnce(stacks, inference.stack);
  } else {
    for (const ReportedAccelerator& accelerator : report.accelerators) addOnce(stacks, accelerator.id);
  }
  return stacks;
}

/// A side that shows no stack at all is no misuse, but a fault or a missing verdict.
void requireSameStack(const Baseline& baseline, const SavedReport& now) {
  const Strings theirs = stacksOfReport(baseline.report);
  const Strings ours = stacksOfReport(now);
  if (theirs.empty() || ours.empty() || std::ranges::find_first_of(theirs, ours) != theirs.end()) return;
  refuseBaseline(baseline.file, fmt::format("it is about the stack {}, and this report is about {}",
                                            listInProse(theirs), listInProse(ours)));
}

/// A runtime that runs no model is listed only while the one above it is missing, so it is no loss when it goes.
bool runsModels(const RuleSet& ruleSet, const std::string& stack, const std::string& id) {
  const auto& all = ruleSet.items().accelerators;
  const auto accelerator = std::ranges::find(all, stack, &Accelerator::id);
  if (accelerator == all.end()) return false;
  const auto runtime = std::ranges::find(accelerator->runtimes, id, &Runtime::id);
  return runtime != accelerator->runtimes.end() && !runtime->models.empty();
}

/// The stacks and runtimes that only the baseline has. No rule misses them, because only --require says what is needed.
Strings stacksThatAreGone(const RuleSet& ruleSet, const SavedReport& before, const SavedReport& now) {
  Strings gone;
  for (const ReportedAccelerator& earlier : before.accelerators) {
    const auto later = std::ranges::find(now.accelerators, earlier.id, &ReportedAccelerator::id);
    if (later == now.accelerators.end()) {
      gone.push_back(earlier.id);
      continue;
    }
    for (const std::string& runtime : earlier.runtimes) {
      if (!contains(later->runtimes, runtime) && runsModels(ruleSet, earlier.id, runtime))
        gone.push_back(earlier.id + ":" + runtime);
    }
  }
  return gone;
}

/// What the baseline's board showed and this one does not. A fault could hide there. Each is a whole sentence.
Strings whatIsNoLongerSeen(const RuleSet& ruleSet, const SavedReport& before, const SavedReport& now) {
  Strings sentences;
  if (now.inquiry != Inquiry::Board) return sentences;
  for (const std::string& stack : stacksThatAreGone(ruleSet, before, now)) {
    sentences.push_back(
        fmt::format("The baseline has {0}, which was not found this time. --require {0} demands it.", stack));
  }
  Strings titles;
  for (const ReportedCheck& check : now.checks) {
    if (check.status != Status::Unknown) continue;
    const auto earlier = std::ranges::find(before.checks, check.id, &ReportedCheck::id);
    if (earlier != before.checks.end() && earlier->status == Status::Pass) addOnce(titles, check.title);
  }
  if (!titles.empty())
    sentences.push_back(fmt::format("What passed in the baseline could not be checked: {}.", join(titles, "; ")));
  return sentences;
}

/// Whether a finding already speaks of the figure that has got worse.
bool speaksOf(const Finding& finding, const Regression& regression) {
  if (finding.severity == Severity::Info || finding.model != regression.model) return false;
  return std::ranges::any_of(finding.checks, [&](const std::string& id) {
    if (regression.kind == Regression::Kind::Placement) return id.starts_with(kPlacementCheck);
    return regression.kind == Regression::Kind::Time && id.starts_with(kSelftestTimeCheck) &&
           finding.subject == regression.stack;
  });
}

Finding findingOfRegression(const RuleSet& ruleSet, const Regression& regression) {
  static const Strings kRules = {"baseline.placement-worse", "baseline.slower", "baseline.outputs-differ"};
  Facts facts = {{"stack", {regression.stack}}};
  if (regression.model != kBuiltInModel) facts.add("path", regression.model);
  Finding finding = describeRaised(ruleSet, kRules.at(static_cast<size_t>(regression.kind)), facts);
  finding.model = regression.model;
  finding.accelerator = regression.stack.substr(0, regression.stack.find(':'));
  return finding;
}

void addRegression(const RuleSet& ruleSet, const Regression& regression, Report& report) {
  std::vector<Finding>& findings = report.findings;
  auto finding = std::ranges::find_if(findings, [&](const Finding& one) { return speaksOf(one, regression); });
  if (finding == findings.end()) finding = findings.insert(findings.end(), findingOfRegression(ruleSet, regression));
  if (finding->change != Change::New) finding->change = Change::Worse;
  finding->regressed = true;
  append(finding->worseBecause, regression.reasons);
  finding->verify = report.sameQuestion;
}

/// With the baseline, the command passes once this fault is gone, even if the known ones remain.
void confirmAgainstBaseline(const Baseline& baseline, Report& report) {
  const TypedOption option{"--baseline", {baseline.file}};
  for (Finding& finding : report.findings) {
    if (finding.change != Change::Same)
      finding.verify = withOptionOf(commandOf(report.inquiry), option, finding.verify);
  }
}

/// The notes on waivers are added after the comparison.
void markNotesOnWaivers(const SavedReport& before, Report& report) {
  for (Finding& note : report.findings) {
    if (note.change) continue;
    const bool isKnown = std::ranges::any_of(
        before.findings, [&](const Finding& old) { return old.rule == note.rule && old.subject == note.subject; });
    note.change = isKnown ? Change::Same : Change::New;
  }
}

/// A fault gives a verdict by itself. Once it does not count, the build needs the evidence that any pass needs.
void requireEarnedPass(Report& report) {
  const auto isKnownFault = [](const Finding& finding) {
    return finding.change == Change::Same && finding.severity > Severity::Info;
  };
  std::vector<Finding> findings = std::exchange(report.findings, {});
  settleVerdicts(report);
  if (report.questionIsOpen || std::ranges::any_of(findings, isKnownFault))
    report.baseline->noPassBecause = report.noVerdictBecause;
  report.findings = std::move(findings);
  settleVerdicts(report);
}

}  // namespace

Baseline parseBaseline(const std::string& file, std::string_view text) try {
  Baseline baseline{file, readSavedReport(text)};
  if (!baseline.report.listsFoldedFaults) inferModelsAndChecks(baseline.report);
  return baseline;
} catch (const FormatError& error) {
  refuseBaseline(file, error.what());
}

void requireSameCommand(const Baseline& baseline, Inquiry inquiry) {
  if (baseline.report.inquiry == inquiry) return;
  refuseBaseline(baseline.file, fmt::format("it is a report of the command {}, and this is one of {}",
                                            commandOf(baseline.report.inquiry), commandOf(inquiry)));
}

void applyBaseline(const RuleSet& ruleSet, const Baseline& baseline, const std::vector<Waiver>& waivers,
                   const std::string& today, Report& report) {
  const SavedReport& before = baseline.report;
  const SavedReport now = asSaved(report);
  requireSameCommand(baseline, now.inquiry);
  requireSameStack(baseline, now);
  const ModelPairs pairs = pairModels(modelsOfReport(before), modelsOfReport(now));
  MeasuresCompared measures = compareMeasures(before, now, pairs);
  FindingChanges changes = compareFindings(before, now, pairs, measures.improvedModels);
  report.findings = std::move(changes.findings);
  report.baseline = {before.toolVersion, std::move(changes.fixed), std::move(changes.unconfirmed),
                     std::move(measures.notCompared)};
  append(report.baseline->notCompared, whatIsNoLongerSeen(ruleSet, before, now));
  for (const Regression& regression : measures.regressions) addRegression(ruleSet, regression, report);
  confirmAgainstBaseline(baseline, report);

  applyWaivers(ruleSet, waivers, today, report);
  markNotesOnWaivers(before, report);
  std::ranges::stable_sort(report.findings, std::greater(), [](const Finding& finding) {
    return std::tuple(finding.failsBuild(Severity::Warning), !finding.isWaived(), finding.severity);
  });
  requireEarnedPass(report);
}

}  // namespace npu_doctor
