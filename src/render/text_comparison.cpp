#include <fmt/format.h>

#include "npu_doctor/render/outline.h"
#include "npu_doctor/render/page.h"
#include "npu_doctor/render/text.h"

namespace npu_doctor {
namespace {

std::string findingInOneSentence(const Finding& finding) {
  return fmt::format("{} ({}{}, {})", finding.title, finding.isWaived() ? "waived " : "", nameOf(finding.severity),
                     finding.rule);
}

void addBothSides(Page& page, const std::string& good, const std::string& bad) {
  page.prose("     good  ", good);
  page.prose("     bad   ", bad);
}

std::string openingOf(const Comparison& comparison) {
  if (!comparison.differences.empty())
    return "These things differ. The kernel and the BSP come first, and then likely causes:";
  if (comparison.foundAny()) return "Only the findings differ.";
  return comparison.notCompared.empty() ? "Nothing that bears on the NPU differs."
                                        : "Nothing differs in what could be compared.";
}

}  // namespace

std::string renderText(const Comparison& comparison) {
  Page page;
  page.prose("", openingOf(comparison));
  size_t number = 0;
  for (const Difference& difference : comparison.differences) {
    page.blankLine();
    page.prose(fmt::format("{:>3}. ", ++number), fmt::format("{} ({})", difference.subject, areaOf(difference)));
    addBothSides(page, difference.good.value_or("absent"), difference.bad.value_or("absent"));
  }
  if (!comparison.findings.empty() || !comparison.gone.empty() || !comparison.changed.empty()) page.blankLine();
  for (const Finding& finding : comparison.findings)
    page.prose(comparison.isOfReports ? "New in BAD: " : "Only in BAD: ", findingInOneSentence(finding));
  for (const Finding& finding : comparison.gone) page.prose("Gone in BAD: ", findingInOneSentence(finding));
  for (const ChangedFinding& pair : comparison.changed) {
    page.prose("Changed:", "");
    addBothSides(page, findingInOneSentence(pair.good), findingInOneSentence(pair.bad));
  }
  if (!comparison.findings.empty())
    page.prose("",
               comparison.isOfReports ? "The report BAD has the fixes." : "npu-doctor check on BAD gives the fixes.");
  page.gaps("Not compared:", gapsOf(comparison));
  return page.text();
}

}  // namespace npu_doctor
