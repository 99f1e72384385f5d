#pragma once

#include "npu_doctor/checks/inspection.h"
#include "npu_doctor/engine/view.h"

namespace npu_doctor {

/// The first error that a part of an NPU stack printed, that no message explains, and after which the run did not go
/// on, with the cause that its words or codes, or those of the next errors, tell.
std::optional<FirstError> firstUnknownError(const RuleSet& ruleSet, CheckRunner& checks, const ScannedLog& log,
                                            const std::vector<Message>& messages);

}  // namespace npu_doctor
