#include "npu_doctor/diagnosis/saved_report.h"

#include <gmock/gmock.h>

#include "npu_doctor/base/error.h"
#include "npu_doctor/render/json.h"

namespace npu_doctor {
namespace {

std::string whyNotASavedReport(const std::string& text) {
  try {
    readSavedReport(text);
  } catch (const FormatError& error) {
    return error.what();
  }
  return "";
}

TEST(SavedReport, GivesBackWhatWasWritten) {
  Report report{.verdict = Verdict::Fail, .inquiry = Inquiry::Selftest, .kind = TargetKind::Live, .soc = "imx8mp"};
  report.accelerators.push_back({"galcore", "", Verdict::Fail, {"tflite"}});
  report.checks.push_back({.id = "galcore.node", .status = Status::Fail, .detail = "denied"});
  report.findings.push_back({.rule = "a.b", .subject = "x", .severity = Severity::Warning, .waivedBecause = "known"});
  report.inferences.push_back({.stack = "galcore:tflite", .result = InferenceResult::Ok, .npuMs = 2.5});

  const SavedReport saved = readSavedReport(renderJson(report));
  EXPECT_EQ(commandOf(saved.inquiry), "selftest");
  EXPECT_EQ(saved.verdict, Verdict::Fail);
  EXPECT_EQ(saved.soc, "imx8mp");
  EXPECT_EQ(saved.accelerators.at(0).runtimes, Strings{"tflite"});
  EXPECT_EQ(saved.checks.at(0).status, Status::Fail);
  EXPECT_EQ(saved.findings.at(0).severity, Severity::Warning);
  EXPECT_EQ(saved.findings.at(0).waivedBecause, "known");
  EXPECT_EQ(saved.inferences.at(0).npuMs, 2.5);
  EXPECT_FALSE(saved.inferences.at(0).cpuMs);
}

TEST(SavedReport, ReadsAPlacementOfAReleaseWithoutRanges) {
  const SavedReport saved = readSavedReport(R"({"schema_version": 1, "verdict": "pass", "target": {"kind": "model"},
      "findings": [], "checks": [], "placements": [{"model": "m.tflite", "stack": "galcore:tflite", "partitions": 2,
      "work_on_npu": null, "operators": [{"on": "npu"}, {"on": "cpu"}, {"on": "npu"}]}]})");
  EXPECT_EQ(saved.inquiry, Inquiry::Model);
  EXPECT_EQ(saved.placements.at(0).partitions.range(), "2");
  EXPECT_EQ(saved.placements.at(0).operators, 3U);
  EXPECT_EQ(saved.placements.at(0).operatorsOnNpu, 2U);
}

TEST(SavedReport, TakesTheEncodingsOfWindows) {
  const std::string json = renderJson(Report{.board = "Verdin"});
  std::string wide = "\xff\xfe";
  for (const char letter : json) wide += std::string{letter, '\0'};
  EXPECT_EQ(readSavedReport(wide).board, "Verdin");
  EXPECT_EQ(readSavedReport("\xef\xbb\xbf" + json).board, "Verdin");
}

TEST(SavedReport, SaysWhyAFileIsNone) {
  using testing::HasSubstr;
  EXPECT_EQ(whyNotASavedReport(""), "it is empty");
  EXPECT_THAT(whyNotASavedReport(R"({"schema_version": 1, "verd)"), HasSubstr("cut short"));
  EXPECT_THAT(whyNotASavedReport(R"({"name": "x"})"), HasSubstr("not a report"));
  EXPECT_THAT(whyNotASavedReport(R"({"schema_version": 1, "differences": []})"), HasSubstr("not a report"));
  EXPECT_THAT(whyNotASavedReport(R"({"schema_version": 2})"), HasSubstr("later schema"));
  EXPECT_EQ(whyNotASavedReport(renderJsonError("usage", "no such file")), "it holds an error: no such file");
}

}  // namespace
}  // namespace npu_doctor
