#pragma once

#include "npu_doctor/checks/subject.h"
#include "npu_doctor/diagnosis/comparison.h"
#include "npu_doctor/diagnosis/report.h"
#include "npu_doctor/rules/rule_set.h"

namespace npu_doctor {

/// What differs between a system that works and one that does not. The kernel and the BSP come first, and then the most
/// likely cause. Throws InputError.
Comparison compare(const RuleSet& ruleSet, Subject good, Subject bad);

/// Diagnoses a system with two further observations: how it differs from a reference that works, which may be null, and
/// how a container's libraries differ from its host's. Throws InputError.
Report diagnoseAndCompare(const RuleSet& ruleSet, Subject subject, const Subject* reference);

}  // namespace npu_doctor
