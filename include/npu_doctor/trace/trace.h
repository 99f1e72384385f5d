#pragma once

#include <chrono>
#include <deque>

#include "npu_doctor/diagnosis/report.h"
#include "npu_doctor/system/access/account.h"
#include "npu_doctor/trace/tracee.h"
#include "npu_doctor/trace/work_counter.h"

namespace npu_doctor {

using TraceClock = std::chrono::steady_clock;

/// Shell patterns for the names of the files whose opening is worth recording, and the calls that are counted.
struct FilesToWatch {
  Strings libraries;
  Strings models;
  Strings artifacts;  ///< Parts of a model that is a whole folder.
  std::vector<SubmissionRule> submissions = {};
};

struct RefusedOpen {
  std::string path;
  int error = 0;
};

/// One program's time in one process, with all its threads.
struct TracedProgram {
  std::string path;  ///< Before links are followed, so that a virtual environment shows.
  Strings argv;
  std::string workingFolder;
  std::optional<Account> account;
  Strings libraries;                 ///< Shared objects and DSP files that it opened.
  Strings neverFound;                ///< The names of those that it looked for in vain.
  std::vector<RefusedOpen> devices;  ///< That it never got open.
  Strings models;
  bool openedDevice = false;
  bool failed = false;
  std::optional<CrashSite> crash;
  std::vector<FailedCall> failedCalls = {};  ///< On an NPU's device, since it last gave work.
  size_t callsSinceFailure = 0;              ///< Those on that device that succeeded afterwards.
  bool lacksItsPrivileges = false;           ///< It is setuid or setgid, and tracing has kept that from working.
};

struct Trace {
  bool traced = false;
  std::optional<int> waitStatus;  ///< Empty while the command has not ended.
  std::deque<TracedProgram> programs;
  std::vector<CountedWork> work;  ///< One for each submission rule.
  std::optional<TraceClock::time_point> lastWork;
  Strings usedDevices;
  bool partlyUnseen = false;  ///< A program of another word size ran.
};

}  // namespace npu_doctor
