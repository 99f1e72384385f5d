#pragma once

#include "npu_doctor/diagnosis/placement.h"
#include "npu_doctor/placement/place.h"

namespace npu_doctor {

/// What a placement means for the user, from the worst to the best.
enum class Fit { CompiledForOther, NothingOnNpu, WorkOnCpu, Cut, RunsBadly, NotKnown, CpuAtEnds, AllOnNpu };

Fit assess(const Placement& placement);

/// The partitions that would be left if the operators with this reason, and those that they strand, were on the NPU.
size_t partitionsWithout(const Placement& placement, size_t reason);

/// For each operator, whether it has run by the end of the NPU's first partition. All are false if there is none.
std::vector<bool> upToFirstPartition(const Placement& placement);

/// Whether the model is cut, and nearly all its work is done by the end of the first partition.
bool isWorthSplitting(const PreparedModel& model, const Placement& placement);

/// Whether fewer cuts or clearly more work on the NPU make one placement worth a change of release.
bool isBetter(const Placement& one, const Placement& other);

/// The order of a comparison of stacks: by the work on the NPU, then by the cuts, then by the operators there.
bool suitsBetter(const Placement& one, const Placement& other);

}  // namespace npu_doctor
