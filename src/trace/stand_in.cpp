#include "npu_doctor/trace/stand_in.h"

#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>

#include "npu_doctor/trace/child.h"

namespace npu_doctor {
namespace {

/// The caller's shell waits for this process, so it must stop in the same way as the command has.
/// It gives the time at which the process went on.
TraceClock::time_point stopWith(int signal) {
  sigset_t only;
  sigemptyset(&only);
  sigaddset(&only, signal);
  raise(signal);
  sigprocmask(SIG_UNBLOCK, &only, nullptr);
  const TraceClock::time_point resumed = TraceClock::now();
  sigprocmask(SIG_BLOCK, &only, nullptr);
  return resumed;
}

/// What the child tells its stand-in. A signal would not do, since it merges with the same one from the terminal.
struct Order {
  enum class Kind { Stop, Exit };

  Kind kind = Kind::Exit;
  int number = 0;  ///< The signal to stop with, or the exit status.
  TraceClock::time_point time = TraceClock::now();
};

void tellOfSignal(pid_t child, int toChild, int signals) {
  const std::optional<signalfd_siginfo> info = StandIn::readSignal(signals);
  if (info && static_cast<pid_t>(info->ssi_pid) != child)
    send(toChild, &*info, sizeof *info, MSG_NOSIGNAL | MSG_DONTWAIT);
}

[[noreturn]] void standInFor(pid_t child, int toChild, int signals) {
  std::array<pollfd, 2> watched = {{{toChild, POLLIN}, {signals, POLLIN}}};
  int lastSignal = 0;
  TraceClock::time_point resumed;
  while (true) {
    poll(watched.data(), watched.size(), -1);
    if (watched[1].revents != 0) tellOfSignal(child, toChild, signals);
    if (watched[0].revents == 0) continue;
    Order order;
    if (read(toChild, &order, sizeof order) != sizeof order) break;
    if (order.kind == Order::Kind::Exit) _exit(order.number);
    // Until it is blocked again, the terminal's next signal stops this process by itself, and its order comes too late.
    const bool hasStoppedForIt = order.number == lastSignal && order.time < resumed;
    if (hasStoppedForIt) continue;
    lastSignal = order.number;
    resumed = stopWith(order.number);
  }
  int status = 0;
  waitpid(child, &status, 0);
  _exit(WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status));
}

}  // namespace

StandIn::StandIn() : parent_(getpid()) {
  sigemptyset(&ignored_);
  for (int signal = 1; signal < NSIG; ++signal) {
    struct sigaction action {};
    if (sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_IGN) sigaddset(&ignored_, signal);
  }
  // While SIGCHLD is ignored, no child's exit status can be had.
  std::signal(SIGCHLD, SIG_DFL);
  sigset_t all;
  sigfillset(&all);
  sigprocmask(SIG_BLOCK, &all, &originalMask_);
  // These two tell of npu-doctor's own children and writes, and are not the command's business.
  sigdelset(&all, SIGCHLD);
  sigdelset(&all, SIGPIPE);
  std::array<int, 2> ends{};
  const pid_t child = socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) == 0 ? fork() : -1;
  ownSignals_ = Descriptor(child < 0 ? -1 : signalfd(-1, &all, SFD_CLOEXEC | SFD_NONBLOCK));
  if (!ownSignals_) cannotStartProcess();
  close(ends[child == 0 ? 0 : 1]);
  if (child > 0) standInFor(child, ends[0], ownSignals_.get());
  toParent_ = Descriptor(ends[1]);
}

void StandIn::restoreSignals() const {
  if (wasIgnored(SIGCHLD)) std::signal(SIGCHLD, SIG_IGN);
  sigprocmask(SIG_SETMASK, &originalMask_, nullptr);
}

std::optional<signalfd_siginfo> StandIn::readSignal(int descriptor) {
  signalfd_siginfo info{};
  return read(descriptor, &info, sizeof info) == sizeof info ? std::optional(info) : std::nullopt;
}

void StandIn::followJobControl(int signal) const {
  if (getppid() != parent_) return;
  if (signal == SIGCONT || signal == SIGSTOP) {
    kill(parent_, signal);
    return;
  }
  const Order order{Order::Kind::Stop, signal};
  send(toParent_.get(), &order, sizeof order, MSG_NOSIGNAL);
}

void StandIn::dismiss(int status) {
  const Order order{Order::Kind::Exit, status};
  send(toParent_.get(), &order, sizeof order, MSG_NOSIGNAL);
}

}  // namespace npu_doctor
