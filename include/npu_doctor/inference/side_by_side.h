// A build on an NPU can take a minute, so many pieces of a model share one graph.
#pragma once

#include <span>

#include "npu_doctor/inference/workbench.h"

namespace npu_doctor {

struct GroupLimits {
  double bytes = 0;  ///< Of the inputs and outputs of one graph.
  std::optional<double> seconds = {};
  /// The sets are known to be on the NPU in the real graph, so a graph of which it takes nothing was refused.
  bool expectsDelegation = false;
};

/// The bytes of inputs and outputs for one graph. Several copies of them exist while it runs.
double bytesForOneGroup(double bytesOfAllTensors, std::optional<double> availableMemory);

/// What became of one set of units.
enum class SetOutcome { NotTried, Ran, LeftToCpu, Refused, NoReference, NotNumbers };

/// `cpu` holds the section's inputs and outputs, and `npu` its outputs in their order.
using OnSetResult =
    std::function<void(size_t set, const Section& section, const TensorValues& cpu, std::span<const TensorValue> npu)>;

/// Runs the sets on the NPU, each on the CPU's own inputs, in as few graphs as the limits and the driver allow.
std::vector<SetOutcome> runSideBySide(Workbench& bench, const std::vector<UnitSet>& sets, const GroupLimits& limits,
                                      const OnSetResult& onResult);

}  // namespace npu_doctor
