#pragma once

#include "npu_doctor/checks/subject.h"
#include "npu_doctor/diagnosis/report.h"
#include "npu_doctor/rules/rule_set.h"

namespace npu_doctor {

// Every command that gives a verdict takes this one path: observe, decide, put into words, and settle the verdict.

/// Throws InputError.
Report diagnose(const RuleSet& ruleSet, Subject subject);

/// Judges a log alone. Throws InputError.
Report diagnoseLog(const RuleSet& ruleSet, Question question, ScannedLog log);

}  // namespace npu_doctor
