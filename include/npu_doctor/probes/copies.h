#pragma once

#include "npu_doctor/probes/outcome.h"
#include "npu_doctor/system/system.h"

namespace npu_doctor {

/// The first of these copies of a missing file that no check would reject. It is empty if there is none.
/// The copies before it are added to the fact `unfit`, and the evidence tells why they would not help.
std::string firstFittingCopy(const System& system, const Strings& copies, Outcome& outcome);

}  // namespace npu_doctor
