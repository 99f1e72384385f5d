#pragma once

#include "npu_doctor/trace/child.h"
#include "npu_doctor/trace/output_relay.h"

namespace npu_doctor {

/// While this lives, the signals that end a program wait until they are taken. One that is ignored stays so.
class HeldInterrupts {
 public:
  HeldInterrupts();
  HeldInterrupts(const HeldInterrupts&) = delete;
  HeldInterrupts& operator=(const HeldInterrupts&) = delete;
  ~HeldInterrupts();

  /// True if one was waiting.
  [[nodiscard]] bool take() const;
  void letThroughInChild() const;

 private:
  sigset_t held_{};
  sigset_t originalMask_{};
};

struct OwnProgramOptions {
  Account account;                                ///< To run as, in place of the caller.
  std::function<void(double)> whileWaiting = {};  ///< It is called now and then with the seconds so far.
};

/// Runs a program of npu-doctor's own, such as the runner of a self-test. Its output goes only to `onLines`. It is
/// killed at the time limit and at Ctrl-C, and nothing of it stays, unless it is stuck in the kernel. Throws
/// InputError.
Execution runOwnProgram(const Launch& launch, const OwnProgramOptions& options, const OnLines& onLines);

}  // namespace npu_doctor
