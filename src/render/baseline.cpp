#include "npu_doctor/render/baseline.h"

#include <fmt/format.h>

namespace npu_doctor {
namespace {

Strings titlesOfFindings(const std::vector<Finding>& findings) {
  Strings titles;
  for (const Finding& finding : findings) titles.push_back(finding.title);
  return titles;
}

void addLabelledList(const std::string& label, const Strings& texts, size_t most, std::vector<Passage>& passages) {
  if (most == 0) return;
  // A line that says "1 more" would take as much room as that one.
  const size_t shown = texts.size() > most ? most - 1 : texts.size();
  for (size_t at = 0; at < shown; ++at) passages.push_back({label, texts[at]});
  if (shown < texts.size()) passages.push_back({label, fmt::format("--full shows {} more.", texts.size() - shown)});
}

std::string countsOfChanges(const Report& report) {
  std::map<Change, size_t> counts;
  bool anyCounts = false;
  for (const Finding& finding : report.findings) {
    if (finding.severity > Severity::Info && finding.change && !finding.isWaived()) ++counts[*finding.change];
    anyCounts = anyCounts || finding.failsBuild(Severity::Warning);
  }
  std::string all = fmt::format("{} new, {} worse, {} known, {} fixed.", counts[Change::New], counts[Change::Worse],
                                counts[Change::Same], report.baseline->fixed.size());
  const std::string& lack = report.baseline->noPassBecause;
  if (!lack.empty() && report.verdict != Verdict::Unknown)
    return fmt::format("{} This is no pass: {}{}", all, lack, lack.ends_with('.') ? "" : ".");
  if (anyCounts || report.questionIsOpen || report.verdict == Verdict::Unknown) return all;
  return fmt::format("nothing got worse{}; {}", report.baseline->notCompared.empty() ? "" : " in what was compared",
                     all);
}

}  // namespace

std::vector<Passage> passagesOfBaseline(const Report& report, size_t most) {
  std::vector<Passage> passages;
  if (!report.baseline) return passages;
  addLabelledList("Fixed", titlesOfFindings(report.baseline->fixed), most, passages);
  addLabelledList("Not shown to be fixed", titlesOfFindings(report.baseline->unconfirmed), most, passages);
  addLabelledList("Not compared", report.baseline->notCompared, most, passages);
  passages.push_back({"Baseline", countsOfChanges(report)});
  return passages;
}

void addBaselineTo(Page& page, const Report& report, size_t most) {
  if (report.baseline && most > 0) page.blankLine();
  for (const Passage& passage : passagesOfBaseline(report, most))
    page.prose(passage.label + ": ", passage.text, Page::Ink::Bold);
}

}  // namespace npu_doctor
