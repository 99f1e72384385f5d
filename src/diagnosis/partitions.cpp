#include "npu_doctor/diagnosis/partitions.h"

#include <fmt/format.h>

#include <map>

namespace npu_doctor {
namespace {

/// The first turn of a further graph that starts on this side. No partition holds operators of two graphs, and the
/// sides go on alternating, so a part on the CPU may be empty or shared.
int32_t openNextGraph(Parts& parts, Side side) {
  if (parts.onNpu.empty()) return 0;
  if (parts.onNpu.back()) parts.onNpu.push_back(false);
  return static_cast<int32_t>(parts.onNpu.size()) - (side == Side::Cpu ? 1 : 0);
}

}  // namespace

Parts cutIntoParts(const std::vector<ModelOperator>& graph, const std::vector<Side>& sides) {
  // An operator runs in the first turn of its side that is not before any feeder's. Turns alternate, and the first
  // is that of the file's first operator.
  const auto first = std::ranges::find_if(sides, [](Side side) { return side != Side::Neither; });
  std::vector<int32_t> turns(graph.size(), 0);
  Parts parts{std::vector<int32_t>(graph.size(), PlacedOperator::kNone), {}};
  uint32_t current = 0;
  int32_t firstTurn = 0;
  for (size_t at = 0; at < graph.size(); ++at) {
    if (sides[at] != Side::Neither && graph[at].graph != current) {
      current = graph[at].graph;
      firstTurn = openNextGraph(parts, sides[at]);
    }
    turns[at] = firstTurn;
    for (const uint32_t feeder : graph[at].feeders) turns[at] = std::max(turns[at], turns[feeder]);
    if (sides[at] == Side::Neither) continue;
    if ((turns[at] % 2 == 0) != (sides[at] == *first)) ++turns[at];
    parts.ofOperator[at] = turns[at];
    if (static_cast<size_t>(turns[at]) == parts.onNpu.size()) parts.onNpu.push_back(sides[at] == Side::Npu);
  }
  return parts;
}

std::vector<bool> liesBetween(const std::vector<ModelOperator>& graph, const std::vector<Side>& sides) {
  std::vector<bool> afterNpu(graph.size());
  std::vector<bool> beforeNpu(graph.size());
  for (size_t at = 0; at < graph.size(); ++at)
    afterNpu[at] = std::ranges::any_of(graph[at].feeders,
                                       [&](uint32_t feeder) { return afterNpu[feeder] || sides[feeder] == Side::Npu; });
  std::vector<bool> between(graph.size());
  for (size_t at = graph.size(); at-- > 0;) {
    for (const uint32_t feeder : graph[at].feeders)
      beforeNpu[feeder] = beforeNpu[feeder] || beforeNpu[at] || sides[at] == Side::Npu;
    between[at] = sides[at] == Side::Cpu && afterNpu[at] && beforeNpu[at];
  }
  return between;
}

std::string PartitionCount::range() const {
  return least == most ? std::to_string(most) : fmt::format("{} to {}", least, most);
}

PartitionCount countPartitions(const Placement& placement) {
  const size_t withUnknown = placement.partitions;
  if (!placement.predicted || placement.count(Processor::Unknown) == 0) return {withUnknown, withUnknown, withUnknown};
  std::vector<Side> sides;
  sides.reserve(placement.operators.size());
  for (const PlacedOperator& placed : placement.operators) {
    const Side side = placed.on == Processor::Npu ? Side::Npu : Side::Cpu;
    sides.push_back(placed.folded ? Side::Neither : side);
  }
  const size_t without = cutIntoParts(*placement.graph, sides).partitions();
  return {without == 0 ? 0 : withUnknown, std::min(withUnknown, without), std::max(withUnknown, without)};
}

std::string npuShareInWords(const Placement& placement) {
  std::string words =
      fmt::format("{} of {}", placement.count(Processor::Npu), counted(placement.operators.size(), "operator"));
  if (placement.workOnNpu) words += fmt::format(", {} of the work", percentage(*placement.workOnNpu));
  const PartitionCount count = countPartitions(placement);
  if (count.least == count.most) return fmt::format("{}, in {}", words, counted(count.most, "partition"));
  if (count.least == 0) return words + ", unless it takes the unknown ones";
  return fmt::format("{}, in {} partitions", words, count.range());
}

std::vector<int32_t> partitionOfEach(const Placement& placement) {
  const auto isInOne = [](const PlacedOperator& placed) { return !placed.folded && placed.on != Processor::Cpu; };
  std::vector<int32_t> partitions(placement.operators.size(), PlacedOperator::kNone);
  if (countPartitions(placement).stated == 0) return partitions;
  std::map<int32_t, int32_t> ofPart;
  for (const PlacedOperator& placed : placement.operators) {
    if (isInOne(placed)) ofPart[placed.part] = 0;
  }
  int32_t next = 0;
  for (auto& [part, partition] : ofPart) partition = next++;
  // A compiler may make several partitions of operators that follow one another. Each is then one operator.
  const bool isOneEach = !placement.predicted && placement.partitions == placement.count(Processor::Npu);
  next = 0;
  for (size_t at = 0; at < partitions.size(); ++at) {
    if (isInOne(placement.operators[at])) partitions[at] = isOneEach ? next++ : ofPart[placement.operators[at].part];
  }
  return partitions;
}

}  // namespace npu_doctor
