#include "npu_doctor/engine/verdict.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

namespace npu_doctor {
namespace {

const ReportedCheck kPassing{.accelerator = "npu", .status = Status::Pass};
const ReportedCheck kNeededButUnknown{.accelerator = "npu", .status = Status::Unknown, .neededByRequirement = true};
const ReportedCheck kRan{.accelerator = "npu", .stage = Stage::Inference, .status = Status::Pass, .measured = true};
const ReportedCheck kUnplaced{.status = Status::Unknown, .measured = true, .whyUnknown = "there is no table"};

struct Asked {
  Inquiry inquiry;
  std::vector<ReportedCheck> checks;
  bool required = false;
  std::optional<Used> used = {};
  std::optional<Severity> finding = {};
};

std::string verdictAndStatus(const Asked& asked) {
  Report report{.inquiry = asked.inquiry, .checks = asked.checks};
  if (asked.inquiry != Inquiry::Model && asked.inquiry != Inquiry::Log)
    report.accelerators = {{.id = "npu", .required = asked.required}};
  if (asked.used) report.npuUse = {{"npu", *asked.used}};
  if (asked.finding) report.findings = {{.severity = *asked.finding}};
  settleVerdicts(report);
  return fmt::format("{} {}", nameOf(report.verdict), exitStatus(report, Severity::Error));
}

TEST(Verdict, APassNeedsTheEvidenceThatItsQuestionAsksFor) {
  using enum Inquiry;
  const std::vector<std::tuple<const char*, Asked, const char*>> rows = {
      {"nothing was seen", {Board, {}}, "unknown 3"},
      {"a check passed", {Board, {kPassing, kNeededButUnknown}}, "pass 0"},
      {"a requirement is in doubt", {Board, {kPassing, kNeededButUnknown}, true}, "unknown 3"},
      {"also beside a warning", {Board, {kPassing, kNeededButUnknown}, true, {}, Severity::Warning}, "warn 3"},
      {"an error answers any question", {Board, {kNeededButUnknown}, true, {}, Severity::Error}, "fail 1"},
      {"the model is none", {Board, {kPassing, {.detail = "it is no model", .isNoModel = true}}}, "unknown 3"},
      {"a watch saw nothing", {Board, {kPassing}, false, Used::Unknown}, "unknown 3"},
      {"a watch saw work", {Board, {kPassing}, false, Used::Yes}, "pass 0"},
      {"a log never passes", {Log, {}, false, {}, Severity::Info}, "unknown 3"},
      {"a run's use cannot be told", {Run, {kPassing}, false, Used::Unknown}, "pass 0"},
      {"the same with a requirement", {Run, {kPassing}, true, Used::Unknown}, "unknown 3"},
      {"a required NPU was not used", {Run, {kPassing}, true, Used::No}, "unknown 3"},
      {"a required NPU was used", {Run, {kPassing}, true, Used::Yes}, "pass 0"},
      {"a sound board is no self-test", {Selftest, {kPassing}}, "unknown 3"},
      {"an inference proves a requirement", {Selftest, {kNeededButUnknown, kRan}, true}, "pass 0"},
      {"a placement with a note",
       {Model, {{.status = Status::Fail, .measured = true}}, false, {}, Severity::Info},
       "pass 0"},
      {"one model has no placement", {Model, {kPassing, kUnplaced}}, "unknown 3"}};
  for (const auto& [what, asked, expected] : rows) EXPECT_EQ(verdictAndStatus(asked), expected) << what;
}

}  // namespace
}  // namespace npu_doctor
