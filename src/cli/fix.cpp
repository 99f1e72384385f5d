#include <fmt/format.h>
#include <unistd.h>

#include <iostream>

#include "npu_doctor/checks/private_input.h"
#include "npu_doctor/cli/check_options.h"
#include "npu_doctor/cli/destination.h"
#include "npu_doctor/diagnose/private_output.h"
#include "npu_doctor/planning/planner.h"
#include "npu_doctor/render/plan.h"

namespace npu_doctor {
namespace {

struct FixOptions {
  CheckOptions check;
  bool apply = false;
  bool yes = false;
  bool undo = false;
};

/// Throws InputError if nobody can be asked.
bool userAgreesTo(const Report& report) {
  if (isatty(STDIN_FILENO) == 0)
    throw InputError("usage",
                     "--apply cannot ask, because the input is not a terminal; nothing was changed. Add --yes");
  fmt::print(stderr, "{}\nMake these changes? [y/N] ", renderPlan(report, false));
  std::string answer;
  std::getline(std::cin, answer);
  return globMatches("y|yes", lower(trim(answer)));
}

int undoFix(FixOptions& options, const RuleSet& ruleSet) {
  CheckOptions& check = options.check;
  const Subject before = check.open(ruleSet);
  const std::string why = whyTargetIsFixedElsewhere(check.target, before, {});
  if (!why.empty()) throw InputError("cannot-apply", "there is nothing to undo: " + why);
  const UndoResult result = undoLastChanges(destinationOf(check.target, before));
  Report report = check.judge(ruleSet, check.open(ruleSet));
  report.undo = result;
  std::ignore = check.output.deliver(ruleSet, report);
  return result.leftAlone.empty() ? 0 : 1;
}

/// The report on the target as it is, with the plan.
Report reportWithPlan(const CheckOptions& check, const RuleSet& ruleSet, const Subject& subject) {
  Report report = check.judgePresent(ruleSet, subject);
  Forecast forecast = check.forecast(ruleSet, subject, report);
  Plan& plan = forecast.plan;
  plan.belongsInImage = !plan.cannotApply.empty() && !report.container && check.target.pid.empty();
  if (plan.cannotApply.empty() && !plan.changes.files.empty())
    plan.cannotApply = whyNotApplicable(destinationOf(check.target, subject), plan.changes);
  removeSecrets(secretFilterFor(subject.question, &subject.parts), plan);
  addForecast(forecast, subject, report);
  report.plan = plan;
  return report;
}

int statusAfterApplying(Verdict expected, const OutputOptions& output) {
  if (expected == Verdict::Unknown) return 3;
  return expected == Verdict::Fail || (expected == Verdict::Warn && output.failOn != "error") ? 1 : 0;
}

int fix(FixOptions& options) {
  if (options.undo && options.apply) throw InputError("usage", "give --apply or --undo, not both");
  if (options.yes && !options.apply && !options.undo) throw InputError("usage", "--yes goes with --apply");
  CheckOptions& check = options.check;
  check.output.prepare();
  const RuleSet& ruleSet = check.rules.load();
  if (options.undo) return undoFix(options, ruleSet);

  const Subject subject = check.openWithLog(ruleSet);
  Report report = reportWithPlan(check, ruleSet, subject);
  Plan& plan = *report.plan;
  if (!options.apply) return check.output.deliver(ruleSet, report);
  if (!plan.cannotApply.empty()) {
    if (check.output.format == "text") print(renderPlan(report, false));
    throw InputError("cannot-apply", plan.cannotApply);
  }
  if (!plan.changes.files.empty()) {
    if (!options.yes && !userAgreesTo(report)) return check.output.deliver(ruleSet, report);
    applyChanges(destinationOf(check.target, subject), plan.changes);
    plan.applied = true;
  }
  std::ignore = check.output.deliver(ruleSet, report);
  return statusAfterApplying(plan.expected, check.output);
}

}  // namespace

void addFixCommand(Command program) {
  const auto options = std::make_shared<FixOptions>();
  Command command = program.subcommand("fix", "Plan the fixes for all faults at once; apply or undo them on request");
  command.flag("--apply", options->apply, "Make the changes, after asking");
  command.flag("--yes", options->yes, "With --apply, do not ask before making the changes");
  command.flag("--undo", options->undo, "Take back the last --apply");
  options->check.addTo(command);
  command.onRun([options, command] {
    options->check.asked.question.typed = {command.typedOptions()};
    return fix(*options);
  });
}

}  // namespace npu_doctor
