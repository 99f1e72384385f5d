#pragma once

#include "npu_doctor/base/text.h"

namespace npu_doctor {

/// What can be seen of one driver's use from outside a process.
struct DriverSigns {
  std::string device;           ///< A shell pattern for its nodes.
  std::string interrupts;       ///< An expression for its lines in /proc/interrupts; may be empty.
  std::string sharedWith = {};  ///< An expression for those lines that another processor raises too; may be empty.
};

struct WatchedUse {
  bool held = false;                   ///< The process had the device open or mapped.
  std::optional<uint64_t> interrupts;  ///< How many came; empty if no line is the driver's.
  Strings otherHolders;
  bool sawAllProcesses = true;
  bool sharesInterrupts = false;  ///< A line of the driver's was left out, because it is another processor's too.
};

/// The sum over all processors of the lines of /proc/interrupts that match the first expression, and not the second.
std::optional<uint64_t> countInterrupts(std::string_view table, const std::string& expression,
                                        const std::string& except = "");

/// Looks at a process of this machine for a while, only by reading /proc.
std::vector<WatchedUse> watchProcess(const std::string& pid, const std::vector<DriverSigns>& drivers, double seconds);

}  // namespace npu_doctor
