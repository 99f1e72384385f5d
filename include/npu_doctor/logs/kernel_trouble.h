#pragma once

#include <string>
#include <vector>

#include "npu_doctor/logs/error_records.h"

namespace npu_doctor {

/// A line of the kernel's log.
struct KernelLine {
  LogLine line;
  std::string words;  ///< The message, without the time and the names of the driver and the device.
};

/// The latest thing that went wrong with one of an accelerator's devices.
struct KernelTrouble {
  enum class Kind { ProbeFailed, Deferred, StartFailed, Crashed, TimedOut, Oops };

  size_t driver = 0;  ///< The index of its `KernelDriver`.
  Kind kind = Kind::ProbeFailed;
  std::string device = {};             ///< Empty if no line names it.
  std::string function = {};           ///< For an oops: the driver's innermost function, if the log has the trace.
  std::vector<KernelLine> lines = {};  ///< A few, in order: the driver's reasons, the failure and its repeats.
  size_t reasons = 0;                  ///< So many of those lines come before the failure.
  bool repeated = false;               ///< It happened again soon after.
  bool recovered = false;              ///< A later line shows the device starting. That is then the last line.
};

/// What the kernel's lines in a log say about the accelerators.
struct KernelHistory {
  std::vector<KernelTrouble> troubles;  ///< Earliest first.
  std::vector<LogLine> linesToKeep;     ///< What an excerpt needs in order to be judged like the whole.
};

}  // namespace npu_doctor
