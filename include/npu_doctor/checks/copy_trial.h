#pragma once

#include "npu_doctor/checks/inspection.h"
#include "npu_doctor/system/system.h"

namespace npu_doctor {

/// Judges a copy of a library by running the checks again, as if its folder came first on the search path. No rule has
/// to say which release a copy must have, because the checks that compare releases already do.
/// The arguments must outlive the result.
CopyJudge copyJudgeFor(const RuleSet& ruleSet, const Inspection& inspection);

}  // namespace npu_doctor
