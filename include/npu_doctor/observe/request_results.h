#pragma once

#include "npu_doctor/checks/inspection.h"

namespace npu_doctor {

// Each of these has a result only where the system is not what the question takes it to be.

/// For the probe `given-soc`.
std::vector<Result> contradictedSoc(const Soc* given, const Soc* found);

/// For the probe `requirement`.
std::vector<Result> unmetRequirements(const Accelerators& accelerators);

}  // namespace npu_doctor
