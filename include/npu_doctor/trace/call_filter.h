#pragma once

#include <vector>

#include "npu_doctor/trace/submission.h"

namespace npu_doctor {

/// The number of openat2, which older C libraries do not name.
inline constexpr uint32_t kOpenAt2 = 437;

/// Makes the kernel stop this process and its descendants only at the calls that the tracer wants to see: opens, calls
/// that may be on an NPU's device and, if `atOutput` is set, writes to stdout and stderr. False if it cannot.
bool stopOnlyAtCallsThatMatter(const std::vector<SubmissionRule>& rules, bool atOutput);

}  // namespace npu_doctor
