#include "npu_doctor/placement/assess.h"

#include <array>
#include <tuple>

#include "npu_doctor/diagnosis/partitions.h"
#include "npu_doctor/placement/work.h"

namespace npu_doctor {
namespace {

/// An NPU is at least ten times as fast as the CPU beside it, so a tenth of the work there doubles the time.
constexpr double kMuchWork = 0.1;

/// Where the shares are not known, any operator that is not light may have most of the work.
bool mayHaveMuchWork(const Placement& placement, Processor on) {
  if (placement.workOnCpu || !placement.predicted) return false;
  return std::ranges::any_of(placement.reasons, [&](const PlacementReason& reason) {
    return reason.on == on && !isLightOperator(reason.type);
  });
}

}  // namespace

Fit assess(const Placement& placement) {
  const auto count = [&](Processor on) {
    return std::ranges::count_if(placement.operators,
                                 [&](const PlacedOperator& placed) { return placed.on == on && !placed.folded; });
  };
  const auto [npu, cpu, unknown] = std::array{count(Processor::Npu), count(Processor::Cpu), count(Processor::Unknown)};
  if (!placement.compiledFor.empty()) return Fit::CompiledForOther;
  if (placement.partitions == 0 && (cpu > 0 || !placement.predicted)) return Fit::NothingOnNpu;
  // A compiled model's one operator may be the whole backbone, so counting says nothing there.
  if (placement.workOnCpu ? *placement.workOnCpu > kMuchWork : placement.predicted && cpu > npu + unknown)
    return Fit::WorkOnCpu;
  // Cuts say little about a model most of whose work may not reach the NPU at all.
  if (placement.workOnNpu && *placement.workOnNpu < 0.5) return Fit::NotKnown;
  if (std::ranges::any_of(placement.operators, &PlacedOperator::between)) return Fit::Cut;
  double badly = 0;
  for (const PlacementReason& reason : placement.reasons) badly += reason.on == Processor::Npu ? reason.work : 0;
  if (badly > kMuchWork) return Fit::RunsBadly;
  if (mayHaveMuchWork(placement, Processor::Cpu)) return Fit::WorkOnCpu;
  if (mayHaveMuchWork(placement, Processor::Unknown)) return Fit::NotKnown;
  if (!placement.workOnNpu && npu <= unknown) return Fit::NotKnown;
  return cpu > 0 ? Fit::CpuAtEnds : Fit::AllOnNpu;
}

size_t partitionsWithout(const Placement& placement, size_t reason) {
  const std::vector<ModelOperator>& graph = *placement.graph;
  std::vector<Side> sides;
  sides.reserve(graph.size());
  for (const PlacedOperator& placed : placement.operators) {
    const bool stays = placed.on == Processor::Cpu && !placed.stranded && placed.reason != static_cast<int32_t>(reason);
    sides.push_back(placed.folded ? Side::Neither : stays ? Side::Cpu : Side::Npu);
  }
  return cutIntoParts(graph, sides).partitions();
}

std::vector<bool> upToFirstPartition(const Placement& placement) {
  int32_t first = INT32_MAX;
  for (const PlacedOperator& placed : placement.operators) {
    if (!placed.folded && placed.on != Processor::Cpu) first = std::min(first, placed.part);
  }
  std::vector<bool> isEarly(placement.operators.size());
  for (size_t at = 0; at < isEarly.size() && first != INT32_MAX; ++at) {
    isEarly[at] = placement.operators[at].part <= first &&
                  std::ranges::all_of((*placement.graph)[at].feeders, [&](uint32_t feeder) { return isEarly[feeder]; });
  }
  return isEarly;
}

bool isWorthSplitting(const PreparedModel& model, const Placement& placement) {
  if (model.work.empty() || std::ranges::none_of(placement.operators, &PlacedOperator::between)) return false;
  const std::vector<bool> isEarly = upToFirstPartition(placement);
  double later = 0;
  for (size_t at = 0; at < isEarly.size(); ++at) later += isEarly[at] ? 0 : model.work[at];
  return later < kMuchWork / 10;
}

bool isBetter(const Placement& one, const Placement& other) {
  const double gain = one.workOnNpu.value_or(0) - other.workOnNpu.value_or(0);
  return one.partitions > 0 &&
         (gain > kMuchWork || other.partitions == 0 || (gain > -kMuchWork / 10 && one.partitions < other.partitions));
}

bool suitsBetter(const Placement& one, const Placement& other) {
  const auto merit = [](const Placement& placement) {
    return std::tuple(placement.partitions > 0, std::lround(placement.workOnNpu.value_or(0) / kMuchWork),
                      SIZE_MAX - placement.partitions, placement.count(Processor::Npu));
  };
  return merit(one) > merit(other);
}

}  // namespace npu_doctor
