#pragma once

#include "npu_doctor/checks/result.h"
#include "npu_doctor/diagnosis/comparison.h"

namespace npu_doctor {

/// What differs from a working system and is not blamed by any finding, as a result of the probe `reference`.
Result resultOfReference(const Comparison& comparison);

/// A result of the probe `host-libraries`, if a container has other builds of the NPU's libraries than its host.
std::vector<Result> resultsOfHostLibraries(const std::vector<Difference>& differences);

/// The first few differences as evidence. `elsewhere` says where the other value is, as in "on the host".
std::vector<Evidence> evidenceOf(const std::vector<Difference>& differences, std::string_view elsewhere);

}  // namespace npu_doctor
