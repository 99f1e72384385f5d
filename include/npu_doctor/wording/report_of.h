#pragma once

#include "npu_doctor/engine/cause.h"
#include "npu_doctor/observe/observe.h"

namespace npu_doctor {

/// Puts the causes, the checks and what was not checked into a report. It has no verdict yet.
Report reportOf(const RuleSet& ruleSet, const Question& question, const Observations& observations, Observed& observed,
                const std::vector<Cause>& causes);

}  // namespace npu_doctor
