#include "npu_doctor/trace/supervisor.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <fstream>

#include "npu_doctor/trace/processes.h"

namespace npu_doctor {
namespace {

using namespace std::chrono_literals;

/// How long a command has to shut down after the time limit.
constexpr auto kGraceAfterTimeLimit = 10s;
/// A process that is still there this long after SIGKILL is stuck in the kernel.
constexpr auto kTimeToDie = 2s;
/// Helper processes, such as Python's resource tracker, end just after their parent.
constexpr auto kTimeForHelpers = 2s;
/// A signal waits this long, so that it can be seen whether the command has got it too.
constexpr auto kSignalDelay = 30ms;
constexpr int kTickInMilliseconds = 20;

std::deque<OutputRelay> relaysFor(bool stdoutToStderr) {
  std::deque<OutputRelay> relays;
  relays.emplace_back(stdoutToStderr ? STDERR_FILENO : STDOUT_FILENO);
  // Only through one channel do the two streams keep their order.
  if (!stdoutToStderr && !leadToOnePlace(STDOUT_FILENO, STDERR_FILENO)) relays.emplace_back(STDERR_FILENO);
  return relays;
}

std::optional<dev_t> terminalAt(int descriptor) {
  struct stat info {};
  return isatty(descriptor) != 0 && fstat(descriptor, &info) == 0 ? std::optional(info.st_rdev) : std::nullopt;
}

/// The tracer cannot read the calls of such a program, and so not its output either.
bool isOf32Bits(const std::string& program) {
  std::string head(5, '\0');
  std::ifstream(program).read(head.data(), static_cast<std::streamsize>(head.size()));
  return head == "\177ELF\1";
}

bool endedByInterrupt(std::optional<int> status) {
  if (!status) return false;
  return WIFSIGNALED(*status) ? WTERMSIG(*status) == SIGINT : WEXITSTATUS(*status) == 128 + SIGINT;
}

}  // namespace

Supervisor::Supervisor(const Launch& launch, Options options, StandIn& standIn, OnLines onLines)
    : launch_(launch),
      standIn_(standIn),
      foreground_(standIn.parent()),
      onLines_(std::move(onLines)),
      relays_(relaysFor(options.stdoutToStderr)),
      child_(start(options.trace)) {
  for (OutputRelay& relay : relays_) relay.closeWriter();
  if (!child_.isTraced() && execution_.whyUntraced.empty()) execution_.whyUntraced = kTracingIsNotAllowed;
}

Child Supervisor::start(bool trace) {
  if (!trace) {
    execution_.whyUntraced = "it was run untraced, as --no-trace asks";
  } else if (gainsPrivileges(launch_.program)) {
    execution_.whyUntraced =
        baseName(launch_.program) + " is setuid or setgid or has capabilities, so it was run untraced";
  }
  Tracer::Hooks hooks;
  hooks.onJobControl = [this](pid_t command, int signal) { onJobControl(command, signal); };
  hooks.onOutput = [this](std::string_view bytes) {
    terminalIsMidLine_ = !bytes.ends_with('\n');
    terminalLines_.add(bytes, [this](std::string_view lines) { takeOutput(lines); });
  };
  for (const OutputRelay& relay : relays_) {
    if (!hooks.terminal && !isOf32Bits(launch_.program)) hooks.terminal = terminalAt(relay.destination());
  }
  const auto redirect = [&, terminal = hooks.terminal](bool traced) {
    for (const auto& [relay, own] :
         {std::pair(&relays_.front(), STDOUT_FILENO), std::pair(&relays_.back(), STDERR_FILENO)}) {
      const bool isDirect = traced && terminal && terminalAt(relay->destination()) == terminal;
      dup2(isDirect ? relay->destination() : relay->writer(), own);
    }
    // Without npu-doctor its output would lead nowhere. A traced command is ended by the kernel in the same way.
    if (!traced) prctl(PR_SET_PDEATHSIG, SIGKILL);
    standIn_.restoreSignals();
    return 0;
  };
  return {launch_, execution_.whyUntraced.empty(), std::move(hooks), redirect};
}

void Supervisor::onJobControl(pid_t command, int signal) {
  const bool lacksTerminal = signal == SIGTTIN || signal == SIGTTOU;
  if (!lacksTerminal || !foreground_.follow(command)) standIn_.followJobControl(signal);
}

void Supervisor::takeOutput(std::string_view lines) {
  const std::lock_guard lock(outputMutex_);
  if (onLines_) onLines_(lines);
}

bool Supervisor::step(int milliseconds) {
  std::vector<pollfd> watched = {{child_.endEvents(), POLLIN},
                                 {standIn_.ownSignals(), POLLIN},
                                 {standInIsGone_ ? -1 : standIn_.signalsOfParent(), POLLIN}};
  const size_t firstRelay = watched.size();
  for (const OutputRelay& relay : relays_) watched.push_back(relay.awaited());
  poll(watched.data(), watched.size(), milliseconds);
  if (watched[0].revents != 0) child_.acknowledge();
  if (watched[1].revents != 0) receiveSignal(watched[1].fd);
  if (watched[2].revents != 0) receiveSignal(watched[2].fd);
  bool hadOutput = false;
  for (size_t index = 0; index < relays_.size(); ++index) {
    // The command may have asked for the window's size before the relay knew of the new one.
    if (relays_[index].mirrorTerminal()) signalDescendants(SIGWINCH);
    if (watched[firstRelay + index].revents == 0) continue;
    relays_[index].passOn([this](std::string_view lines) { takeOutput(lines); });
    hadOutput = true;
  }
  return hadOutput;
}

void Supervisor::receiveSignal(int descriptor) {
  const std::optional<signalfd_siginfo> info = StandIn::readSignal(descriptor);
  // SIGCONT discards a pending stop signal, so there may be nothing to read after all.
  if (!info && descriptor == standIn_.ownSignals()) return;
  if (!info) {
    // Only SIGKILL ends the stand-in, and that was meant for the command.
    standInIsGone_ = true;
    if (!child_.tracer().childHasEnded()) kill(child_.pid(), SIGKILL);
    return noteStop(StoppedBy::Interrupt);
  }
  const auto number = static_cast<int>(info->ssi_signo);
  const auto sender = static_cast<pid_t>(info->ssi_pid);
  auto signal = std::ranges::find(inbox_, number, &IncomingSignal::number);
  if (signal == inbox_.end()) {
    signal = inbox_.insert(inbox_.end(), {.number = number,
                                          .time = TraceClock::now(),
                                          .fromKernel = info->ssi_code == SI_KERNEL,
                                          .fromCommand = sender == child_.pid() || contains(descendants(), sender),
                                          .ignoredAtStart = standIn_.wasIgnored(number)});
    if (number == SIGTSTP && signal->fromKernel) lastSuspension_ = signal->time;
    if (asksToStop(*signal)) noteStop(StoppedBy::Interrupt);
  }
  (descriptor == standIn_.ownSignals() ? signal->reachedTracer : signal->reachedStandIn) = true;
}

void Supervisor::handleSignal(const IncomingSignal& signal) {
  if (demandsForce(signal, firstTermination_)) return force();
  // The SIGCONT of `fg` has reached the command already. Passed on late, it would undo a Ctrl-Z that followed at once.
  if (signal.number == SIGCONT && lastSuspension_ && *lastSuspension_ > signal.time - 200ms) return;
  if (signal.number == SIGTERM && asksToStop(signal) && !firstTermination_) firstTermination_ = signal.time;
  // A sender that goes through the processes one by one may reach the command a moment before npu-doctor.
  std::optional<bool> commandGotIt = child_.tracer().takeSignal(signal.number, signal.time - 1s);
  if (commandGotIt == false && takesSignalUnseen(child_.pid(), signal.number)) commandGotIt.reset();
  if (mustBePassedOn(signal, commandGotIt) && !child_.tracer().childHasEnded()) kill(child_.pid(), signal.number);
}

void Supervisor::noteStop(StoppedBy why) {
  if (stopped_ || ended_) return;
  stopped_ = TraceClock::now();
  execution_.stoppedBy = why;
  // A key's signal may have woken the command already, so what the last look showed counts too.
  execution_.wait = child_.longWait();
  if (!execution_.wait) execution_.wait = lastWait_;
}

void Supervisor::force() {
  if (forced_) return;
  forced_ = TraceClock::now();
  execution_.forced = true;
  if (const std::optional<KernelWait> wait = child_.longWait()) execution_.wait = wait;
  signalDescendants(SIGKILL);
}

void Supervisor::watchTheClock() {
  const Time now = TraceClock::now();
  for (; !inbox_.empty() && now - inbox_.front().time >= kSignalDelay; inbox_.pop_front()) handleSignal(inbox_.front());
  if (now - lastLook_ >= 500ms) {
    lastLook_ = now;
    lastWait_ = child_.longWait();
  }
  if (launch_.timeLimit > 0 && !timedOut_ && !ended_ &&
      now - started_ >= std::chrono::duration<double>(launch_.timeLimit)) {
    timedOut_ = now;
    noteStop(StoppedBy::Timeout);
    signalDescendants(SIGTERM);
    signalDescendants(SIGCONT);
  }
  if (timedOut_ && now - *timedOut_ >= kGraceAfterTimeLimit) force();
}

bool Supervisor::isOver() {
  const Time now = TraceClock::now();
  if (!ended_ && (child_.tracer().childHasEnded() || callerIsGone())) {
    // If a signal to the whole group ended the command at once, npu-doctor's own copy of it may still be unread.
    step(0);
    ended_ = now;
  }
  if (ended_ && (child_.isTraced() ? child_.tracer().allHaveEnded() : descendants().empty())) return true;
  if (forced_) {
    if (now - *forced_ < kTimeToDie) return false;
    if (!execution_.wait || !execution_.wait->uninterruptible) execution_.wait = uninterruptibleDescendant();
    return true;
  }
  if (timedOut_) return false;
  if (ended_) return now - *ended_ >= kTimeForHelpers;
  // A command that is stuck in the driver cannot shut down, however long it is given. It is reported, and left as it
  // is.
  const bool isStuck = stopped_ && now - *stopped_ >= kGraceAfterTimeLimit && lastWait_ && lastWait_->uninterruptible;
  if (isStuck) execution_.wait = lastWait_;
  return isStuck;
}

bool Supervisor::callerIsGone() const {
  return standInIsGone_ || std::ranges::any_of(relays_, &OutputRelay::readerIsGone);
}

void Supervisor::passOnLastOutput() {
  // A process that the command leaves behind may write for ever, so only so much more is read.
  constexpr int kMostLastReads = 64;
  for (int reads = 0;; ++reads) {
    for (OutputRelay& relay : relays_) relay.drain();
    if (reads == kMostLastReads || !step(0)) return;
  }
}

Execution Supervisor::run() {
  while (!isOver()) {
    step(kTickInMilliseconds);
    if (callerIsGone()) noteStop(StoppedBy::Interrupt);
    watchTheClock();
    if (!ended_) foreground_.follow(child_.pid());
  }
  foreground_.takeBack(child_.pid());
  passOnLastOutput();
  execution_.trace = child_.tracer().finishRecording();
  const OnLines take = [this](std::string_view lines) { takeOutput(lines); };
  for (OutputRelay& relay : relays_) relay.flush(take);
  terminalLines_.flush(take);
  onLines_ = nullptr;
  // While the command has the terminal to itself, npu-doctor learns of Ctrl-C only from the way in which it ends.
  if (!stopped_ && foreground_.wasHandedOver() && endedByInterrupt(execution_.trace.waitStatus)) {
    stopped_ = ended_;
    execution_.stoppedBy = StoppedBy::Interrupt;
  }
  const std::optional<Time> lastWork = execution_.trace.lastWork;
  execution_.workedUntilStopped = stopped_ && lastWork && *stopped_ - *lastWork < 3s;
  // The command may have ended while it was stopped, and then the stand-in is still stopped.
  if (getppid() == standIn_.parent()) kill(standIn_.parent(), SIGCONT);
  execution_.leftRunning = child_.isTraced() && child_.tracer().allHaveEnded() ? 0 : descendants().size();
  return execution_;
}

void Supervisor::serveTheRest() {
  // In a session of its own, this process gets only the signals that are meant for it, and passes each on once.
  setsid();
  standInIsGone_ = true;
  for (OutputRelay& relay : relays_) relay.leavePipe();
  const Descriptor nothing(open("/dev/null", O_RDWR));
  for (const int own : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    const auto needsIt = [&](const OutputRelay& relay) { return relay.reader() >= 0 && relay.destination() == own; };
    if (std::ranges::none_of(relays_, needsIt)) dup2(nothing.get(), own);
  }
  static_cast<void>(chdir("/") == 0);
  const auto isOpen = [](const OutputRelay& relay) { return relay.reader() >= 0; };
  while (!child_.tracer().allHaveEnded() || std::ranges::any_of(relays_, isOpen)) {
    inbox_.clear();
    step(-1);
    for (const IncomingSignal& signal : inbox_) {
      if (mustBePassedOn(signal, false)) signalDescendants(signal.number);
    }
  }
}

}  // namespace npu_doctor
