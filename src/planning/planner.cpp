#include "npu_doctor/planning/planner.h"

#include <set>

#include "npu_doctor/actions/draft.h"
#include "npu_doctor/actions/kinds.h"
#include "npu_doctor/base/error.h"
#include "npu_doctor/checks/private_input.h"
#include "npu_doctor/engine/verdict.h"
#include "npu_doctor/planning/steps.h"
#include "npu_doctor/wording/confirmation.h"

namespace npu_doctor {
namespace {

constexpr size_t kMostSteps = 32;
/// A module may be blacklisted in several files, of which each diagnosis shows one.
constexpr size_t kMostRoundsOfStep = 8;

struct FaultOutlastsFix {};

using FindingKey = std::pair<std::string, std::string>;
FindingKey keyOf(const Finding& finding) { return {finding.rule, finding.subject}; }

Restart restartThatEnds(const Finding& finding) {
  Restart restart = Restart::None;
  for (const Finding::Fix& fix : finding.fixes) restart = std::max(restart, fix.then);
  return restart;
}

/// The finding, with the actions of the same kind that it asks for now. It is null if there are none.
const Finding::Fix* sameFixIn(const Outlook& outlook, const Finding& finding, const Finding::Fix& fix) {
  const Finding* again = outlook.nextBoot ? sameFindingIn(*outlook.nextBoot, finding) : nullptr;
  if (again == nullptr) again = sameFindingIn(outlook.now, finding);
  if (again == nullptr) return nullptr;
  const auto same = std::ranges::find_if(again->fixes, [&](const Finding::Fix& other) {
    return !other.actions.empty() && other.actions[0].index() == fix.actions[0].index();
  });
  return same == again->fixes.end() ? nullptr : &*same;
}

class Planner {
 public:
  Planner(const Subject& subject, const Report& present, const Diagnose& diagnose, const PlanOptions& options)
      : subject_(subject), present_(present), diagnose_(diagnose), options_(options), draft_(subject.parts.root) {}

  Forecast plan() {
    if (canBeSimulated()) outlook_ = outlookOf(subject_, draft_.view(), present_.soc, diagnose_);
    first_ = outlook_;
    for (const Finding& finding : present_.findings) {
      if (isAlarm(finding) || (options_.includesNotes && finding.hasActions())) addStepFor(finding);
    }
    while (outlook_ && forecast_.plan.steps.size() < kMostSteps) {
      const std::vector<Finding> faults = faultsAfterReboot(present_, *outlook_, rebootComes());
      const auto next =
          std::ranges::find_if(faults, [&](const Finding& fault) { return !seen_.contains(keyOf(fault)); });
      if (next == faults.end()) break;
      if (sameFindingIn(present_, *next) == nullptr) forecast_.foreseen.push_back(*next);
      addStepFor(*next);
    }
    conclude();
    return std::move(forecast_);
  }

 private:
  /// A container's files are thrown away with it, and its devices are the host's.
  [[nodiscard]] bool canBeSimulated() const {
    if (present_.container) return false;
    if (std::ranges::any_of(present_.findings, &Finding::hasActions)) return true;
    // Where nothing can be changed, all that a missing node can hide is that the account may not open it.
    const SystemParts& parts = subject_.parts;
    const bool isRunning = present_.kind == TargetKind::Live || present_.kind == TargetKind::Snapshot;
    const bool mayBeRefused = parts.account.uid != 0 || parts.account.devicePolicy || parts.invoker;
    return isRunning && mayBeRefused && std::ranges::any_of(present_.findings, [&](const Finding& finding) {
             return finding.severity > Severity::Info && needsBoot(present_, finding);
           });
  }

  [[nodiscard]] bool wasEndedByOtherSteps(const Finding& finding) const {
    return outlook_ && isShownBy(*first_, finding) && !isShownBy(*outlook_, finding);
  }

  [[nodiscard]] bool rebootComes() const { return options_.rebootIsPending || restartOfSteps() == Restart::Reboot; }

  void addStepFor(const Finding& finding) {
    if (!seen_.insert(keyOf(finding)).second) return;
    if (const Restart restart = restartThatEnds(finding); restart != Restart::None)
      return forecast_.plan.steps.push_back(stepThatWaits(finding, restart));
    if (wasEndedByOtherSteps(finding)) return;
    PlanStep byHand = stepByHand(finding);
    for (const Finding::Fix& fix : finding.fixes) {
      if (fix.actions.empty() || !outlook_) continue;
      try {
        return addAutomaticStep(finding, fix);
      } catch (const FaultOutlastsFix&) {
        if (&fix == finding.fixes.data()) byHand = stepAfterUselessFix(finding);
      } catch (const FormatError& refusal) {
        if (byHand.whyByHand.empty()) byHand.whyByHand = refusal.what();
      }
    }
    byHand_.push_back(finding);
    forecast_.plan.steps.push_back(byHand);
  }

  /// Throws FaultOutlastsFix, or FormatError with the reason why the fix is not to be offered.
  void addAutomaticStep(const Finding& finding, const Finding::Fix& fix) {
    // A module that another step sets free is loaded by that same reboot.
    const bool onlyLoads = std::holds_alternative<action::LoadModuleAtBoot>(fix.actions[0]);
    if (onlyLoads && rebootComes() && isAbsentAtNextBoot(*outlook_, finding))
      return forecast_.plan.steps.push_back(stepThatWaits(finding, Restart::Reboot));

    Draft draft = draft_;
    std::vector<Action> done;
    const Outlook outlook = simulate(finding, fix, draft, done);
    const std::vector<FileChange> changes = draft.changesSince(draft_);
    if (!changes.empty() && !isShownBy(*outlook_, finding)) throw FormatError("no check of the files shows this fault");
    if (const Finding* caused = faultCausedBetween(*outlook_, outlook))
      throw FormatError("it would cause another fault: " + caused->title);
    Restart restart = Restart::None;
    for (const Action& action : done) restart = std::max(restart, restartAfter(action));
    // A service gets its groups only when it starts.
    if (restart == Restart::Login && !subject_.parts.account.unit.empty()) restart = Restart::Reboot;
    if (changes.empty())
      return forecast_.plan.steps.push_back(stepThatWaits(finding, std::max(restart, Restart::Login)));
    forecast_.plan.steps.push_back(automaticStep(finding, fix, done, changes, restart));
    forecast_.fixable.push_back(finding);
    draft_ = draft;
    outlook_ = outlook;
  }

  /// Gives the outlook in which the finding is ended. Throws FaultOutlastsFix if there is none.
  Outlook simulate(const Finding& finding, const Finding::Fix& fix, Draft& draft, std::vector<Action>& done) const {
    std::vector<Action> actions = fix.actions;
    for (size_t round = 0; round < kMostRoundsOfStep; ++round) {
      const Draft before = draft;
      for (const Action& action : actions) draft.carryOut(action);
      append(done, actions);
      if (round > 0 && draft.changesSince(before).empty()) break;
      Outlook outlook = outlookOf(subject_, draft.view(), present_.soc, diagnose_);
      if (isEnded(finding, *outlook_, outlook)) return outlook;
      const Finding::Fix* next = sameFixIn(outlook, finding, fix);
      if (next == nullptr) break;
      actions = next->actions;
    }
    throw FaultOutlastsFix();
  }

  [[nodiscard]] Restart restartOfSteps() const {
    Restart restart = Restart::None;
    for (const PlanStep& step : forecast_.plan.steps) restart = std::max(restart, step.then);
    return restart;
  }

  /// A later step may have ended what an earlier one left to the user.
  void dropStepsThatBecameNeedless() {
    std::erase_if(byHand_, [&](const Finding& finding) {
      if (!wasEndedByOtherSteps(finding)) return false;
      std::erase_if(forecast_.plan.steps, [&](const PlanStep& step) {
        return !step.automatic && step.rule == finding.rule && step.fault == finding.title;
      });
      return true;
    });
  }

  void conclude() {
    dropStepsThatBecameNeedless();
    Plan& plan = forecast_.plan;
    plan.changes = draft_.changes();
    plan.then = restartOfSteps();
    if (outlook_ && plan.then == Restart::Reboot) plan.notForeseen = checksLeftOpen(present_, *outlook_);
    // The verdict is settled as for any report, on the checks that will be made and the faults that will be left.
    Report expected = outlook_ ? outlook_->now : present_;
    if (outlook_ && outlook_->nextBoot) append(expected.checks, outlook_->nextBoot->checks);
    expected.findings = byHand_;
    settleVerdicts(expected);
    plan.expected = expected.verdict;
  }

  const Subject& subject_;
  const Report& present_;
  const Diagnose& diagnose_;
  const PlanOptions& options_;
  Draft draft_;
  std::optional<Outlook> first_;    ///< Without any change.
  std::optional<Outlook> outlook_;  ///< With the draft's changes.
  std::set<FindingKey> seen_;
  std::vector<Finding> byHand_;
  Forecast forecast_;
};

}  // namespace

Forecast makePlan(const Subject& subject, const Report& present, const Diagnose& diagnose, const PlanOptions& options) {
  return Planner(subject, present, diagnose, options).plan();
}

void addForecast(const Forecast& forecast, const Subject& subject, Report& report) {
  for (Finding finding : forecast.foreseen) {
    finding.foreseen = true;
    const auto lessSevere =
        std::ranges::find_if(report.findings, [&](const Finding& one) { return one.severity < finding.severity; });
    report.findings.insert(lessSevere, std::move(finding));
  }
  if (!forecast.foreseen.empty()) settleVerdicts(report);
  if (!forecast.plan.cannotApply.empty() || forecast.fixable.empty()) return;
  Question question = subject.question;
  removeSecrets(secretFilterFor(question, &subject.parts), question.typed);
  report.fixCommand = fixCommandFor(question);
  for (Finding& finding : report.findings)
    finding.fixable = std::ranges::count(forecast.fixable, keyOf(finding), keyOf) > 0;
}

}  // namespace npu_doctor
