#include <fmt/format.h>

#include <set>

#include "npu_doctor/render/markup.h"
#include "npu_doctor/render/placement.h"

namespace npu_doctor {
namespace {

constexpr size_t kMostBoxes = 80, kMostSingleOperators = 40;
constexpr size_t kBoxWidth = 220, kBoxHeight = 44, kStepDown = 64, kLaneWidth = 12, kRoomForReasons = 620;

struct Box {
  Processor on = Processor::Npu;
  std::map<std::string, size_t> types = {};
  size_t count = 0;
  size_t first = 0;
  std::set<size_t> feeders = {};
  std::set<int32_t> reasons = {};
};

/// In the order in which they run, so a box comes after its feeders.
std::vector<Box> boxesOf(const Placement& placement) {
  const std::vector<ModelOperator>& graph = *placement.graph;
  const bool singly = placement.count(Processor::Cpu) <= kMostSingleOperators;
  const auto keyOf = [&](size_t at) {
    const PlacedOperator& placed = placement.operators[at];
    return std::pair(placed.part, singly && placed.on == Processor::Cpu ? at + 1 : 0);
  };
  std::map<std::pair<int32_t, size_t>, size_t> numbers;
  for (size_t at = 0; at < graph.size(); ++at) {
    if (!placement.operators[at].folded) numbers[keyOf(at)] = 0;
  }
  size_t next = 0;
  for (auto& [key, number] : numbers) number = std::min(next++, kMostBoxes - 1);
  std::vector<Box> boxes(std::min(next, kMostBoxes));
  for (size_t at = 0; at < graph.size(); ++at) {
    if (placement.operators[at].folded) continue;
    const size_t number = numbers[keyOf(at)];
    Box& box = boxes[number];
    if (box.count++ == 0) box = {.on = placement.operators[at].on, .count = 1, .first = at};
    if (box.on != placement.operators[at].on) box.on = Processor::Unknown;
    ++box.types[graph[at].type];
    if (placement.operators[at].reason != PlacedOperator::kNone) box.reasons.insert(placement.operators[at].reason);
    for (const uint32_t feeder : graph[at].feeders) {
      if (!placement.operators[feeder].folded && numbers[keyOf(feeder)] < number)
        box.feeders.insert(numbers[keyOf(feeder)]);
    }
  }
  return boxes;
}

size_t topOf(size_t box) { return box * kStepDown + 2; }

/// Lines for the room beside a box. What does not fit is in the box's tooltip.
Strings linesBeside(const std::string& text) {
  constexpr size_t kLineLength = 64, kMostLines = 3;
  Strings wrapped;
  for (const std::string& word : split(text)) {
    if (wrapped.empty() || wrapped.back().size() + word.size() >= kLineLength) {
      wrapped.push_back(word);
    } else {
      wrapped.back() += " " + word;
    }
  }
  if (wrapped.size() > kMostLines) {
    wrapped.resize(kMostLines);
    wrapped.back() += " ...";
  }
  return wrapped;
}

std::string reasonsOf(const Placement& placement, const Box& box) {
  Strings reasons;
  for (const int32_t index : box.reasons) {
    const PlacementReason& reason = placement.reasons[index];
    reasons.push_back(box.count == 1 ? reason.why : fmt::format("{}: {}", reason.type, reason.why));
  }
  return join(reasons, "; ");
}

std::string drawBox(const Placement& placement, const Box& box, size_t left, size_t top) {
  constexpr size_t kLineHeight = 16, kGap = 12, kMiddleLine = 27, kLongestLabel = 25;
  Strings types;
  for (const auto& [type, count] : box.types) types.push_back(fmt::format("{} {}", count, type));
  const std::string why = reasonsOf(placement, box);
  const Strings beside = linesBeside(why);
  std::string notes;
  for (size_t at = 0; at < beside.size(); ++at) {
    notes +=
        fmt::format(R"(<text x="{}" y="{}" text-anchor="start">{}</text>)", kBoxWidth + kGap,
                    kMiddleLine + at * kLineHeight - (beside.size() - 1) * kLineHeight / 2, escapeMarkup(beside[at]));
  }
  return fmt::format(
      R"svg(<g class="{}" transform="translate({} {})"><title>{}</title><rect width="{}" height="{}" rx="8"/>)svg"
      R"(<text class="mark" x="110" y="18">{}</text><text x="110" y="36">{}</text>{}</g>)",
      nameOf(box.on), left, top, escapeMarkup(listInProse(types, 20) + (why.empty() ? "" : ": " + why)), kBoxWidth,
      kBoxHeight, box.on == Processor::Unknown ? "NPU or CPU" : upper(nameOf(box.on)),
      escapeMarkup(box.count == 1 ? shortened(fmt::format("{}: {}", box.first, box.types.begin()->first), kLongestLabel)
                                  : counted(box.count, "operator")),
      notes);
}

/// For each box, the lane in which its edges pass other boxes, counted from one. Two boxes share a lane only where
/// their edges do not overlap.
std::vector<size_t> lanesOf(const std::vector<Box>& boxes) {
  std::vector<size_t> lastFed(boxes.size());
  for (size_t at = 0; at < boxes.size(); ++at) {
    for (const size_t feeder : boxes[at].feeders) lastFed[feeder] = at;
  }
  std::vector<size_t> lanes(boxes.size());
  std::vector<size_t> busyUntil;
  for (size_t at = 0; at < boxes.size(); ++at) {
    if (lastFed[at] <= at + 1) continue;
    const size_t lane = std::ranges::find_if(busyUntil, [&](size_t end) { return end <= at; }) - busyUntil.begin();
    if (lane == busyUntil.size()) busyUntil.push_back(0);
    busyUntil[lane] = lastFed[at];
    lanes[at] = lane + 1;
  }
  return lanes;
}

/// An edge to the next box goes straight down. Any other leaves low on the left side, and arrives high on that side.
std::string drawEdge(size_t from, size_t to, size_t left, size_t lane) {
  constexpr size_t kFromCorner = 12;
  if (to == from + 1)
    return fmt::format(R"(<path d="M{0} {1}L{0} {2}"/>)", left + kBoxWidth / 2, topOf(from) + kBoxHeight, topOf(to));
  return fmt::format(R"(<path d="M{0} {2}L{1} {2}L{1} {3}L{0} {3}"/>)", left, left - lane * kLaneWidth,
                     topOf(from) + kBoxHeight - kFromCorner, topOf(to) + kFromCorner);
}

}  // namespace

// The boxes stand in one column, with the edges on its left and the reasons on its right, so that none can meet.
std::string drawPlacement(const Placement& placement) {
  const std::vector<Box> boxes = boxesOf(placement);
  const std::vector<size_t> lanes = lanesOf(boxes);
  const size_t left = (lanes.empty() ? 0 : std::ranges::max(lanes)) * kLaneWidth + 2;
  std::string edges;
  std::string shapes;
  for (size_t at = 0; at < boxes.size(); ++at) {
    for (const size_t feeder : boxes[at].feeders) edges += drawEdge(feeder, at, left, lanes[feeder]);
    shapes += drawBox(placement, boxes[at], left, topOf(at));
  }
  return fmt::format(
             R"(<div class="chain"><svg viewBox="0 0 {} {}" role="img" aria-label="The graph">{}{}</svg></div>)",
             left + kBoxWidth + kRoomForReasons, boxes.size() * kStepDown, edges, shapes) +
         "\n";
}

}  // namespace npu_doctor
