#pragma once

#include "npu_doctor/checks/log_hits.h"
#include "npu_doctor/diagnosis/report.h"
#include "npu_doctor/rules/rule_set.h"
#include "npu_doctor/trace/trace.h"

namespace npu_doctor {

/// Adds, after the hits of a command's output, those of its arguments and of what it was seen to do.
void addTraceHits(const RuleSet& ruleSet, const CommandRecord& command, const Strings& arguments, ScannedLog& log);

/// From the table `places`.
FilesToWatch filesToWatch(const RuleSet& ruleSet);

}  // namespace npu_doctor
