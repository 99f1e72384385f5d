#include "npu_doctor/wording/check_rows.h"

#include <fmt/format.h>

#include "npu_doctor/wording/model_names.h"
#include "npu_doctor/wording/not_checked.h"

namespace npu_doctor {
namespace {

/// Whether an explanation counts by itself, because what it explains could not be judged.
bool standsIn(const Observation& result) {
  return result.check().standsIn && std::ranges::none_of(result.explains, &Observation::passed) &&
         std::ranges::none_of(result.explains, &Observation::failed);
}

ReportedCheck rowOf(const Observation& result, const std::vector<Cause>& causes) {
  const Check& check = result.check();
  const Outcome& outcome = result.outcome();
  ReportedCheck row{result.result->id(), check.title, result.accelerator, check.stage, outcome.status, outcome.detail};
  row.measured = check.isMeasured();
  row.model = modelOfResult(result);
  bool follows = false;
  for (const Cause& cause : causes) {
    if (contains(cause.failures, &result)) row.severity = cause.severity;
    // A signature may have named the fault that the kernel's log shows, which makes it no less the driver's.
    if (check.stage == Stage::Driver && cause.failures.empty() && row.measured && contains(cause.following, &result))
      row.severity = cause.severity;
    follows = follows || contains(cause.following, &result);
  }
  // A pack may turn the note on a pass into a fault, and then the row must not say that all is well.
  if (row.severity > Severity::Info) row.status = Status::Fail;
  if (row.measured && result.failed() && !row.severity && !follows) row.severity = Severity::Info;

  // An explanation that nothing asks for is neither a fault nor a gap.
  const bool isAskedFor =
      result.failed() ? row.severity || follows : std::ranges::any_of(result.explains, &Observation::failed);
  const bool isIdle = check.role == Check::Role::Explanation && !standsIn(result) && !isAskedFor;
  if (isIdle && !result.passed()) row.status = Status::Skip;

  row.neededByRequirement =
      !row.measured && !result.unused && (check.role == Check::Role::Requirement || standsIn(result));
  row.isNoModel = check.id == kModelCheck && row.status == Status::Unknown && !outcome.facts.has("format") &&
                  result.result->readErrors.empty();
  return row;
}

}  // namespace

void addCheckRows(const View& view, const std::vector<Cause>& causes, Report& report) {
  const bool hasSeveralModels =
      std::ranges::any_of(view.results, [&](const Observation& one) { return one.inspection != view.inspection; });
  for (const Observation& result : view.results) {
    if (!result.judged) continue;
    ReportedCheck& row = report.checks.emplace_back(rowOf(result, causes));
    if (hasSeveralModels && !result.model.empty() && !row.measured)
      row.id += fmt::format("[{}]", baseName(result.model));
    const ReadErrors& readErrors = result.result->readErrors;
    if (const std::optional<NotChecked>& gap = result.result->measured.gap) {
      addNotChecked(report, gap->what.front(), gap->why, gap->how);
      if (row.status == Status::Unknown) row.whyUnknown = gap->why;
    } else if (row.status == Status::Unknown && !row.measured) {
      addNotChecked(report, row.title, row.detail, result.outcome().how, row.stage);
    } else if (row.status == Status::Pass && !readErrors.empty()) {
      addNotChecked(report, "Part of: " + row.title, readErrors.front().why, readErrors.front().how, row.stage);
    }
  }
}

}  // namespace npu_doctor
