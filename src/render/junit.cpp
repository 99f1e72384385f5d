#include "npu_doctor/render/junit.h"

#include <fmt/format.h>

#include "npu_doctor/render/baseline.h"
#include "npu_doctor/render/markup.h"
#include "npu_doctor/render/outline.h"
#include "npu_doctor/render/text.h"

namespace npu_doctor {

namespace {

class Suite {
 public:
  /// `outcome` is failure, error or skipped; empty for a pass.
  void add(const std::string& group, const std::string& name, const std::string& outcome, const std::string& message,
           const std::string& details = "") {
    ++counts_[""];
    if (!outcome.empty()) ++counts_[outcome];
    Strings text = splitKeepingEmpty(details.empty() ? message : details, '\n');
    for (std::string& line : text) line = escapeMarkup(line);
    const std::string body = outcome.empty() ? fmt::format("<system-out>{}</system-out>", join(text, "\n"))
                                             : fmt::format(R"(<{0} message="{1}">{2}</{0}>)", outcome,
                                                           escapeMarkup(message), join(text, "\n"));
    cases_ += fmt::format("    <testcase classname=\"npu-doctor.{}\" name=\"{}\" time=\"0\">{}</testcase>\n",
                          escapeMarkup(group), escapeMarkup(name), body);
  }

  std::string finish(const std::string& target) {
    return fmt::format(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n  <testsuite name=\"npu-doctor\" tests=\"{}\" "
        "failures=\"{}\" errors=\"{}\" skipped=\"{}\" time=\"0\">\n    <properties><property name=\"target\" "
        "value=\"{}\"/></properties>\n{}  </testsuite>\n</testsuites>\n",
        counts_[""], counts_["failure"], counts_["error"], counts_["skipped"], escapeMarkup(target), cases_);
  }

 private:
  std::map<std::string, int> counts_;
  std::string cases_;
};

std::string outcomeOfFinding(const Finding& finding, Severity failOn) {
  if (finding.failsBuild(failOn)) return "failure";
  const bool isKnownFault = finding.change == Change::Same && finding.severity > Severity::Info;
  return finding.isWaived() || isKnownFault ? "skipped" : "";
}

std::string whyNoPass(const Report& report) {
  if (report.baseline && !report.baseline->noPassBecause.empty()) return report.baseline->noPassBecause;
  return report.noVerdictBecause.empty() ? "a requirement could not be checked" : report.noVerdictBecause;
}

}  // namespace

std::string renderJunit(const Report& report, Severity failOn) {
  Suite suite;
  for (const Finding& finding : report.findings) {
    const std::string outcome = outcomeOfFinding(finding, failOn);
    suite.add("findings", trim(finding.rule + " " + finding.subject), outcome, finding.title, renderFinding(finding));
  }
  if (exitStatus(report, failOn) == 3) suite.add("findings", "verdict", "error", whyNoPass(report));
  Strings comparison;
  for (const Passage& passage : passagesOfBaseline(report)) comparison.push_back(passage.label + ": " + passage.text);
  if (!comparison.empty()) suite.add("findings", "baseline", "", join(comparison, "\n"));
  for (const ReportedCheck& check : report.checks) {
    if (check.status == Status::Skip) continue;
    suite.add(check.accelerator.empty() ? "common" : check.accelerator, check.id,
              check.status == Status::Pass ? "" : "skipped",
              (check.status == Status::Fail ? "see the findings: " : "") + check.detail);
  }
  return suite.finish(headline(report));
}

}  // namespace npu_doctor
