#include "npu_doctor/diagnose/diagnose.h"

#include <fmt/format.h>

#include "npu_doctor/base/error.h"
#include "npu_doctor/checks/private_input.h"
#include "npu_doctor/diagnose/private_output.h"
#include "npu_doctor/engine/decide.h"
#include "npu_doctor/engine/verdict.h"
#include "npu_doctor/observe/observe.h"
#include "npu_doctor/wording/report_of.h"

namespace npu_doctor {
namespace {

Report conclude(const RuleSet& ruleSet, const Question& question, const Observations& observations,
                Observed& observed) {
  const std::vector<Cause> causes = decide(ruleSet, observed.view, observed.ofInvoker ? &*observed.ofInvoker : nullptr);
  Report report = reportOf(ruleSet, question, observations, observed, causes);
  settleVerdicts(report);
  return report;
}

/// If the only file given to `model` is damaged, that is bad input rather than a finding.
void refuseDamagedModel(const NamedModel& model, const View& view) {
  for (const Observation& result : view.results) {
    if (result.judged && result.outcome().reason == "corrupt" && result.accelerator.empty())
      throw InputError("unreadable-input", fmt::format("{}: {}", model.shown, result.outcome().facts.text("problem")));
  }
}

}  // namespace

Report diagnose(const RuleSet& ruleSet, Subject subject) {
  const Question& question = subject.question;
  validateQuestion(ruleSet, question);
  const SecretFilter filter = secretFilterFor(question, &subject.parts);
  removeSecrets(filter, subject.question.typed);
  if (subject.observed.log) removeSecrets(filter, *subject.observed.log);
  Observed observed = observe(ruleSet, subject);
  if (question.models.size() == 1) refuseDamagedModel(question.models.front(), observed.view);
  Report report = conclude(ruleSet, question, subject.observed, observed);
  report.time = subject.time;
  report.label = subject.label;
  report.isReplay = subject.isBundle;
  // A bundle that was made small enough to paste has the probes' outcomes in place of the files that tell these.
  if (const auto& kept = subject.kept.ofBundle; kept && kept->contains("platform")) {
    report.board = kept->at("platform").facts.text("board");
    report.kernel = kept->at("platform").facts.text("kernel");
  }
  removeSecrets(filter, report);
  return report;
}

Report diagnoseLog(const RuleSet& ruleSet, Question question, ScannedLog log) {
  question.inquiry = Inquiry::Log;
  validateQuestion(ruleSet, question);
  const SecretFilter filter = secretFilterFor(question);
  removeSecrets(filter, question.typed);
  removeSecrets(filter, log);
  const Observations observations{.log = std::move(log)};
  Observed observed = observeLog(ruleSet, question, observations);
  Report report = conclude(ruleSet, question, observations, observed);
  removeSecrets(filter, report);
  return report;
}

}  // namespace npu_doctor
