#pragma once

#include <map>

#include "npu_doctor/base/text.h"
#include "npu_doctor/diagnosis/fleet_summary.h"
#include "npu_doctor/diagnosis/saved_report.h"

namespace npu_doctor {

/// Many reports, grouped by their faults. It keeps their names, and little else of each.
class Fleet {
 public:
  void add(const std::string& name, const SavedReport& report);
  void addUnreadable(const std::string& name, const std::string& why) { unreadable_.push_back({name, why}); }

  [[nodiscard]] FleetSummary summary() const;

 private:
  using Features = std::map<std::string, std::string>;
  struct Tally {
    FleetSummary::Group group;
    Features common;  ///< What every board of the group has.
  };
  using Tallies = std::map<std::pair<std::string, std::string>, Tally>;  ///< By rule and subject.

  /// Counts the board that was added last.
  void countIn(Tallies& tallies, const FleetSummary::Group& fault, const Features& features);
  [[nodiscard]] std::vector<FleetSummary::Shared> unlikePassingBoards(const Features& common) const;
  [[nodiscard]] std::vector<FleetSummary::Group> largestFirst(const Tallies& tallies) const;

  Tallies byFirstFinding_;
  Tallies byFault_;
  std::map<std::string, std::map<std::string, size_t>> ofPassing_;  ///< How many have each value of each feature.
  size_t passing_ = 0;
  std::vector<FleetSummary::Board> boards_;
  std::vector<FleetSummary::Unreadable> unreadable_;
};

/// A text that is the same for two reports if they have the same label, verdict and faults.
std::string digestOfOutcome(const SavedReport& report);

}  // namespace npu_doctor
