#pragma once

#include <deque>

#include "npu_doctor/checks/inspection.h"
#include "npu_doctor/diagnosis/placement.h"
#include "npu_doctor/engine/view.h"

namespace npu_doctor {

/// All that was observed for one question. The views point into the inspections, and into what was given to observe().
struct Observed {
  std::deque<Inspection> inspections;  ///< One for each model and account. The first is the system's own.
  View view;
  std::optional<View> ofInvoker;  ///< Under sudo, that of the invoking account.
  std::vector<Placement> placements;
  bool comparesStacks = false;
  std::vector<NpuUse> uses;
};

/// Runs the checks, and turns every measurement into a check result. Throws InputError.
Observed observe(const RuleSet& ruleSet, const Subject& subject);

/// The same for a log alone.
Observed observeLog(const RuleSet& ruleSet, const Question& question, const Observations& observations);

}  // namespace npu_doctor
