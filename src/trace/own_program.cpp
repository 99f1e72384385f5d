#include "npu_doctor/trace/own_program.h"

#include <poll.h>
#include <sys/resource.h>
#include <unistd.h>

#include <array>

#include "npu_doctor/system/access/active_step.h"
#include "npu_doctor/trace/processes.h"

namespace npu_doctor {
namespace {

/// True if there was output.
bool waitForNews(const Child& child, OutputRelay& output, const OnLines& onLines, int milliseconds) {
  std::array<pollfd, 2> watched = {{{output.reader(), POLLIN}, {child.endEvents(), POLLIN}}};
  poll(watched.data(), watched.size(), milliseconds);
  child.acknowledge();
  if (watched[0].revents != 0) output.passOn(onLines);
  return watched[0].revents != 0;
}

}  // namespace

HeldInterrupts::HeldInterrupts() {
  sigemptyset(&held_);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action {};
    if (sigaction(signal, nullptr, &action) == 0 && action.sa_handler != SIG_IGN) sigaddset(&held_, signal);
  }
  pthread_sigmask(SIG_BLOCK, &held_, &originalMask_);
}

HeldInterrupts::~HeldInterrupts() { pthread_sigmask(SIG_SETMASK, &originalMask_, nullptr); }

bool HeldInterrupts::take() const {
  const timespec noWait{};
  return sigtimedwait(&held_, nullptr, &noWait) > 0;
}

void HeldInterrupts::letThroughInChild() const { pthread_sigmask(SIG_UNBLOCK, &held_, nullptr); }

Execution runOwnProgram(const Launch& launch, const OwnProgramOptions& options, const OnLines& onLines) {
  constexpr int kTickInMilliseconds = 50;
  constexpr std::chrono::seconds kTimeToDie(5);
  const HeldInterrupts signals;
  OutputRelay output(-1);
  const Child child(launch, true, {}, [&](bool /*traced*/) {
    dup2(output.writer(), STDOUT_FILENO);
    dup2(output.writer(), STDERR_FILENO);
    signals.letThroughInChild();
    const rlimit noCore{0, 0};
    setrlimit(RLIMIT_CORE, &noCore);
    return become(options.account) ? 0 : EPERM;
  });
  output.closeWriter();

  Execution execution{.whyUntraced = child.isTraced() ? "" : kTracingIsNotAllowed};
  const TraceClock::time_point start = TraceClock::now();
  while (!child.tracer().childHasEnded() && execution.stoppedBy == StoppedBy::Nothing) {
    waitForNews(child, output, onLines, kTickInMilliseconds);
    const double seconds = std::chrono::duration<double>(TraceClock::now() - start).count();
    if (launch.timeLimit > 0 && seconds > launch.timeLimit && !child.tracer().childHasEnded())
      execution.stoppedBy = StoppedBy::Timeout;
    if (signals.take()) execution.stoppedBy = StoppedBy::Interrupt;
    if (options.whileWaiting) options.whileWaiting(seconds);
  }
  if (execution.stoppedBy != StoppedBy::Nothing) execution.wait = child.longWait();
  if (!child.isTraced() || !child.tracer().allHaveEnded()) signalDescendants(SIGKILL);
  for (const auto end = TraceClock::now() + kTimeToDie; !child.tracer().allHaveEnded() && TraceClock::now() < end;)
    waitForNews(child, output, onLines, kTickInMilliseconds);
  if (!child.tracer().allHaveEnded()) {
    execution.leftRunning = descendants().size();
    if (!execution.wait) execution.wait = uninterruptibleDescendant();
  }
  while (waitForNews(child, output, onLines, 0)) {
  }
  output.flush(onLines);
  if (signals.take()) execution.stoppedBy = StoppedBy::Interrupt;
  execution.trace = child.tracer().finishRecording();
  return execution;
}

}  // namespace npu_doctor
