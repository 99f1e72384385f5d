#pragma once

#include <sys/types.h>

#include <optional>
#include <vector>

#include "npu_doctor/diagnosis/report.h"

namespace npu_doctor {

// What /proc and a file's mode tell about the processes of a command.

/// All living processes below this one. As a subreaper, it stays the ancestor of all that a command starts.
std::vector<pid_t> descendants();

void signalDescendants(int signal);

/// Where a thread sleeps. It is empty if the thread does not sleep.
std::optional<KernelWait> waitOf(pid_t thread);

/// The first thread of any descendant that sleeps uninterruptibly.
std::optional<KernelWait> uninterruptibleDescendant();

/// Whether starting this file would change the user or group, or give capabilities.
bool gainsPrivileges(const std::string& program);

/// Whether a process blocks a signal or waits in sigwait. A tracer is not told of a signal that is taken in that way.
bool takesSignalUnseen(pid_t process, int signal);

}  // namespace npu_doctor
