#pragma once

#include <sys/signalfd.h>

#include <csignal>
#include <optional>

#include "npu_doctor/base/descriptor.h"

namespace npu_doctor {

/// Processes that a traced command leaves behind need their tracer for as long as they live, but the caller's shell
/// must not wait for them. So this forks. The child does all the work, and the parent only stands in for it: it tells
/// the child of each signal, stops when the command stops, and exits when it is given a status.
///
/// From here on both block every signal that can be blocked, so that none of them takes the tracer away.
class StandIn {
 public:
  /// Returns only in the child. Throws InputError.
  StandIn();

  /// In a new process, undoes what this did to the signals.
  void restoreSignals() const;
  [[nodiscard]] bool wasIgnored(int signal) const { return sigismember(&ignored_, signal) == 1; }

  // These descriptors become readable when this process, or the parent, has got a signal.
  [[nodiscard]] int ownSignals() const { return ownSignals_.get(); }
  [[nodiscard]] int signalsOfParent() const { return toParent_.get(); }
  /// Empty if the parent is gone.
  [[nodiscard]] static std::optional<signalfd_siginfo> readSignal(int descriptor);

  [[nodiscard]] pid_t parent() const { return parent_; }
  /// The parent stops or goes on, as the command has done with this signal.
  void followJobControl(int signal) const;
  /// The parent exits with this status, and the child goes on.
  void dismiss(int status);

 private:
  pid_t parent_;
  sigset_t originalMask_{};
  sigset_t ignored_{};
  Descriptor ownSignals_;
  Descriptor toParent_;
};

}  // namespace npu_doctor
