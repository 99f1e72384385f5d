#pragma once

#include "npu_doctor/checks/inspection.h"
#include "npu_doctor/engine/cause.h"

namespace npu_doctor {

/// Puts a cause into words for the system at hand. `inspections` are those that the cause's view was made from.
Finding describe(const RuleSet& ruleSet, const Question& question, const Observations& observed,
                 std::deque<Inspection>& inspections, const Cause& cause);

}  // namespace npu_doctor
