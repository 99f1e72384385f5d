#pragma once

#include "npu_doctor/diagnosis/placement.h"

namespace npu_doctor {

struct Parts {
  std::vector<int32_t> ofOperator;  ///< Its place among the parts, in the order in which they run.
  std::vector<bool> onNpu;          ///< For each part.

  [[nodiscard]] size_t partitions() const { return std::ranges::count(onNpu, true); }
};

enum class Side : uint8_t { Npu, Cpu, Neither };

/// Cuts a graph as TFLite and ONNX Runtime do: a part takes every operator of its side whose inputs are ready, whatever
/// the order in the file, and then the other side has its turn. A feeder must come before what it feeds.
Parts cutIntoParts(const std::vector<ModelOperator>& graph, const std::vector<Side>& sides);

/// For each operator, whether it is on the CPU with the NPU's both before and after it.
std::vector<bool> liesBetween(const std::vector<ModelOperator>& graph, const std::vector<Side>& sides);

struct PartitionCount {
  size_t stated = 0;  ///< With the unknown operators on the NPU, or zero if no operator is known to be there.
  size_t least = 0;
  size_t most = 0;

  /// "2", or "1 to 5".
  [[nodiscard]] std::string range() const;
};

/// The range is spanned by the two cases that all unknown operators are on the NPU, and that none is.
PartitionCount countPartitions(const Placement& placement);

/// "3 of 9 operators, 80% of the work, in 1 to 2 partitions".
std::string npuShareInWords(const Placement& placement);

/// For each operator, the number of its partition, from zero. It is kNone for one on the CPU, or folded.
std::vector<int32_t> partitionOfEach(const Placement& placement);

}  // namespace npu_doctor
