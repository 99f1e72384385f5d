#pragma once

#include <sys/types.h>

#include "npu_doctor/base/text.h"
#include "npu_doctor/trace/submission.h"

namespace npu_doctor {

// What can be read of a thread that ptrace has stopped.

/// A system call on a device that one of the submission rules names.
struct DeviceCall {
  std::string device;
  std::string name;  ///< Such as "ioctl 0x7530".
  int descriptor = -1;
  std::optional<size_t> submission = {};  ///< The rule by which it gives the driver work.
};

/// A stop at a system call.
struct CallStop {
  bool entering = false;
  // These are known on entering.
  std::string openedPath = {};  ///< The absolute path, for a call that opens a file.
  bool forWriting = false;
  std::optional<DeviceCall> onDevice = {};
  std::string output = {};  ///< What it writes to the terminal.
  // These are known on leaving.
  int64_t result = 0;
  int error = 0;
};

/// A stop by the seccomp filter is always on entering. Writes to stdout and stderr are read if they lead to `terminal`.
CallStop readCallStop(pid_t thread, bool byFilter, const std::vector<SubmissionRule>& rules,
                      std::optional<dev_t> terminal);

/// False for a process of another word size, whose calls are not seen.
bool canReadCalls(pid_t thread);

struct CrashSite {
  int signal = 0;
  uint64_t address = 0;
  std::string file;        ///< That the instruction is in.
  std::string calledFrom;  ///< If that is a C or C++ runtime: the nearest other file with an address on the stack.
};

CrashSite readCrashSite(pid_t thread, int signal);

}  // namespace npu_doctor
