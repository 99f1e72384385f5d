#include "npu_doctor/engine/verdict.h"

#include <algorithm>

namespace npu_doctor {
namespace {

/// Why the evidence for a pass is lacking. It is empty if all was seen.
using Lack = std::string;

template <class Test>
bool anyCheck(const Report& report, const Test& test) {
  return std::ranges::any_of(report.checks, test);
}

bool wasJudged(const ReportedCheck& check) { return check.status == Status::Pass || check.status == Status::Fail; }

/// With no accelerator named, any will do.
bool isOf(const ReportedCheck& check, const std::string& accelerator) {
  return accelerator.empty() ? !check.accelerator.empty() : check.accelerator == accelerator;
}

bool hasPassed(const Report& report, const std::string& accelerator) {
  return anyCheck(report,
                  [&](const ReportedCheck& check) { return check.status == Status::Pass && isOf(check, accelerator); });
}

bool inferenceRan(const Report& report, const std::string& accelerator) {
  return anyCheck(report, [&](const ReportedCheck& check) {
    return check.stage == Stage::Inference && check.measured && wasJudged(check) && isOf(check, accelerator);
  });
}

bool wasUsed(const Report& report, const std::string& accelerator) {
  return std::ranges::any_of(report.npuUse, [&](const NpuUse& use) {
    return use.used == Used::Yes && (accelerator.empty() || use.accelerator == accelerator);
  });
}

Lack lackForRequirement(const Report& report, const ReportedAccelerator& accelerator) {
  if (!accelerator.required) return "";
  if (report.inquiry == Inquiry::Selftest)
    return inferenceRan(report, accelerator.id) ? "" : "no inference could be run";
  // A program, model or boot file that cannot be judged leaves every requirement unproven.
  const bool hasGap = anyCheck(report, [&](const ReportedCheck& check) {
    return check.neededByRequirement && check.status == Status::Unknown &&
           (check.accelerator.empty() || check.accelerator == accelerator.id);
  });
  if (hasGap) return "a requirement could not be checked";
  if (report.inquiry == Inquiry::Run && !wasUsed(report, accelerator.id))
    return accelerator.id + " is required, but the command was not seen to use it";
  return "";
}

/// `model` needs a placement of each model, on each stack that counts.
Lack lackForModels(const Report& report) {
  const auto open =
      std::ranges::find_if(report.checks, [](const ReportedCheck& check) { return !check.whyUnknown.empty(); });
  return open == report.checks.end() ? report.whyNoAccelerator : open->whyUnknown;
}

/// What the user explicitly asked for and was not shown. That leaves the question open even beside a warning.
Lack lackForQuestion(const Report& report) {
  if (report.inquiry == Inquiry::Model) return lackForModels(report);
  if (std::ranges::count(report.inferences, InferenceResult::NotCompared, &Inference::result) > 0)
    return "an inference ran, but its results could not be compared";
  if (report.requirementInDoubt)
    return report.accelerators.empty() ? report.whyNoAccelerator : "a requirement could not be checked";
  for (const ReportedAccelerator& accelerator : report.accelerators) {
    if (Lack lack = lackForRequirement(report, accelerator); !lack.empty()) return lack;
  }
  if (report.inquiry == Inquiry::Selftest && !report.inferences.empty() && !inferenceRan(report, ""))
    return "no inference could be run";
  if (report.inquiry != Inquiry::Board) return "";
  if (!report.npuUse.empty() && !wasUsed(report, "")) return "the process was not seen to use the NPU";
  const auto noModel = std::ranges::find_if(report.checks, &ReportedCheck::isNoModel);
  return noModel == report.checks.end() ? "" : noModel->detail;
}

/// What a pass needs besides, where nothing was found.
Lack lackForPass(const Report& report) {
  if (report.inquiry == Inquiry::Model) return "";
  if (report.inquiry == Inquiry::Log) return "the log shows no known fault";
  if (report.accelerators.empty()) return report.whyNoAccelerator;
  const bool shown = report.inquiry == Inquiry::Selftest ? inferenceRan(report, "") : hasPassed(report, "");
  return shown ? "" : "nothing about the NPU could be checked";
}

/// Empty if no error or warning counts. With no accelerator named, those of all count.
std::optional<Verdict> verdictOfFindings(const Report& report, const std::string& accelerator) {
  Severity worst = Severity::Info;
  for (const Finding& finding : report.findings) {
    const bool counts = accelerator.empty() || finding.accelerator.empty() || finding.accelerator == accelerator;
    if (counts && !finding.isWaived()) worst = std::max(worst, finding.severity);
  }
  if (worst == Severity::Info) return std::nullopt;
  return worst == Severity::Error ? Verdict::Fail : Verdict::Warn;
}

}  // namespace

void settleVerdicts(Report& report) {
  for (ReportedAccelerator& accelerator : report.accelerators) {
    const bool shown =
        report.inquiry == Inquiry::Selftest ? inferenceRan(report, accelerator.id) : hasPassed(report, accelerator.id);
    const bool earned = shown && lackForRequirement(report, accelerator).empty();
    accelerator.verdict = verdictOfFindings(report, accelerator.id).value_or(earned ? Verdict::Pass : Verdict::Unknown);
  }
  Lack lack = lackForQuestion(report);
  report.questionIsOpen = !lack.empty();
  if (lack.empty()) lack = lackForPass(report);
  report.verdict = verdictOfFindings(report, "").value_or(lack.empty() ? Verdict::Pass : Verdict::Unknown);
  report.noVerdictBecause = report.verdict == Verdict::Unknown ? lack : "";
}

}  // namespace npu_doctor
