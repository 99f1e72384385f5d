#pragma once

#include "npu_doctor/checks/inspection.h"
#include "npu_doctor/engine/view.h"

namespace npu_doctor {

/// A library often prints what failed on one line, and the reason or the code on one of the next.
inline constexpr uint64_t kLinesOfOneFailure = 3;

/// The first error that a part of an NPU stack printed, that no message explains, and after which the run did not go
/// on.
std::optional<FirstError> firstUnknownError(const RuleSet& ruleSet, CheckRunner& checks, const ScannedLog& log,
                                            const std::vector<Message>& messages);

}  // namespace npu_doctor
