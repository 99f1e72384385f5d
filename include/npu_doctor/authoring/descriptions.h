#pragma once

#include <vector>

#include "npu_doctor/diagnosis/reference.h"
#include "npu_doctor/rules/items.h"
#include "npu_doctor/rules/rule_set.h"

namespace npu_doctor {

RuleDescription describeRule(const RuleSet& ruleSet, const Rule& rule);
/// By pack and id.
std::vector<RuleDescription> describeRules(const RuleSet& ruleSet);
std::vector<Declaration> describeProbes();
std::vector<Declaration> describeKnownTables();
Declaration describeKnownFacts();

/// What a number or a name means, in every family that has it.
std::vector<CodeDescription> describeCode(const RuleSet& ruleSet, const std::string& word);

KnownStacks describeStacks(const RuleSet& ruleSet);

}  // namespace npu_doctor
