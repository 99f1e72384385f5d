#include "npu_doctor/cli/check_options.h"

#include <algorithm>
#include <chrono>

#include "npu_doctor/base/error.h"
#include "npu_doctor/cli/destination.h"
#include "npu_doctor/compare/compare.h"
#include "npu_doctor/diagnose/diagnose.h"
#include "npu_doctor/system/kernel/device_events.h"

namespace npu_doctor {

namespace {

bool lacksDevices(const Report& report) {
  return report.accelerators.empty() || std::ranges::any_of(report.checks, [](const ReportedCheck& check) {
           return check.status == Status::Fail && check.severity != Severity::Info && check.stage >= Stage::Driver &&
                  check.stage <= Stage::Memory;
         });
}

void waitForDevices(const CheckOptions& options, const RuleSet& ruleSet) {
  using namespace std::chrono;
  const DeviceEvents events;
  const auto deadline = steady_clock::now() + duration<double>(options.wait);
  const Question question{.soc = options.asked.question.soc, .required = options.asked.question.required};
  while (lacksDevices(diagnose(ruleSet, {options.target.open().parts, question})) && steady_clock::now() < deadline) {
    // A remote processor starts without any event, so look again now and then.
    events.wait(std::clamp(ceil<milliseconds>(deadline - steady_clock::now()), 0ms, 2000ms));
  }
}

}  // namespace

void CheckOptions::addTo(Command& command) {
  command.option("TARGET", "", positional, "The same as --root");
  target.addTo(command);
  command.option("--host", "TARGET", target.host, "The host system, if the target is a container");
  command.option("--dtb", "FILE", target.dtb, "The device tree that will be booted, if the target does not show it");
  command.option("--reference", "TARGET", reference, "Compare the target with this system, which works");
  command.option("--log", "FILE", log, "A file with the application's output, or - for standard input");
  command.flag("--active", active, "Really open the devices and load the delegates");
  command.duration("--wait", "SECONDS", wait, "Wait up to this long for the devices to appear, and then check");
  asked.addTo(command);
  output.addTo(command);
  rules.addTo(command);
}

Subject CheckOptions::open(const RuleSet& ruleSet) {
  if (!positional.empty() && !target.root.empty())
    throw InputError("usage", "give the target once: as TARGET or with --root");
  target.root += std::exchange(positional, "");
  Subject subject = target.open();
  if ((active || wait > 0) && !subject.parts.thisMachine)
    throw InputError("usage", "--active and --wait work only on the machine that npu-doctor runs on");
  if (active && (subject.parts.host || subject.parts.account.devicePolicy) &&
      !(target.pid.empty() && target.service.empty()))
    throw InputError("usage", "--active cannot enter a container or a service's sandbox; run npu-doctor inside it");
  if (wait > 0) {
    waitForDevices(*this, ruleSet);
    subject = target.open();
  }
  subject.parts.active = active;
  asked.applyTo(subject);
  return subject;
}

Subject CheckOptions::openWithLog(const RuleSet& ruleSet) {
  Subject subject = open(ruleSet);
  scanLogOf(ruleSet, subject);
  if (!log.empty()) subject.observed.log = scanLog(ruleSet, log);
  return subject;
}

Report CheckOptions::judgePresent(const RuleSet& ruleSet, const Subject& subject) const {
  std::optional<Subject> good;
  if (!reference.empty()) good = TargetOptions{reference}.open();
  return diagnoseAndCompare(ruleSet, subject, good ? &*good : nullptr);
}

Forecast CheckOptions::forecast(const RuleSet& ruleSet, const Subject& subject, const Report& present) const {
  const std::string cannotApply = whyTargetIsFixedElsewhere(target, subject, present);
  const bool rebootIsPending = cannotApply.empty() && present.verdict != Verdict::Pass &&
                               isRebootPending(destinationOf(target, subject), subject);
  const Diagnose withWaivers = [&](const Subject& changed) {
    return output.withWaivers(ruleSet, diagnose(ruleSet, changed));
  };
  Forecast forecast =
      makePlan(subject, output.withWaivers(ruleSet, present), withWaivers, {.rebootIsPending = rebootIsPending});
  forecast.plan.cannotApply = cannotApply;
  return forecast;
}

Report CheckOptions::judge(const RuleSet& ruleSet, const Subject& subject) const {
  // The replay of a run or a self-test gives what that command gave, and they foresee nothing.
  if (subject.question.inquiry != Inquiry::Board)
    return reference.empty() ? diagnose(ruleSet, subject) : judgePresent(ruleSet, subject);
  Report report = judgePresent(ruleSet, subject);
  addForecast(forecast(ruleSet, subject, report), subject, report);
  return report;
}

void scanLogOf(const RuleSet& ruleSet, Subject& subject) {
  if (subject.log) subject.observed.log = scanText(ruleSet, *subject.log);
}

}  // namespace npu_doctor
