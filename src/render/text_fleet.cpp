#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "npu_doctor/render/page.h"
#include "npu_doctor/render/text.h"

namespace npu_doctor {

namespace {

constexpr size_t kFleetRows = 24;

/// How much a summary tells of each fault.
struct FleetLayout {
  bool inFull;  ///< With the rule's id, and with lines that wrap.
  size_t sharedFacts;
  size_t boardsNamed;
  size_t faults = SIZE_MAX;
};

/// Each fault, and then the boards without a verdict.
std::vector<const FleetSummary::Group*> groupsToShow(const FleetSummary& fleet) {
  std::vector<const FleetSummary::Group*> groups;
  groups.reserve(fleet.faults.size() + 1);
  for (const FleetSummary::Group& fault : fleet.faults) groups.push_back(&fault);
  const auto noVerdict = std::ranges::find(fleet.groups, "", &FleetSummary::Group::rule);
  if (noVerdict != fleet.groups.end()) groups.push_back(&*noVerdict);
  return groups;
}

std::string nameOfBoard(const std::string& report, const std::string& label, bool withFile) {
  if (label.empty()) return report;
  return withFile ? fmt::format("{} ({})", label, report) : label;
}

void addFleetHead(Page& page, const FleetSummary& fleet) {
  page.prose("", fmt::format("{}: {} pass, {} do not, {} could not be read", counted(fleet.total, "report"),
                             fleet.passing, fleet.boards.size() - fleet.passing, fleet.unreadable.size()));
  std::string first;
  std::string last;
  for (const FleetSummary::Board& board : fleet.boards) {
    if (board.time.empty()) continue;
    first = first.empty() ? board.time : std::min(first, board.time);
    last = std::max(last, board.time);
  }
  if (first.empty()) return;
  page.oneLine("", first == last ? "Made at " + first : fmt::format("Made between {} and {}", first, last));
}

void addFleetGroup(Page& page, const FleetSummary::Group& group, size_t passing, const FleetLayout& layout) {
  const std::string count = fmt::format("{:>6}  ", group.reports.size());
  if (!layout.inFull) {
    page.oneLine(count, group.title);
  } else if (group.severity) {
    page.prose(count, fmt::format("{} ({}, {})", group.title, nameOf(*group.severity), group.rule));
  } else {
    page.prose(count, group.title);
  }
  // One board shares nothing.
  const size_t facts = group.reports.size() > 1 ? std::min(layout.sharedFacts, group.shared.size()) : 0;
  for (size_t at = 0; at < facts; ++at) {
    const FleetSummary::Shared& one = group.shared[at];
    const std::string also = passing == 0 ? "" : fmt::format(" ({} of {} that pass do)", one.passingToo, passing);
    page.prose(at == 0 ? "        All have  " : "                  ",
               fmt::format("{}: {}{}", one.what, one.value, also));
  }
  if (layout.boardsNamed == 0) return;
  Strings names;
  for (size_t at = 0; at < group.reports.size(); ++at)
    names.push_back(nameOfBoard(group.reports[at], group.labels[at], layout.boardsNamed == SIZE_MAX));
  if (layout.inFull) {
    page.prose("        Reports   ", listInProse(names, layout.boardsNamed));
  } else {
    page.oneLine("        Reports   ", listInProse(names, layout.boardsNamed));
  }
}

void addPassingBoards(Page& page, const FleetSummary& fleet, const FleetLayout& layout) {
  Strings names;
  for (const FleetSummary::Board& board : fleet.boards) {
    if (board.verdict == Verdict::Pass)
      names.push_back(nameOfBoard(board.report, board.label, layout.boardsNamed == SIZE_MAX));
  }
  if (names.empty()) return;
  page.blankLine();
  page.prose("Pass: ", listInProse(names, layout.boardsNamed));
}

Page fleetPage(const FleetSummary& fleet, const FleetLayout& layout) {
  Page page;
  addFleetHead(page, fleet);
  const std::vector<const FleetSummary::Group*> groups = groupsToShow(fleet);
  for (size_t at = 0; at < std::min(groups.size(), layout.faults); ++at) {
    if (layout.inFull || at == 0) page.blankLine();
    addFleetGroup(page, *groups[at], fleet.passing, layout);
  }
  std::vector<NotChecked> unreadable;
  Strings names;
  for (const FleetSummary::Unreadable& one : fleet.unreadable) {
    unreadable.push_back({{one.report}, one.why});
    names.push_back(one.report);
  }
  if (layout.inFull) {
    addPassingBoards(page, fleet, layout);
    page.gaps("Unreadable:", unreadable);
    return page;
  }
  if (!names.empty()) page.oneLine("Unreadable: ", join(names));
  page.prose("", groups.size() > layout.faults
                     ? fmt::format("--full shows {} more.", counted(groups.size() - layout.faults, "fault"))
                     : "--full shows more of each.");
  return page;
}

}  // namespace

std::string renderText(const FleetSummary& fleet, bool full) {
  if (full) return fleetPage(fleet, {true, 6, SIZE_MAX}).text();
  constexpr std::array<FleetLayout, 4> kShorterAndShorter = {
      {{true, 6, 6}, {true, 2, 6}, {false, 1, 6}, {false, 0, 6}}};
  for (const FleetLayout& layout : kShorterAndShorter) {
    const Page page = fleetPage(fleet, layout);
    if (page.rows() <= kFleetRows) return page.text();
  }
  constexpr size_t kRowsOfHeadAndEnd = 5;
  return fleetPage(fleet, {false, 0, 0, kFleetRows - kRowsOfHeadAndEnd}).text();
}

}  // namespace npu_doctor
