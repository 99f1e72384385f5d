// Comparing what two reports say.
#pragma once

#include "npu_doctor/diagnosis/comparison.h"
#include "npu_doctor/diagnosis/saved_report.h"

namespace npu_doctor {

inline const std::string kSubjectOfBsp = "BSP or distribution";

/// The releases first, then the placements, the checks and the findings.
Comparison compareReports(const SavedReport& good, const SavedReport& bad);

/// A difference for each model that is placed otherwise. A model that only one side has goes into `notCompared`.
Comparison comparePlacements(const std::vector<PlacementTotals>& good, const std::vector<PlacementTotals>& bad);

}  // namespace npu_doctor
