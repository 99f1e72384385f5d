#pragma once

#include <deque>

#include "npu_doctor/trace/child.h"
#include "npu_doctor/trace/foreground.h"
#include "npu_doctor/trace/output_relay.h"
#include "npu_doctor/trace/signal_policy.h"
#include "npu_doctor/trace/stand_in.h"

namespace npu_doctor {

/// Runs the user's command so that it behaves as it does alone. It keeps stdin, and its output passes through live.
///
/// A traced command writes to a terminal directly, and the tracer reads what it writes. So its keys, its window and its
/// job control are the terminal's own. Any other output goes through a relay.
class Supervisor {
 public:
  struct Options {
    bool trace = true;
    bool stdoutToStderr = false;
  };

  /// `onLines` gets the command's output. The arguments must outlive this. Throws InputError.
  Supervisor(const Launch& launch, Options options, StandIn& standIn, OnLines onLines);

  /// Returns when the command has ended, cannot be ended, or has nobody left who waits for it.
  Execution run();

  /// Whether the report has nobody to go to, as after `| head`.
  [[nodiscard]] bool callerIsGone() const;
  /// Whether the command's last line on npu-doctor's stdout has no end.
  [[nodiscard]] bool endsMidLine() const { return terminalIsMidLine_ || relays_.front().isMidLine(); }

  /// Keeps the processes that are left working, passes signals on to them, and returns when the last has ended.
  void serveTheRest();

 private:
  using Time = TraceClock::time_point;

  Child start(bool trace);
  void takeOutput(std::string_view lines);
  /// Waits a moment for output, signals and ended processes, and deals with them. True if there was output.
  bool step(int milliseconds);
  void receiveSignal(int descriptor);
  void handleSignal(const IncomingSignal& signal);
  void noteStop(StoppedBy why);
  void force();
  void watchTheClock();
  void passOnLastOutput();
  void onJobControl(pid_t command, int signal);
  [[nodiscard]] bool isOver();

  const Launch& launch_;
  StandIn& standIn_;
  Foreground foreground_;
  std::mutex outputMutex_;
  OnLines onLines_;
  LineBuffer terminalLines_;
  bool terminalIsMidLine_ = false;
  std::deque<OutputRelay> relays_;  ///< For stdout and for stderr, or one for both.
  Execution execution_;
  Child child_;

  std::deque<IncomingSignal> inbox_;
  bool standInIsGone_ = false;
  std::optional<KernelWait> lastWait_;
  const Time started_ = TraceClock::now();
  Time lastLook_ = started_;
  std::optional<Time> stopped_;
  std::optional<Time> firstTermination_;
  std::optional<Time> lastSuspension_;  ///< When Ctrl-Z was last pressed.
  std::optional<Time> timedOut_;
  std::optional<Time> forced_;
  std::optional<Time> ended_;
};

}  // namespace npu_doctor
