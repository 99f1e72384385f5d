#pragma once

#include "npu_doctor/trace/child.h"
#include "npu_doctor/trace/output_relay.h"

namespace npu_doctor {

struct OwnProgramOptions {
  Account account;                                ///< To run as, in place of the caller.
  std::function<void(double)> whileWaiting = {};  ///< It is called now and then with the seconds so far.
};

/// Runs a program of npu-doctor's own, such as the runner of a self-test. Its output goes only to `onLines`. It is
/// killed at the time limit and at Ctrl-C, and nothing of it stays, unless it is stuck in the kernel. Throws
/// InputError.
Execution runOwnProgram(const Launch& launch, const OwnProgramOptions& options, const OnLines& onLines);

}  // namespace npu_doctor
