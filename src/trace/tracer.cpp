#include "npu_doctor/trace/tracer.h"

#include <fmt/format.h>
#include <sys/ptrace.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>

#include "npu_doctor/base/process.h"
#include "npu_doctor/system/loader/python.h"
#include "npu_doctor/target/directory.h"
#include "npu_doctor/trace/processes.h"

namespace npu_doctor {

namespace {

constexpr size_t kMaxNames = 4096;

bool isCrash(int signal) {
  return contains(std::initializer_list<int>{SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGSYS}, signal);
}

bool isDeviceNode(const std::string& path) {
  return path.starts_with("/dev/") &&
         !globMatches(
             "/dev/tty|/dev/null|/dev/zero|/dev/*random|/dev/std*|/dev/fd/*|/dev/shm/*|/dev/pts/*|/dev/ptmx|/dev/log",
             path);
}

TracedProgram describeProgram(pid_t process) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  const Target machine(openDirectory("/"));
  const std::string folder = fmt::format("/proc/{}", process);
  TracedProgram program{fs::read_symlink(folder + "/exe", ignored),
                        splitAtNul(machine.text(folder + "/cmdline").valueOr()),
                        fs::read_symlink(folder + "/cwd", ignored)};
  const Read<Account> account = accountOfProcess(machine, folder);
  if (!account || program.argv.empty()) return program;
  program.account = *account;
  const std::string& name = program.argv.front();
  const std::string named = contains(name, '/') ? (fs::path(program.workingFolder) / name).lexically_normal().string()
                                                : findOnPath(machine, *account, name).value_or("");
  if (machine.resolve(named).valueOr() == program.path) program.path = named;
  return program;
}

void recordFile(TracedProgram& program, const CallStop& call, int error, const FilesToWatch& watched) {
  const std::string& path = call.openedPath;
  const std::string name = baseName(path);
  if (isDeviceNode(path)) {
    std::erase_if(program.devices, [&](const RefusedOpen& earlier) { return earlier.path == path; });
    if (error != 0 && program.devices.size() < kMaxNames) program.devices.push_back({path, error});
    program.openedDevice = true;
  } else if (call.forWriting ||
             program.libraries.size() + program.neverFound.size() + program.models.size() > kMaxNames) {
    return;
  } else if (anyGlobMatches(watched.libraries, name)) {
    if (error == 0) addOnce(program.libraries, path);
    if (error != 0) addOnce(program.neverFound, name);
  } else if (error == 0 && (anyGlobMatches(watched.models, name) || anyGlobMatches(watched.artifacts, name))) {
    addOnce(program.models, path);
  }
}

/// A call that was interrupted, or that asks to be tried again, has not been refused.
bool isRefusal(int error) {
  constexpr int kFirstRestartCode = 512;
  constexpr int kLastRestartCode = 516;
  return error != 0 && error != EINTR && error != EAGAIN && (error < kFirstRestartCode || error > kLastRestartCode);
}

}  // namespace

bool attachTo(pid_t child) {
  return ptrace(PTRACE_SEIZE, child, nullptr,
                PTRACE_O_TRACESYSGOOD | PTRACE_O_TRACESECCOMP | PTRACE_O_TRACEEXEC | PTRACE_O_TRACEFORK |
                    PTRACE_O_TRACEVFORK | PTRACE_O_TRACECLONE | PTRACE_O_EXITKILL) == 0;
}

Tracer::Tracer(FilesToWatch watched, Hooks hooks)
    : watched_(std::move(watched)), hooks_(std::move(hooks)), counter_(watched_.submissions) {}

void Tracer::follow(pid_t child, bool attached, const volatile bool& filtered) {
  {
    const std::lock_guard lock(mutex_);
    child_ = child;
    filtered_ = &filtered;
    trace_.traced = attached;
    threads_[child].process = child;
  }
  for (;;) {
    int status = 0;
    const pid_t id = waitpid(-1, &status, __WALL | __WNOTHREAD | WUNTRACED | WCONTINUED);
    if (id < 0 && errno == EINTR) continue;
    const std::lock_guard lock(mutex_);
    if (id < 0) {
      allHaveEnded_ = true;
      return hooks_.onEnd();
    }
    onStatus(id, status);
  }
}

bool Tracer::childHasEnded() const {
  const std::lock_guard lock(mutex_);
  return trace_.waitStatus.has_value();
}

bool Tracer::allHaveEnded() const {
  const std::lock_guard lock(mutex_);
  return allHaveEnded_;
}

std::vector<OpenCall> Tracer::openCalls() const {
  const std::lock_guard lock(mutex_);
  std::vector<OpenCall> calls;
  for (const auto& [id, thread] : threads_) {
    if (thread.call.onDevice) calls.push_back({id, *thread.call.onDevice, thread.callStarted});
  }
  return calls;
}

std::optional<bool> Tracer::takeSignal(int signal, TraceClock::time_point since) {
  const std::lock_guard lock(mutex_);
  if (!trace_.traced) return std::nullopt;
  const auto seen = signalsOfChild_.extract(signal);
  return !seen.empty() && seen.mapped() >= since;
}

Trace Tracer::finishRecording() {
  const std::lock_guard lock(mutex_);
  recording_ = false;
  trace_.work = counter_.counts();
  return trace_;
}

void Tracer::onStatus(pid_t id, int status) {
  const bool isChild = id == child_ && !trace_.waitStatus;
  const auto tellOfJob = [&](int signal) {
    if (isChild && hooks_.onJobControl) hooks_.onJobControl(id, signal);
  };
  if (WIFCONTINUED(status)) return tellOfJob(SIGCONT);
  if (WIFSTOPPED(status)) {
    const bool isGroupStop = !trace_.traced || (status >> 16 == PTRACE_EVENT_STOP && WSTOPSIG(status) != SIGTRAP);
    if (trace_.traced) onStop(id, status);
    if (isGroupStop) tellOfJob(WSTOPSIG(status));
    return;
  }
  onEnd(id, status);
  if (!isChild) return;
  trace_.waitStatus = status;
  hooks_.onEnd();
}

void Tracer::onEnd(pid_t id, int status) {
  const Thread thread = std::move(threads_[id]);
  threads_.erase(id);
  if (thread.process == id) counter_.ended(id);
  if (thread.program == nullptr) return;
  if (thread.leads) thread.program->failed = status != 0;
  if (WIFSIGNALED(status) && thread.lastFault && thread.lastFault->signal == WTERMSIG(status))
    thread.program->crash = thread.lastFault;
}

void Tracer::onExec(pid_t id, Thread& thread) {
  thread = {.process = id, .leads = true};
  if (!recording_) return;
  thread.program = &trace_.programs.emplace_back(describeProgram(id));
  thread.program->lacksItsPrivileges = geteuid() != 0 && gainsPrivileges(fmt::format("/proc/{}/exe", id));
  trace_.partlyUnseen = trace_.partlyUnseen || !canReadCalls(id);
}

void Tracer::onNewThread(pid_t parent, bool isProcess) {
  unsigned long message = 0;
  if (ptrace(PTRACE_GETEVENTMSG, parent, nullptr, &message) != 0) return;
  const auto id = static_cast<pid_t>(message);
  Thread& thread = threads_[id];
  thread.program = threads_[parent].program;
  thread.process = isProcess ? id : threads_[parent].process;
  if (std::exchange(thread.waitsForParent, false)) resume(id, thread, 0);
}

void Tracer::onSignal(pid_t id, Thread& thread, int signal) {
  siginfo_t info{};
  ptrace(PTRACE_GETSIGINFO, id, nullptr, &info);
  if (thread.process == child_ && info.si_pid != getpid()) signalsOfChild_[signal] = TraceClock::now();
  // A crash handler raises the signal again, from somewhere else.
  const bool raisedAgain = info.si_code <= 0 && thread.lastFault && thread.lastFault->signal == signal;
  if (isCrash(signal) && !raisedAgain) thread.lastFault = readCrashSite(id, signal);
}

bool Tracer::isNpuDevice(const std::string& path) const {
  return std::ranges::any_of(watched_.submissions,
                             [&](const SubmissionRule& rule) { return globMatches(rule.device, path); });
}

bool Tracer::matters(const CallStop& call) const {
  if (call.openedPath.empty()) return call.onDevice.has_value();
  const std::string name = baseName(call.openedPath);
  return isDeviceNode(call.openedPath) || isNpuDevice(call.openedPath) || anyGlobMatches(watched_.libraries, name) ||
         anyGlobMatches(watched_.models, name) || anyGlobMatches(watched_.artifacts, name);
}

void Tracer::recordOpen(const Thread& thread, const CallStop& end) {
  recordFile(*thread.program, thread.call, end.error, watched_);
  if (end.error != 0) return;
  counter_.opened(thread.process, static_cast<int>(end.result));
  if (isNpuDevice(thread.call.openedPath) && trace_.usedDevices.size() < kMaxNames)
    addOnce(trace_.usedDevices, thread.call.openedPath);
}

void Tracer::recordDeviceCall(const Thread& thread, const DeviceCall& call, int error) {
  constexpr size_t kFailuresKept = 3;
  std::vector<FailedCall>& failures = thread.program->failedCalls;
  if (trace_.usedDevices.size() < kMaxNames) addOnce(trace_.usedDevices, call.device);
  if (isRefusal(error)) {
    addOnce(failures, {call.device, call.name, errorName(error)});
    if (failures.size() > kFailuresKept) failures.erase(failures.begin());
    thread.program->callsSinceFailure = 0;
  }
  if (error != 0) return;
  ++thread.program->callsSinceFailure;
  if (call.submission && counter_.add(thread.process, call.descriptor, *call.submission)) {
    trace_.lastWork = TraceClock::now();
    failures.clear();
  }
}

void Tracer::onCall(pid_t id, Thread& thread, bool byFilter) {
  const CallStop stop = recording_ ? readCallStop(id, byFilter, watched_.submissions, hooks_.terminal) : CallStop();
  if (!stop.output.empty()) hooks_.onOutput(stop.output);
  if (recording_ && !stop.entering && thread.program != nullptr) {
    if (!thread.call.openedPath.empty()) recordOpen(thread, stop);
    if (thread.call.onDevice) recordDeviceCall(thread, *thread.call.onDevice, stop.error);
  }
  thread.call = matters(stop) ? stop : CallStop();
  thread.callStarted = TraceClock::now();
}

/// With the filter, a thread stops again at the end of a call only where its result is wanted.
void Tracer::resume(pid_t id, const Thread& thread, int signal) const {
  ptrace(recording_ && (!*filtered_ || thread.call.entering) ? PTRACE_SYSCALL : PTRACE_CONT, id, nullptr, signal);
}

void Tracer::onStop(pid_t id, int status) {
  const int signal = WSTOPSIG(status);
  const int event = status >> 16;
  const bool announced = threads_.contains(id);
  Thread& thread = threads_[id];
  if (event == PTRACE_EVENT_STOP && (signal != SIGTRAP || !announced)) {
    // This is job control, or a new thread that stopped before its parent told of it.
    thread.waitsForParent = signal == SIGTRAP;
    if (signal != SIGTRAP) ptrace(PTRACE_LISTEN, id, nullptr, 0);
    return;
  }
  const bool isCall = signal == (SIGTRAP | 0x80) || event == PTRACE_EVENT_SECCOMP;
  const bool isSignal = event == 0 && !isCall;
  if (event == PTRACE_EVENT_EXEC) onExec(id, thread);
  if (event == PTRACE_EVENT_FORK || event == PTRACE_EVENT_VFORK || event == PTRACE_EVENT_CLONE)
    onNewThread(id, event != PTRACE_EVENT_CLONE);
  if (isCall) onCall(id, thread, event == PTRACE_EVENT_SECCOMP);
  if (isSignal) onSignal(id, thread, signal);
  resume(id, thread, isSignal ? signal : 0);
}

}  // namespace npu_doctor
