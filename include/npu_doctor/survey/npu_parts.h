#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "npu_doctor/checks/inspection.h"

namespace npu_doctor {

/// What bears on the NPUs of some systems: whatever their checks look at, and what the survey table names.
struct NpuParts {
  Strings selectors;  ///< Of device-tree nodes.
  Strings arguments;  ///< Shell patterns for words of the kernel's command line.
  Strings bootVariables;
  Strings options;
  Strings modules;
  Strings firmware;
  Strings nodes;
  Strings variables;
  Strings libraries;  ///< Names and shell patterns.
  Strings files;
};

NpuParts npuPartsOf(const RuleSet& ruleSet, const std::vector<Inspection*>& systems);

/// A column of the table `survey`, from all its rows.
Strings surveyed(const RuleSet& ruleSet, const std::string& column);

/// The results that a system's checks of one probe have had, observations included.
std::vector<const Result*> resultsOfProbe(Inspection& detected, std::string_view probes);

}  // namespace npu_doctor
