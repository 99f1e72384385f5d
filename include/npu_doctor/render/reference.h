#pragma once

#include "npu_doctor/diagnosis/reference.h"

namespace npu_doctor {

/// One rule in full.
std::string renderRule(const RuleDescription& rule);
/// One line for each rule.
std::string renderRuleList(const std::vector<RuleDescription>& rules);

// The generated pages of the manual.
std::string renderRuleReference(const std::vector<RuleDescription>& rules);
std::string renderProbeReference(const std::vector<Declaration>& probes);
std::string renderTableReference(const std::vector<Declaration>& tables, const Declaration& facts);

std::string renderCodes(const std::vector<CodeDescription>& codes);

std::string renderStacks(const KnownStacks& known);
/// The generated page on what `model` covers.
std::string renderOperatorCoverage(const KnownStacks& known);

}  // namespace npu_doctor
