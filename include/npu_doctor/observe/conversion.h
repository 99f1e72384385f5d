#pragma once

#include <vector>

#include "npu_doctor/checks/check_runner.h"
#include "npu_doctor/checks/hit.h"
#include "npu_doctor/rules/rule_set.h"

namespace npu_doctor {

/// Reads what converters said in a log, and adds the hits of the signatures for those events, each in its place among
/// the others. `hits` are those that `checks` refers to. docs/converters.md describes the events.
void addConversionHits(const RuleSet& ruleSet, CheckRunner& checks, std::vector<Hit>& hits);

/// Whether a line is part of what a converter said about an operator, or of its error.
bool isLineOfConverter(const std::vector<Hit>& hits, const LogLine& line);

}  // namespace npu_doctor
