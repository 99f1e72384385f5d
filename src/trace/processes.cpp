#include "npu_doctor/trace/processes.h"

#include <fmt/format.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <map>

#include "npu_doctor/target/directory.h"
#include "npu_doctor/target/target.h"

namespace npu_doctor {
namespace {

/// The fields of a stat file from the state on. The name before them may hold any character.
Strings statFields(const Target& machine, const std::string& folder) {
  const std::string stat = machine.text(folder + "/stat").valueOr();
  return split(stat.substr(stat.rfind(')') + 1));
}

pid_t numberOf(const std::string& folder) { return static_cast<pid_t>(parseNumber(baseName(folder)).value_or(0)); }

}  // namespace

std::vector<pid_t> descendants() {
  constexpr size_t kThreadCount = 17;
  const Target machine(openDirectory("/"));
  std::multimap<pid_t, pid_t> children;
  for (const std::string& folder : machine.glob({"/proc/[1-9]*"})) {
    const Strings fields = statFields(machine, folder);
    // A process looks like a zombie as soon as its first thread has ended, though others may still run.
    if (fields.size() > kThreadCount && (fields[0] != "Z" || parseNumber(fields[kThreadCount]) > 1U))
      children.emplace(numberOf(fields[1]), numberOf(folder));
  }
  std::vector<pid_t> family = {getpid()};
  for (size_t next = 0; next < family.size(); ++next) {
    for (auto [child, end] = children.equal_range(family[next]); child != end; ++child) addOnce(family, child->second);
  }
  return {family.begin() + 1, family.end()};
}

void signalDescendants(int signal) {
  for (const pid_t process : descendants()) kill(process, signal);
}

std::optional<KernelWait> waitOf(pid_t thread) {
  const Target machine(openDirectory("/"));
  const std::string folder = fmt::format("/proc/{0}/task/{0}", thread);
  const Strings fields = statFields(machine, folder);
  if (fields.empty() || (fields[0] != "D" && fields[0] != "S")) return std::nullopt;
  const std::string function = machine.line(folder + "/wchan").valueOr();
  return KernelWait{.function = function == "0" ? "" : function, .uninterruptible = fields[0] == "D"};
}

std::optional<KernelWait> uninterruptibleDescendant() {
  const Target machine(openDirectory("/"));
  for (const pid_t process : descendants()) {
    for (const std::string& folder : machine.glob({fmt::format("/proc/{}/task/*", process)})) {
      std::optional<KernelWait> wait = waitOf(numberOf(folder));
      if (wait && wait->uninterruptible) return wait;
    }
  }
  return std::nullopt;
}

bool gainsPrivileges(const std::string& program) {
  struct stat file {};
  struct statvfs mount {};
  if (stat(program.c_str(), &file) != 0 || statvfs(program.c_str(), &mount) != 0 || (mount.f_flag & ST_NOSUID) != 0)
    return false;
  const bool changesUser = (file.st_mode & S_ISUID) != 0 && file.st_uid != geteuid();
  const bool changesGroup = (file.st_mode & S_ISGID) != 0 && (file.st_mode & S_IXGRP) != 0 && file.st_gid != getegid();
  return changesUser || changesGroup ||
         (geteuid() != 0 && getxattr(program.c_str(), "security.capability", nullptr, 0) > 0);
}

bool takesSignalUnseen(pid_t process, int signal) {
  const std::string folder = "/proc/" + std::to_string(process);
  const auto blocksIt = [&] {
    std::ifstream status(folder + "/status");
    std::string word;
    while (status >> word && word != "SigBlk:") {
    }
    uint64_t mask = 0;
    status >> std::hex >> mask;
    return ((mask >> static_cast<unsigned>(signal - 1)) & 1U) != 0;
  };
  const auto waitsForSignals = [&] {
    int64_t call = -1;
    std::ifstream(folder + "/syscall") >> call;
    return call == SYS_rt_sigtimedwait;
  };
  // The kernel unblocks a signal for the time of sigwait, and the process may leave that call between two looks.
  return blocksIt() || waitsForSignals() || blocksIt();
}

}  // namespace npu_doctor
