#pragma once

#include "npu_doctor/planning/outlook.h"

namespace npu_doctor {

struct PlanOptions {
  /// Changes were applied after the last boot, so a reboot may be all that the board lacks.
  bool rebootIsPending = false;
  bool includesNotes = false;  ///< Rule tests also prove the actions of findings that are only notes.
};

struct Forecast {
  Plan plan;
  std::vector<Finding> foreseen = {};  ///< The faults that show only once others are fixed.
  std::vector<Finding> fixable = {};   ///< Those that the plan's changes end.
};

/// Tries each fix on a view of the target in memory, and diagnoses again until nothing new appears. `present` is the
/// report on the subject as it is.
Forecast makePlan(const Subject& subject, const Report& present, const Diagnose& diagnose,
                  const PlanOptions& options = {});

/// Adds the foreseen faults to a report, and marks what is fixable if the target can be changed.
void addForecast(const Forecast& forecast, const Subject& subject, Report& report);

}  // namespace npu_doctor
