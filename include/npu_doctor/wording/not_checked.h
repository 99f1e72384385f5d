#pragma once

#include "npu_doctor/checks/inspection.h"

namespace npu_doctor {

/// Adds an entry to what a report lists as not checked. Entries with one reason are put together. In the last line of a
/// pass, a check is named by its stage.
void addNotChecked(Report& report, const std::string& what, const std::string& why, const std::string& how,
                   std::optional<Stage> stage = {});

/// Adds the failed reads that no check has named yet.
void addReadErrors(const ReadErrors& errors, Report& report);

/// Adds what the target cannot show, and what the question did not give.
void addWhatWasNotGiven(const Inspection& inspection, const Question& question, const Observations& observed,
                        Report& report);

}  // namespace npu_doctor
