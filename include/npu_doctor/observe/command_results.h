#pragma once

#include "npu_doctor/checks/result.h"

namespace npu_doctor {

/// How the command of `run` ended, as a result of the probe `command`.
Result endingOf(const CommandRecord& command);

/// A result of the probe `kernel-wait`, if the command hung in the kernel.
std::vector<Result> waitOfCommand(const CommandRecord& command);

/// A result of the probe `left-running`, if processes of the command outlive it.
std::vector<Result> processesLeftBy(const CommandRecord& command);

}  // namespace npu_doctor
