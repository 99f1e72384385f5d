// The steps of a plan in words.
#pragma once

#include "npu_doctor/diagnosis/report.h"

namespace npu_doctor {

PlanStep automaticStep(const Finding& finding, const Finding::Fix& fix, const std::vector<Action>& actions,
                       const std::vector<FileChange>& changes, Restart then);
/// The files are right already.
PlanStep stepThatWaits(const Finding& finding, Restart restart);
/// `whyByHand` is empty for a finding without actions.
PlanStep stepByHand(const Finding& finding, const std::string& whyByHand);

}  // namespace npu_doctor
