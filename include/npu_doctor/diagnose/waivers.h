#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "npu_doctor/diagnosis/report.h"
#include "npu_doctor/rules/rule_set.h"

namespace npu_doctor {

struct Waiver {
  std::string origin;  ///< FILE:LINE
  std::string rule;
  std::string subject;  ///< A shell pattern.
  std::string reason;
  std::string expires;  ///< The last day on which it holds, as YYYY-MM-DD; may be empty.
  std::optional<uint64_t> mostPartitions = {};
  std::optional<double> leastWorkOnNpu = {};  ///< In percent.
};

/// Throws InputError.
std::vector<Waiver> parseWaivers(const std::string& file, std::string_view text);

/// Marks the findings that are waived, and adds a note on each waiver that has expired, matches none, or
/// accepts less than there is.
void applyWaivers(const RuleSet& ruleSet, const std::vector<Waiver>& waivers, const std::string& today, Report& report);

}  // namespace npu_doctor
