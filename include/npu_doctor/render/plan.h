#pragma once

#include "npu_doctor/diagnosis/report.h"

namespace npu_doctor {

/// For a report that has a plan, or the result of an undo.
std::string renderPlan(const Report& report, bool colour);

}  // namespace npu_doctor
