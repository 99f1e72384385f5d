#pragma once

#include <functional>
#include <map>
#include <mutex>

#include "npu_doctor/trace/trace.h"

namespace npu_doctor {

/// A call on an NPU's device that has not returned yet.
struct OpenCall {
  pid_t thread = 0;
  DeviceCall call;
  TraceClock::time_point since;
};

/// False where tracing is not allowed. The child must not have started its program yet. If the tracer is ever killed,
/// the kernel kills all that it traces, because their filtered calls would fail from then on.
bool attachTo(pid_t child);

/// Follows a child and its descendants. One thread calls follow(), and any other may call the rest meanwhile.
class Tracer {
 public:
  /// These are called on the following thread.
  struct Hooks {
    std::function<void()> onEnd;  ///< The child has ended, or the last of its descendants has.
    std::function<void(pid_t child, int signal)> onJobControl =
        {};  ///< The child was stopped by this signal, or got SIGCONT.
    std::function<void(std::string_view)> onOutput = {};
    std::optional<dev_t> terminal = {};  ///< What is written to it through stdout and stderr goes to `onOutput`.
  };

  Tracer(FilesToWatch watched, Hooks hooks);

  /// The child must be this thread's own. It sets `filtered` if it has a seccomp filter. This returns only when the
  /// last traced process has ended.
  void follow(pid_t child, bool attached, const volatile bool& filtered);

  [[nodiscard]] bool childHasEnded() const;
  [[nodiscard]] bool allHaveEnded() const;
  [[nodiscard]] std::vector<OpenCall> openCalls() const;
  /// Whether the child has got this signal from another process since then. It is empty if that cannot be seen.
  std::optional<bool> takeSignal(int signal, TraceClock::time_point since);
  /// What was seen until now. Nothing is recorded afterwards, but the processes are kept working.
  Trace finishRecording();

 private:
  struct Thread {
    TracedProgram* program = nullptr;
    pid_t process = 0;
    CallStop call;
    TraceClock::time_point callStarted;
    std::optional<CrashSite> lastFault;
    bool leads = false;
    bool waitsForParent = false;
  };

  void onStatus(pid_t id, int status);
  void onEnd(pid_t id, int status);
  void onStop(pid_t id, int status);
  void onExec(pid_t id, Thread& thread);
  void onNewThread(pid_t parent, bool isProcess);
  void onSignal(pid_t id, Thread& thread, int signal);
  void onCall(pid_t id, Thread& thread, bool byFilter);
  void recordOpen(const Thread& thread, const CallStop& end);
  void recordDeviceCall(const Thread& thread, const DeviceCall& call, int error);
  void resume(pid_t id, const Thread& thread, int signal) const;
  [[nodiscard]] bool isNpuDevice(const std::string& path) const;
  [[nodiscard]] bool matters(const CallStop& call) const;

  const FilesToWatch watched_;
  const Hooks hooks_;
  mutable std::mutex mutex_;
  pid_t child_ = 0;
  const volatile bool* filtered_ = nullptr;
  bool recording_ = true;
  bool allHaveEnded_ = false;
  Trace trace_;
  WorkCounter counter_;
  std::map<pid_t, Thread> threads_;
  std::map<int, TraceClock::time_point> signalsOfChild_;
};

}  // namespace npu_doctor
