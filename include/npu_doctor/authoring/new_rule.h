#pragma once

#include "npu_doctor/checks/log_hits.h"
#include "npu_doctor/rules/rule_set.h"

namespace npu_doctor {

/// A pack file with a signature, a rule and a test for the first error of a log, for a person to fill in.
/// Throws InputError if the log has no such line.
std::string draftRule(const RuleSet& ruleSet, const ScannedLog& log, const std::string& id);

}  // namespace npu_doctor
