// Operators that are right alone can be wrong together, since a compiler fuses them.
#pragma once

#include "npu_doctor/inference/side_by_side.h"

namespace npu_doctor {

/// Longer chains amplify rounding so much that a difference in them proves nothing.
inline constexpr size_t kLongestChain = 4;

/// How far the outputs of connected units are from the CPU's.
struct ChainDeviation {
  UnitSet units;
  std::map<int32_t, Deviation> ofOutput = {};
  /// For the worst output, the difference as a multiple of the change that rounding causes on the CPU.
  double ratio = 0;

  [[nodiscard]] double greatestSteps() const;
  /// Whether a short chain is certainly computed wrongly.
  [[nodiscard]] bool isWrong() const;
  /// Whether the difference is more than correct backends give on a whole model.
  [[nodiscard]] bool isLarge() const;
  [[nodiscard]] std::string inWords() const;
};

/// `npu` has a value for each of the section's outputs. The ratio is left to weighByRounding.
ChainDeviation differenceOfChain(const ModelGraph& graph, const UnitSet& units, const Section& section,
                                 const TensorValues& cpu, std::span<const TensorValue> npu);

/// Sets each ratio, from runs on the CPU with inputs that are moved by up to one step.
void weighByRounding(Workbench& bench, std::vector<ChainDeviation>& chains, double bytesOfGroup);

/// Runs the sets side by side. A set that could not be run on the NPU has no entry.
std::vector<ChainDeviation> compareChains(Workbench& bench, const std::vector<UnitSet>& sets,
                                          const GroupLimits& limits);

/// Connected sets of `length` units among `allowed`, each of which ends in one unit and has no choice. All pairs are
/// listed, and of longer chains the first few for each unit.
std::vector<UnitSet> chainsOfLength(const Units& units, UnitSet allowed, size_t length);

}  // namespace npu_doctor
