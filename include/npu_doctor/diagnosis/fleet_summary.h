#pragma once

#include "npu_doctor/base/text.h"
#include "npu_doctor/diagnosis/terms.h"

namespace npu_doctor {

/// What `summary` reports.
struct FleetSummary {
  struct Shared {
    std::string what;
    std::string value;
    size_t passingToo;  ///< How many passing boards have the same.
  };
  struct Group {
    std::string rule;  ///< Empty for those without a verdict.
    std::string subject;
    std::optional<Severity> severity;  ///< Likewise.
    std::string title;
    Strings reports = {};
    Strings labels = {};              ///< One for each report. It is empty where that has none.
    std::vector<Shared> shared = {};  ///< What all of them have, and few passing boards.
  };
  struct Board {
    std::string report;
    std::string label;
    std::string time;
    Verdict verdict = Verdict::Unknown;
  };
  struct Unreadable {
    std::string report;
    std::string why;
  };

  size_t total = 0;
  size_t passing = 0;
  std::vector<Group> groups;  ///< By each board's first finding, so no board is in two. The largest comes first.
  std::vector<Group> faults;  ///< Each error and warning, with every board that has it. The errors come first.
  std::vector<Board> boards;
  std::vector<Unreadable> unreadable;

  [[nodiscard]] int exitStatus() const {
    if (std::ranges::count(faults, Severity::Error, &Group::severity) > 0) return 1;
    return unreadable.empty() && std::ranges::count(groups, "", &Group::rule) == 0 ? 0 : 3;
  }
};

}  // namespace npu_doctor
