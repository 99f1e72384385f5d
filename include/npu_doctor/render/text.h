#pragma once

#include "npu_doctor/diagnosis/comparison.h"
#include "npu_doctor/diagnosis/dependencies.h"
#include "npu_doctor/diagnosis/fleet_summary.h"
#include "npu_doctor/diagnosis/report.h"

namespace npu_doctor {

/// The chain at a glance, then each finding in full.
std::string renderText(const Report& report, bool colour);

/// The first cause, and the title of each other finding. It has at most 30 rows, or 45 for several faults or models.
/// Its last lines say what it leaves out.
std::string renderScreen(const Report& report, bool colour);

/// At most 23 lines.
std::string renderBrief(const Report& report, bool colour);
std::string renderContainerNeeds(const ContainerNeeds& needs);
std::string renderFinding(const Finding& finding);

std::string renderText(const Comparison& comparison);
std::string renderText(const Dependencies& dependencies);
/// Unless it is `full`, at most 24 lines.
std::string renderText(const FleetSummary& fleet, bool full = false);

}  // namespace npu_doctor
