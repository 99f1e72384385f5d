#include "npu_doctor/trace/child.h"

#include <fmt/format.h>
#include <sys/eventfd.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <cstring>
#include <future>
#include <thread>

#include "npu_doctor/base/error.h"
#include "npu_doctor/base/process.h"
#include "npu_doctor/trace/call_filter.h"
#include "npu_doctor/trace/processes.h"

namespace npu_doctor {
namespace {

/// Drivers sleep uninterruptibly only for moments, unless something is wrong.
constexpr std::chrono::seconds kLongUninterruptibleWait(3);
/// A driver that runs a job while its caller sleeps may take seconds for a large graph.
constexpr std::chrono::seconds kLongWaitForWork(8);

struct Started {
  pid_t pid = -1;
  int error = 0;
  bool traced = false;
};

/// The new process waits at `gate` to hear whether it is traced.
[[noreturn]] void becomeProgram(const Launch& launch, int gate, bool watchesTerminal, volatile bool& filtered,
                                const std::function<int(bool)>& prepare) {
  eventfd_t answer = 0;
  while (eventfd_read(gate, &answer) < 0 && errno == EINTR) {
  }
  const bool traced = answer == 2;
  // Where the kernel has no such filters, the tracer stops at every call.
  if (traced) filtered = stopOnlyAtCallsThatMatter(launch.watched.submissions, watchesTerminal);
  int error = prepare(traced);
  if (error == 0) error = execute(launch.program, launch.argv, launch.environment);
  fmt::print(stderr, "{}: {}\n", printable(launch.program), std::strerror(error));
  _exit(error == ENOENT ? 127 : 126);
}

}  // namespace

void cannotStartProcess() {
  throw InputError("cannot-run", fmt::format("cannot start a process: {}", std::strerror(errno)));
}

Child::Child(const Launch& launch, bool trace, Tracer::Hooks hooks, const std::function<int(bool traced)>& prepare)
    : ends_(std::make_shared<Descriptor>(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK))) {
  const Descriptor gate(eventfd(0, EFD_CLOEXEC));
  void* shared = mmap(nullptr, sizeof(bool), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (!*ends_ || !gate || shared == MAP_FAILED) cannotStartProcess();
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  const bool watchesTerminal = hooks.terminal.has_value();
  hooks.onEnd = [ends = ends_] { eventfd_write(ends->get(), 1); };
  tracer_ = std::make_shared<Tracer>(launch.watched, std::move(hooks));

  std::promise<Started> promise;
  std::future<Started> future = promise.get_future();
  // Only the thread that forked may trace the child. It uses this function's variables only until it keeps the promise.
  auto forkAndFollow = [&, tracer = tracer_, filtered = static_cast<volatile bool*>(shared),
                        told = std::move(promise)]() mutable {
    const pid_t pid = fork();
    if (pid == 0) becomeProgram(launch, gate.get(), watchesTerminal, *filtered, prepare);
    const Started started{pid, pid < 0 ? errno : 0, pid > 0 && trace && attachTo(pid)};
    eventfd_write(gate.get(), started.traced ? 2 : 1);
    told.set_value(started);
    if (pid > 0) tracer->follow(pid, started.traced, *filtered);
    munmap(const_cast<bool*>(filtered), sizeof(bool));
  };
  try {
    std::thread(std::move(forkAndFollow)).detach();
  } catch (const std::system_error& error) {
    errno = error.code().value();
    cannotStartProcess();
  }
  const Started started = future.get();
  errno = started.error;
  if (started.pid < 0) cannotStartProcess();
  pid_ = started.pid;
  isTraced_ = started.traced;
}

void Child::acknowledge() const {
  eventfd_t count = 0;
  eventfd_read(ends_->get(), &count);
}

std::optional<KernelWait> Child::longWait() const {
  std::optional<KernelWait> found;
  for (const OpenCall& open : tracer_->openCalls()) {
    const TraceClock::duration waited = TraceClock::now() - open.since;
    std::optional<KernelWait> wait = waited < kLongUninterruptibleWait ? std::nullopt : waitOf(open.thread);
    // A runtime's own threads sleep in the driver for as long as it is idle, but never in a call that gives work.
    if (!wait || (!wait->uninterruptible && (!open.call.submission || waited < kLongWaitForWork))) continue;
    wait->path = open.call.device;
    wait->call = open.call.name;
    if (!found || wait->uninterruptible) found = wait;
  }
  return found;
}

}  // namespace npu_doctor
