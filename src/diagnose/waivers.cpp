#include "npu_doctor/diagnose/waivers.h"

#include <fmt/format.h>

#include <chrono>

#include "npu_doctor/base/error.h"
#include "npu_doctor/base/pattern.h"
#include "npu_doctor/engine/verdict.h"
#include "npu_doctor/rules/fields.h"
#include "npu_doctor/wording/finding.h"

namespace npu_doctor {

namespace {

bool isDate(const std::string& text) {
  using namespace std::chrono;
  if (!Pattern(R"(^\d{4}-\d\d-\d\d$)").foundIn(text)) return false;
  return year_month_day(year(std::stoi(text)), month(std::stoi(text.substr(5))), day(std::stoi(text.substr(8)))).ok();
}

bool hasExpired(const Waiver& waiver, const std::string& today) {
  return !waiver.expires.empty() && waiver.expires < today;
}

bool namesFinding(const Waiver& waiver, const Finding& finding) {
  return finding.rule == waiver.rule &&
         (finding.subject == waiver.subject || globMatches(waiver.subject, finding.subject));
}

/// Whether a waiver names a finding, or a fault that the finding stands for.
bool isInUse(const Waiver& waiver, const std::vector<Finding>& findings) {
  return std::ranges::any_of(findings, [&](const Finding& finding) {
    return namesFinding(waiver, finding) || isInUse(waiver, finding.presumed);
  });
}

Finding noteOnStale(const RuleSet& ruleSet, const Waiver& waiver, const std::string& problem) {
  const Rule& rule = ruleSet.rule("waiver.stale");
  std::deque<Inspection> withoutBoard;
  withoutBoard.emplace_back(ruleSet, Question(), Observations());
  const Facts facts = {{"origin", {waiver.origin}}, {"waived", {waiver.rule}}, {"problem", {problem}}};
  return describe(ruleSet, {}, {}, withoutBoard, {.rule = &rule, .severity = rule.severity, .raised = facts});
}

/// Marks a finding if a waiver names it. The faults that it only stood for then become findings of their own.
void addWaived(Finding finding, const std::vector<Waiver>& valid, std::vector<Finding>& findings) {
  for (const Waiver& waiver : valid) {
    if (!namesFinding(waiver, finding)) continue;
    finding.waivedBecause = waiver.reason;
    // With the waivers, the command would pass although this fault is still there.
    finding.verify =
        replaceAll(finding.verify, " --waivers " + shellQuote(waiver.origin.substr(0, waiver.origin.rfind(':'))), "");
  }
  findings.push_back(finding);
  if (!finding.isWaived()) return;
  for (const Finding& presumed : finding.presumed) {
    const auto namesIt = [&](const Waiver& waiver) { return namesFinding(waiver, presumed); };
    const bool isWaivedWithIt = presumed.rule == finding.rule && std::ranges::any_of(valid, namesIt);
    if (!isWaivedWithIt) addWaived(presumed, valid, findings);
  }
}

}  // namespace

std::vector<Waiver> parseWaivers(const std::string& file, std::string_view text) try {
  const Field top(parseRuleFile(file, text), file, "a waiver file");
  if (!top.isList()) top.allowKeys({"format", "waivers"});
  if (top["format"].number(1) > 1)
    top["format"].reject("this npu-doctor reads waiver format 1 only; use a newer release");
  std::vector<Waiver> waivers;
  for (const Field& entry : (top.isList() ? top : top["waivers"]).items()) {
    entry.allowKeys({"rule", "subject", "reason", "expires"});
    const Waiver& waiver = waivers.emplace_back(
        Waiver{entry.origin(), lower(trim(entry.required("rule").text())), trim(entry["subject"].text("*")),
               trim(entry.required("reason").text()), trim(entry["expires"].text())});
    if (waiver.reason.empty()) entry["reason"].reject("a waiver needs a reason");
    if (!waiver.expires.empty() && !isDate(waiver.expires))
      entry["expires"].reject(fmt::format("'{}' is not a date written as YYYY-MM-DD", waiver.expires));
  }
  return waivers;
} catch (const InputError& error) {
  throw InputError("bad-waivers", error.what());
}

void applyWaivers(const RuleSet& ruleSet, const std::vector<Waiver>& waivers, const std::string& today,
                  Report& report) {
  if (waivers.empty()) return;

  std::vector<Waiver> valid;
  std::vector<Finding> notes;
  for (const Waiver& waiver : waivers) {
    if (hasExpired(waiver, today)) {
      notes.push_back(noteOnStale(ruleSet, waiver, "expired after " + waiver.expires));
    } else if (!isInUse(waiver, report.findings)) {
      notes.push_back(noteOnStale(ruleSet, waiver, "matches no finding"));
    } else {
      valid.push_back(waiver);
    }
  }
  for (const Finding& finding : std::exchange(report.findings, {})) addWaived(finding, valid, report.findings);
  std::ranges::stable_sort(report.findings, std::greater(),
                           [](const Finding& finding) { return std::pair(!finding.isWaived(), finding.severity); });
  append(report.findings, notes);
  settleVerdicts(report);
}

}  // namespace npu_doctor
