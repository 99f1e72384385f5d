#pragma once

#include "npu_doctor/engine/cause.h"

namespace npu_doctor {

/// Adds a row for each judged result to the report, and lists what those results could not show.
void addCheckRows(const View& view, const std::vector<Cause>& causes, Report& report);

}  // namespace npu_doctor
