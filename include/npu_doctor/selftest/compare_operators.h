// The two comparisons that every self-test of a plain model makes.
#pragma once

#include "npu_doctor/inference/chains.h"
#include "npu_doctor/selftest/dissection.h"

namespace npu_doctor {

/// Gives each operator that the NPU took the CPU's own inputs, and concludes from their results. It returns the units
/// that were compared.
UnitSet compareOperators(Dissection& dissection, const RunnerResults& realGraph);

/// Compares the real graph's outputs. If the model makes choices, it gives the worst of the stretches between them. It
/// is empty if nothing could be compared.
std::optional<ChainDeviation> compareRealGraph(Dissection& dissection, const RunnerResults& realGraph);

/// Concludes from that difference, which is an error only for a short chain.
void judgeRealGraph(Dissection& dissection, const ChainDeviation& whole);

/// Makes these chains the faults of a self-test whose operators are right one by one.
void blameChains(Dissection& dissection, const std::vector<ChainDeviation>& chains);

/// What one unit does wrong, if anything. The arguments are those of OnSetResult.
std::optional<FoundFault> faultOfUnit(const Units& units, size_t unit, const TensorValues& cpu,
                                      std::span<const TensorValue> npu);

}  // namespace npu_doctor
