#pragma once

#include "npu_doctor/base/read.h"
#include "npu_doctor/diagnosis/report.h"
#include "npu_doctor/diagnosis/terms.h"

namespace npu_doctor {

struct Difference {
  std::optional<Area> area;  ///< Empty for a check that fares worse.
  std::string subject;
  std::optional<std::string> good;  ///< Empty where it is absent.
  std::optional<std::string> bad;
  Strings names = {};       ///< By which a finding would refer to it. Without any, its area alone links it to one.
  bool background = false;  ///< It differs between any two releases of a distribution, and is rarely why.
  std::string rule = {};    ///< Of a finding that speaks of it.
};

/// A part that one of the two systems does not show.
struct NotCompared {
  std::string what;
  bool inGood = false;
  Unknown gap;

  /// With the two systems called by these words.
  [[nodiscard]] NotChecked described(const std::string& good, const std::string& bad) const {
    return {{what}, (inGood ? good : bad) + ", " + gap.why, gap.how};
  }
};

/// A finding that two reports both have, but with another severity, title or waiver.
struct ChangedFinding {
  Finding good;
  Finding bad;
};

/// What `diff` reports.
struct Comparison {
  std::vector<Difference> differences;
  std::vector<Finding> findings;  ///< The errors and warnings that only BAD has.
  std::vector<NotCompared> notCompared;
  bool isOfReports = false;        ///< Only a comparison of two saved reports has the next two lists.
  std::vector<Finding> gone = {};  ///< The errors and warnings that only GOOD has.
  std::vector<ChangedFinding> changed = {};

  [[nodiscard]] bool foundAny() const {
    return !differences.empty() || !findings.empty() || !gone.empty() || !changed.empty();
  }

  /// As diff(1)'s, and 3 if nothing was found but a part could not be compared.
  [[nodiscard]] int exitStatus() const {
    if (foundAny()) return 1;
    return notCompared.empty() ? 0 : 3;
  }
};

}  // namespace npu_doctor
