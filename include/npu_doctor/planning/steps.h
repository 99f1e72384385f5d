// The steps of a plan in words.
#pragma once

#include "npu_doctor/diagnosis/report.h"

namespace npu_doctor {

PlanStep automaticStep(const Finding& finding, const Finding::Fix& fix, const std::vector<Action>& actions,
                       const std::vector<FileChange>& changes, Restart then);
/// The files are right already.
PlanStep stepThatWaits(const Finding& finding, Restart restart);
PlanStep stepByHand(const Finding& finding);
/// The simulation has shown that the finding's first fix does not end it, so the user is not told to do that.
PlanStep stepAfterUselessFix(const Finding& finding);

}  // namespace npu_doctor
