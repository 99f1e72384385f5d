#pragma once

#include "npu_doctor/checks/inspection.h"
#include "npu_doctor/diagnosis/report.h"

namespace npu_doctor {

/// The least that a container must be given, by what the active accelerators' checks ask for.
ContainerNeeds containerNeeds(const RuleSet& ruleSet, Inspection& board);

}  // namespace npu_doctor
