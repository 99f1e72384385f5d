#pragma once

#include <sys/types.h>

#include <atomic>

#include "npu_doctor/base/descriptor.h"

namespace npu_doctor {

/// A shell makes its command the leader of a process group, so it stays in the foreground when it calls setpgid, as
/// timeout(1) does. Under npu-doctor that call moves it to the background, and this gives it the terminal back.
class Foreground {
 public:
  /// `leader` is the process that the shell started.
  explicit Foreground(pid_t leader);

  /// Hands the terminal over if the command has a group of its own while npu-doctor's is in the foreground, and tells
  /// whether it did.
  bool follow(pid_t command);
  void takeBack(pid_t command) const;
  [[nodiscard]] bool wasHandedOver() const { return wasHandedOver_; }

 private:
  Descriptor terminal_;
  std::atomic<bool> wasHandedOver_ = false;
};

}  // namespace npu_doctor
