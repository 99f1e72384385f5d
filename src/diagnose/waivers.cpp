#include "npu_doctor/diagnose/waivers.h"

#include <fmt/format.h>

#include <chrono>

#include "npu_doctor/base/error.h"
#include "npu_doctor/base/pattern.h"
#include "npu_doctor/diagnosis/partitions.h"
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

std::string exceededLimit(const Waiver& waiver, const Placement& placement) {
  const size_t partitions = countPartitions(placement).stated;
  if (waiver.mostPartitions && partitions > *waiver.mostPartitions)
    return fmt::format("accepts at most {}, and {} has {}", counted(*waiver.mostPartitions, "partition"),
                       placement.modelName(), partitions);
  if (!waiver.leastWorkOnNpu) return "";
  const std::string limit = fmt::format("asks for {:g}% of the work on the NPU", *waiver.leastWorkOnNpu);
  if (!placement.workOnNpu) return fmt::format("{}, and the work of {} is not known", limit, placement.modelName());
  // The limit is usually copied from a report, which rounds the share.
  if (*placement.workOnNpu * 100 + 0.5 >= *waiver.leastWorkOnNpu) return "";
  return fmt::format("{}, and {} has {}", limit, placement.modelName(), percentage(*placement.workOnNpu));
}

/// Why a waiver that names a finding does not cover it. It is empty if it does.
std::string lapseOf(const Waiver& waiver, const Finding& finding, const std::vector<Placement>& placements) {
  if (!waiver.mostPartitions && !waiver.leastWorkOnNpu) return "";
  const bool namesStack = !finding.checks.empty() && finding.checks.front().starts_with(kPlacementCheck);
  std::string lapse = "states a limit, and its finding has no placement to hold against that";
  for (const Placement& placement : placements) {
    if (placement.model != finding.model) continue;
    if (namesStack && !finding.checks.front().ends_with(" on " + placement.stack + "]")) continue;
    lapse = exceededLimit(waiver, placement);
    if (!lapse.empty()) break;
  }
  return lapse;
}

/// A baseline must not keep accepting a fault that it holds only thanks to a waiver that has lapsed.
void markLapsed(Finding& finding, const std::string& lapse) {
  if (finding.change != Change::Same || !finding.waivedInBaseline) return;
  finding.change = Change::Worse;
  finding.worseBecause.push_back(fmt::format("It was waived, but the waiver {}.", lapse));
}

class WaiverMarker {
 public:
  WaiverMarker(const RuleSet& ruleSet, const std::vector<Waiver>& waivers, const std::string& today, Report& report)
      : ruleSet_(ruleSet), waivers_(waivers), today_(today), report_(report) {}

  void mark() {
    for (const Waiver& waiver : waivers_) {
      if (hasExpired(waiver, today_)) {
        addNote(waiver, "expired after " + waiver.expires);
      } else if (!isInUse(waiver, report_.findings)) {
        addNote(waiver, "matches no finding");
      }
    }
    for (const Finding& finding : std::exchange(report_.findings, {})) add(finding);
    std::ranges::stable_sort(report_.findings, std::greater(),
                             [](const Finding& finding) { return std::pair(!finding.isWaived(), finding.severity); });
    append(report_.findings, notes_);
  }

 private:
  void addNote(const Waiver& waiver, const std::string& problem) {
    const Facts facts = {{"origin", {waiver.origin}}, {"waived", {waiver.rule}}, {"problem", {problem}}};
    notes_.push_back(describeRaised(ruleSet_, "waiver.stale", facts));
  }

  [[nodiscard]] bool covers(const Waiver& waiver, const Finding& finding) const {
    return namesFinding(waiver, finding) && !hasExpired(waiver, today_) &&
           lapseOf(waiver, finding, report_.placements).empty();
  }

  void waive(const Waiver& waiver, Finding& finding) const {
    // The waiver was written for the figures of that time.
    if (finding.regressed && !finding.isOfBaseline()) {
      addOnce(finding.worseBecause, std::string("Its waiver does not cover that."));
      return;
    }
    finding.waivedBecause = waiver.reason;
    // With the waivers, the command would pass although this fault is still there.
    finding.verify =
        replaceAll(finding.verify, " --waivers " + shellQuote(waiver.origin.substr(0, waiver.origin.rfind(':'))), "");
  }

  /// Marks a finding if a waiver covers it. The faults that it only stood for then become findings of their own.
  void add(Finding finding) {
    std::string lapse;
    for (const Waiver& waiver : waivers_) {
      if (covers(waiver, finding)) {
        waive(waiver, finding);
      } else if (namesFinding(waiver, finding) && hasExpired(waiver, today_)) {
        lapse = "has expired";
      } else if (namesFinding(waiver, finding)) {
        lapse = lapseOf(waiver, finding, report_.placements);
        addNote(waiver, lapse);
      }
    }
    if (!finding.isWaived() && !lapse.empty()) markLapsed(finding, lapse);
    report_.findings.push_back(finding);
    if (!finding.isWaived()) return;
    for (const Finding& presumed : finding.presumed) {
      const auto coversIt = [&](const Waiver& waiver) { return covers(waiver, presumed); };
      const bool isWaivedWithIt = presumed.rule == finding.rule && std::ranges::any_of(waivers_, coversIt);
      if (!isWaivedWithIt) add(presumed);
    }
  }

  const RuleSet& ruleSet_;
  const std::vector<Waiver>& waivers_;
  const std::string& today_;
  Report& report_;
  std::vector<Finding> notes_;
};

double percentIn(const Field& field) {
  const std::string text = trim(field.text());
  if (!Pattern(R"(^\d{1,3}(\.\d{1,9})? ?%$)").foundIn(text) || std::stod(text) > 100)
    field.reject(fmt::format("'{}' is not a percentage such as 80%", text));
  return std::stod(text);
}

}  // namespace

std::vector<Waiver> parseWaivers(const std::string& file, std::string_view text) try {
  const Field top(parseRuleFile(file, text), file, "a waiver file");
  if (!top.isList()) top.allowKeys({"format", "waivers"});
  if (top["format"].number(1) > 1)
    top["format"].reject("this npu-doctor reads waiver format 1 only; use a newer release");
  std::vector<Waiver> waivers;
  for (const Field& entry : (top.isList() ? top : top["waivers"]).items()) {
    entry.allowKeys({"rule", "subject", "reason", "expires", "max_partitions", "min_work_on_npu"});
    Waiver& waiver = waivers.emplace_back(Waiver{entry.origin(), lower(trim(entry.required("rule").text())),
                                                 trim(entry["subject"].text("*")),
                                                 trim(entry.required("reason").text()), trim(entry["expires"].text())});
    if (entry["max_partitions"]) waiver.mostPartitions = entry["max_partitions"].number();
    if (entry["min_work_on_npu"]) waiver.leastWorkOnNpu = percentIn(entry["min_work_on_npu"]);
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
  WaiverMarker(ruleSet, waivers, today, report).mark();
  settleVerdicts(report);
}

}  // namespace npu_doctor
