#pragma once

#include "npu_doctor/diagnosis/report.h"

namespace npu_doctor {

/// Sets the verdicts of a report and of its accelerators, from its findings and its checks. Without an error or a
/// warning, the verdict is a pass only if the evidence that the report's question needs was seen.
void settleVerdicts(Report& report);

}  // namespace npu_doctor
