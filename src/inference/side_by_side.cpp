#include "npu_doctor/inference/side_by_side.h"

namespace npu_doctor {
namespace {

constexpr double kMegabyte = 1U << 20U;
/// Past this, a driver takes so few operators at once that trying on would last for hours.
constexpr size_t kMostRefusedBuilds = 32;
constexpr size_t kSmallestLimitOfDriver = 4;

class SideBySide {
 public:
  SideBySide(Workbench& bench, const std::vector<UnitSet>& sets, const GroupLimits& limits, const OnSetResult& onResult)
      : bench_(bench), sets_(sets), limits_(limits), onResult_(onResult), outcomes_(sets.size()) {
    for (const UnitSet& set : sets) sections_.push_back(bench.units().sectionOf(set));
  }

  std::vector<SetOutcome> run() {
    for (std::vector<size_t> group : bench_.groupsWithin(limits_.bytes, sections_)) {
      const std::optional<TensorValues> cpu = bench_.cpuValuesFor(partOf(sections_, group));
      for (const size_t set : group) {
        if (!cpu) outcomes_[set] = SetOutcome::NoReference;
        if (cpu && !bench_.hasOnlyNumbers(sections_[set], *cpu)) outcomes_[set] = SetOutcome::NotNumbers;
      }
      std::erase_if(group, [&](size_t set) { return outcomes_[set] != SetOutcome::NotTried; });
      if (!group.empty()) runOrSplit(group, *cpu);
    }
    return outcomes_;
  }

 private:
  /// True if the group ran as one graph.
  bool runOrSplit(const std::vector<size_t>& group, const TensorValues& cpu) {
    if (refusedBuilds_ >= kMostRefusedBuilds) return false;
    if (group.size() < tooMany_ && runAsOneGraph(group, cpu)) return true;
    if (group.size() == 1) {
      outcomes_[group[0]] = SetOutcome::Refused;
      return false;
    }
    const auto middle = group.begin() + static_cast<ptrdiff_t>(group.size() / 2);
    const bool firstRan = runOrSplit({group.begin(), middle}, cpu);
    const bool secondRan = runOrSplit({middle, group.end()}, cpu);
    // No operator was at fault, so it was the size. Later groups of that size need not be tried.
    if (firstRan && secondRan && group.size() > kSmallestLimitOfDriver) tooMany_ = std::min(tooMany_, group.size() - 1);
    return false;
  }

  bool runAsOneGraph(const std::vector<size_t>& group, const TensorValues& cpu) {
    const Piece piece = partOf(sections_, group);
    const PieceRun npu = bench_.run(Processor::Npu, piece, {bench_.feedFor(piece, cpu)}, limits_.seconds);
    const bool tookNothing = npu.run.results.counts.partitions == 0U;
    if (!npu.run.finished() || (tookNothing && limits_.expectsDelegation)) {
      ++refusedBuilds_;
      return false;
    }
    std::span<const TensorValue> outputs = npu.run.results.outputs[0];
    size_t firstNode = 0;
    for (const size_t set : group) {
      const Section& section = sections_[set];
      const bool ran = isOnNpu(set, npu, firstNode);
      outcomes_[set] = ran ? SetOutcome::Ran : SetOutcome::LeftToCpu;
      if (ran) onResult_(set, section, cpu, outputs.first(section.outputs.size()));
      outputs = outputs.subspan(section.outputs.size());
      firstNode += section.operators.size();
    }
    return true;
  }

  [[nodiscard]] bool isOnNpu(size_t set, const PieceRun& npu, size_t firstNode) const {
    const std::vector<size_t>& operators = sections_[set].operators;
    const Strings& names = npu.written.nodeNames;
    return std::ranges::any_of(sets_[set], [&](size_t unit) {
      const auto main = std::ranges::lower_bound(operators, bench_.units()[unit].main[0]);
      const size_t node = firstNode + (main - operators.begin());
      return wasTaken(npu.run.results, node, node < names.size() ? names[node] : "");
    });
  }

  Workbench& bench_;
  const std::vector<UnitSet>& sets_;
  const GroupLimits& limits_;
  const OnSetResult& onResult_;
  Piece sections_;
  std::vector<SetOutcome> outcomes_;
  size_t refusedBuilds_ = 0;
  size_t tooMany_ = SIZE_MAX;
};

}  // namespace

double bytesForOneGroup(double bytesOfAllTensors, std::optional<double> availableMemory) {
  constexpr double kCopies = 6;
  // A tensor is once an output and once an input, so this share lets a model of middling size go in three groups.
  const double wanted = std::clamp(bytesOfAllTensors * 0.8, 60 * kMegabyte, 160 * kMegabyte);
  return availableMemory ? std::min(wanted, *availableMemory / kCopies) : wanted;
}

std::vector<SetOutcome> runSideBySide(Workbench& bench, const std::vector<UnitSet>& sets, const GroupLimits& limits,
                                      const OnSetResult& onResult) {
  return SideBySide(bench, sets, limits, onResult).run();
}

}  // namespace npu_doctor
