#include "npu_doctor/diagnose/private_output.h"

#include "npu_doctor/privacy/mark.h"

namespace npu_doctor {
namespace {

void cleanOwn(const SecretFilter& filter, Strings& texts) {
  for (std::string& text : texts) text = filter.own(text);
}

void cleanFinding(const SecretFilter& filter, Finding& finding) {
  for (std::string* text : {&finding.subject, &finding.title, &finding.explanation, &finding.verify})
    *text = filter.own(*text);
  finding.model = filter.own(finding.model);
  cleanOwn(filter, finding.checks);
  for (Evidence& evidence : finding.evidence) evidence = {filter.own(evidence.source), filter.quoted(evidence.text)};
  for (Finding::Fix& fix : finding.fixes) {
    fix.text = filter.own(fix.text);
    cleanOwn(filter, fix.commands);
  }
  for (Finding::Consequence& consequence : finding.consequences) consequence.text = filter.quoted(consequence.text);
  for (Finding::Alternative& other : finding.alternatives)
    other = {other.rule, filter.own(other.title), filter.own(other.verify)};
  for (Finding& presumed : finding.presumed) cleanFinding(filter, presumed);
}

/// A value may be known as a secret only by the name that stands beside it.
std::string cleanedValue(const SecretFilter& filter, const std::string& name, const std::string& value) {
  const std::string assignment = filter.quoted(name + "=" + value);
  return assignment.starts_with(name + "=") ? assignment.substr(name.size() + 1) : kRemoved;
}

}  // namespace

void removeSecrets(const SecretFilter& filter, Report& report) {
  for (Finding& finding : report.findings) cleanFinding(filter, finding);
  for (ReportedCheck& check : report.checks) {
    check.id = filter.own(check.id);
    check.model = filter.own(check.model);
    check.detail = filter.quoted(check.detail);
  }
  for (NotChecked& part : report.notChecked) part.why = filter.own(part.why);
  for (Inference& inference : report.inferences) inference.detail = filter.quoted(inference.detail);
  report.noVerdictBecause = filter.own(report.noVerdictBecause);
  if (report.command) report.command->argv = filter.arguments(report.command->argv);
  if (report.containerNeeds) report.containerNeeds->variables = filter.arguments(report.containerNeeds->variables);
}

void removeSecrets(const SecretFilter& filter, SavedReport& report) {
  for (Finding& finding : report.findings) cleanFinding(filter, finding);
}

void removeSecrets(const SecretFilter& filter, Plan& plan) {
  for (PlanStep& step : plan.steps) {
    step.text = filter.own(step.text);
    step.whyByHand = filter.own(step.whyByHand);
    for (FileDiff& diff : step.diffs) {
      for (std::string& line : diff.lines) line = filter.quoted(line);
    }
  }
}

void removeSecrets(const SecretFilter& filter, Comparison& comparison) {
  for (Finding& finding : comparison.findings) cleanFinding(filter, finding);
  for (Finding& finding : comparison.gone) cleanFinding(filter, finding);
  for (ChangedFinding& pair : comparison.changed) {
    cleanFinding(filter, pair.good);
    cleanFinding(filter, pair.bad);
  }
  for (Difference& difference : comparison.differences) {
    if (difference.good) difference.good = cleanedValue(filter, difference.subject, *difference.good);
    if (difference.bad) difference.bad = cleanedValue(filter, difference.subject, *difference.bad);
    difference.subject = filter.quoted(difference.subject);
  }
}

void removeSecrets(const SecretFilter& filter, FleetSummary& summary) {
  for (std::vector<FleetSummary::Group>* groups : {&summary.groups, &summary.faults}) {
    for (FleetSummary::Group& group : *groups) {
      group.subject = filter.quoted(group.subject);
      group.title = filter.quoted(group.title);
      for (FleetSummary::Shared& shared : group.shared) shared.value = filter.quoted(shared.value);
    }
  }
  for (FleetSummary::Unreadable& file : summary.unreadable) file.why = filter.quoted(file.why);
}

}  // namespace npu_doctor
