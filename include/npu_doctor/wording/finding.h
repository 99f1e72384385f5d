#pragma once

#include "npu_doctor/checks/inspection.h"
#include "npu_doctor/engine/cause.h"

namespace npu_doctor {

/// Puts a cause into words for the system at hand. `inspections` are those that the cause's view was made from.
Finding describe(const RuleSet& ruleSet, const Question& question, const Observations& observed,
                 std::deque<Inspection>& inspections, const Cause& cause);

/// The finding of a rule with `raised_with` that is about the report as a whole, and not about a system.
Finding describeRaised(const RuleSet& ruleSet, const std::string& id, const Facts& facts);

}  // namespace npu_doctor
