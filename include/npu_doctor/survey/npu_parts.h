#pragma once

#include <map>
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
  Strings applications;  ///< The programs and models that any of the systems is asked about.
};

NpuParts npuPartsOf(const RuleSet& ruleSet, const std::vector<Inspection*>& systems);

/// A column of the table `survey`, from all its rows.
Strings surveyed(const RuleSet& ruleSet, const std::string& column);

/// The results that a system's checks of one probe have had, observations included.
std::vector<const Result*> resultsOfProbe(Inspection& detected, std::string_view probes);

/// The versions that a system's checks have read from its files, by the path of each file with its links followed.
std::map<std::string, std::string> versionsOfFiles(Inspection& detected);

}  // namespace npu_doctor
