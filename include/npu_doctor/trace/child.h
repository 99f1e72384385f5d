#pragma once

#include <csignal>
#include <memory>

#include "npu_doctor/base/descriptor.h"
#include "npu_doctor/trace/tracer.h"

namespace npu_doctor {

/// A program to start.
struct Launch {
  std::string program;  ///< Its path.
  Strings argv;
  Variables environment;
  FilesToWatch watched;
  double timeLimit = 0;  ///< In seconds. Zero means that there is none.
};

inline const std::string kTracingIsNotAllowed = "tracing is not allowed here";

/// How a program's run went.
struct Execution {
  Trace trace;
  std::string whyUntraced;
  StoppedBy stoppedBy = StoppedBy::Nothing;
  bool forced = false;
  bool workedUntilStopped = false;
  std::optional<KernelWait> wait;
  size_t leftRunning = 0;
};

/// Throws InputError, with the words for errno.
[[noreturn]] void cannotStartProcess();

/// A child process, and the thread that traces it. That thread lives until the last traced process has ended.
class Child {
 public:
  /// `prepare` runs in the new process, just before its program. It is told whether the process is traced, and gives an
  /// errno if the program must not start. Throws InputError.
  Child(const Launch& launch, bool trace, Tracer::Hooks hooks, const std::function<int(bool traced)>& prepare);

  [[nodiscard]] pid_t pid() const { return pid_; }
  [[nodiscard]] bool isTraced() const { return isTraced_; }
  [[nodiscard]] Tracer& tracer() const { return *tracer_; }
  /// It becomes readable when a process has ended, until acknowledge() is called.
  [[nodiscard]] int endEvents() const { return ends_->get(); }
  void acknowledge() const;

  /// The call on an NPU's device that has been waiting suspiciously long, if there is one.
  [[nodiscard]] std::optional<KernelWait> longWait() const;

 private:
  std::shared_ptr<Descriptor> ends_;
  std::shared_ptr<Tracer> tracer_;
  pid_t pid_ = 0;
  bool isTraced_ = false;
};

}  // namespace npu_doctor
