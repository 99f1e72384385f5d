#include "npu_doctor/fleet/fleet.h"

#include <algorithm>
#include <set>

namespace npu_doctor {

namespace {

using Group = FleetSummary::Group;
using Shared = FleetSummary::Shared;

/// What a board is, and what its passing checks saw, which is where the versions are.
std::map<std::string, std::string> featuresOf(const SavedReport& report) {
  std::map<std::string, std::string> features;
  const auto add = [&](const char* name, const std::string& value) {
    if (!value.empty()) features[name] = value;
  };
  add("board", report.board);
  add("soc", report.soc);
  add("kernel", report.kernel);
  add("distribution", report.distribution);
  add("container", report.container ? "true" : "false");
  add("user", report.user);
  for (const ReportedCheck& check : report.checks) {
    if (check.status == Status::Pass) features[check.id] = check.detail;
  }
  return features;
}

/// The errors and warnings that are not waived, each once, in the report's order.
std::vector<Group> faultsOf(const SavedReport& report) {
  std::vector<Group> faults;
  std::set<std::pair<std::string, std::string>> seen;
  for (const Finding& finding : report.findings) {
    if (finding.severity == Severity::Info || finding.isWaived()) continue;
    if (seen.emplace(finding.rule, finding.subject).second)
      faults.push_back({finding.rule, finding.subject, finding.severity, finding.title});
  }
  return faults;
}

}  // namespace

std::string digestOfOutcome(const SavedReport& report) {
  Strings parts = {report.label, nameOf(report.verdict)};
  for (const Group& fault : faultsOf(report)) append(parts, {fault.rule, fault.subject});
  return join(parts, "\n");
}

void Fleet::add(const std::string& name, const SavedReport& report) {
  boards_.push_back({name, report.label, report.time, report.verdict});
  const Features features = featuresOf(report);
  const std::vector<Group> faults = faultsOf(report);
  if (faults.empty() && report.verdict == Verdict::Pass) {
    ++passing_;
    for (const auto& feature : features) ++ofPassing_[feature.first][feature.second];
    return;
  }
  countIn(byFirstFinding_, faults.empty() ? Group{"", "", std::nullopt, "No verdict"} : faults.front(), features);
  for (const Group& fault : faults) countIn(byFault_, fault, features);
}

void Fleet::countIn(Tallies& tallies, const Group& fault, const Features& features) {
  auto found = tallies.find({fault.rule, fault.subject});
  if (found == tallies.end())
    found = tallies.emplace(std::pair(fault.rule, fault.subject), Tally{fault, features}).first;
  Tally& tally = found->second;
  // The same fault may be a warning on one board and an error on another.
  tally.group.severity = std::max(tally.group.severity, fault.severity);
  tally.group.reports.push_back(boards_.back().report);
  tally.group.labels.push_back(boards_.back().label);
  std::erase_if(tally.common, [&](const auto& feature) {
    const auto own = features.find(feature.first);
    return own == features.end() || own->second != feature.second;
  });
}

std::vector<Shared> Fleet::unlikePassingBoards(const Features& common) const {
  std::vector<Shared> shared;
  for (const auto& [what, value] : common) {
    const auto passing = ofPassing_.find(what);
    if (passing == ofPassing_.end()) {
      // With no passing board to tell them apart, the checks would only be noise.
      if (!contains(what, '.') && value != "false") shared.push_back({what, value, 0});
      continue;
    }
    size_t comparable = 0;
    for (const auto& [theirs, count] : passing->second) comparable += count;
    const size_t passingToo = passing->second.contains(value) ? passing->second.at(value) : 0;
    if (2 * passingToo <= comparable) shared.push_back({what, value, passingToo});
  }
  std::ranges::stable_sort(shared, {},
                           [](const Shared& one) { return std::pair(one.passingToo, contains(one.what, '.')); });
  return shared;
}

std::vector<Group> Fleet::largestFirst(const Tallies& tallies) const {
  std::vector<Group> groups;
  for (const auto& [key, tally] : tallies) groups.emplace_back(tally.group).shared = unlikePassingBoards(tally.common);
  std::ranges::stable_sort(groups, std::greater(), [](const Group& group) { return group.reports.size(); });
  return groups;
}

FleetSummary Fleet::summary() const {
  FleetSummary summary{.total = boards_.size() + unreadable_.size(),
                       .passing = passing_,
                       .groups = largestFirst(byFirstFinding_),
                       .boards = boards_,
                       .unreadable = unreadable_};
  const std::vector<Group> faults = largestFirst(byFault_);
  for (const Severity severity : {Severity::Error, Severity::Warning}) {
    for (const Group& fault : faults) {
      if (fault.severity == severity) summary.faults.push_back(fault);
    }
  }
  return summary;
}

}  // namespace npu_doctor
