#include "npu_doctor/trace/tracee.h"

#include <elf.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/ptrace.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/sysmacros.h>
#include <sys/uio.h>
#include <sys/user.h>
#include <unistd.h>

#include <array>
#include <climits>
#include <filesystem>
#include <fstream>
#include <tuple>

#include "npu_doctor/trace/call_filter.h"

namespace npu_doctor {

namespace {

struct Registers {
  bool entering;
  uint64_t call;
  std::array<uint64_t, 5> arguments;
  int64_t result;
  uint64_t instruction;
  uint64_t stack;
  uint64_t link;
};

// PTRACE_GET_SYSCALL_INFO would be portable, but needs Linux 5.3.
std::optional<Registers> readRegisters(pid_t thread) {
  user_regs_struct raw{};
  iovec buffer{&raw, sizeof raw};
  if (ptrace(PTRACE_GETREGSET, thread, NT_PRSTATUS, &buffer) != 0 || buffer.iov_len != sizeof raw) return std::nullopt;
#if defined(__x86_64__)
  const auto result = static_cast<int64_t>(raw.rax);
  return Registers{
      result == -ENOSYS, raw.orig_rax, {raw.rdi, raw.rsi, raw.rdx, raw.r10, raw.r8}, result, raw.rip, raw.rsp, 0};
#elif defined(__aarch64__)
  // At a system call, the kernel shows the direction in x7.
  return Registers{raw.regs[7] == 0,
                   raw.regs[8],
                   {raw.regs[0], raw.regs[1], raw.regs[2], raw.regs[3], raw.regs[4]},
                   static_cast<int64_t>(raw.regs[0]),
                   raw.pc,
                   raw.sp,
                   raw.regs[30]};
#else
  return std::nullopt;
#endif
}

std::optional<uint64_t> readWord(pid_t thread, uint64_t address) {
  errno = 0;
  const auto word = static_cast<uint64_t>(ptrace(PTRACE_PEEKDATA, thread, address, nullptr));
  return errno == 0 ? std::optional(word) : std::nullopt;
}

std::string readString(pid_t thread, uint64_t address) {
  std::string text;
  // Aligned words never reach into the next page, which may not be mapped.
  for (uint64_t at = address; text.size() < PATH_MAX;) {
    const uint64_t word = readWord(thread, at & ~uint64_t{7}).value_or(0);
    do {
      const auto byte = static_cast<char>(word >> (8 * (at & 7U)));
      if (byte == '\0') return text;
      text += byte;
    } while ((++at & 7U) != 0);
  }
  return text;
}

std::string absolutePath(pid_t thread, int folder, const std::string& path) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  if (path.empty() || path.starts_with('/')) return path;
  const fs::path start = fs::read_symlink(
      folder == AT_FDCWD ? fmt::format("/proc/{}/cwd", thread) : fmt::format("/proc/{}/fd/{}", thread, folder),
      ignored);
  return (start / path).lexically_normal();
}

bool fieldsFit(pid_t thread, uint64_t address, const SubmissionRule& rule) {
  if (rule.throughPointer) address = readWord(thread, address).value_or(0);
  return std::ranges::all_of(rule.fields, [&](const SubmissionRule::Field& field) {
    const uint64_t at = address + field.offset;
    const std::optional<uint64_t> word = readWord(thread, at & ~uint64_t{7});
    const auto value = static_cast<uint32_t>(word.value_or(0) >> (8 * (at & 7U)));
    return word && value >= field.least && value <= field.most;
  });
}

/// `descriptor` is its link in /proc, and `device` is where that leads.
bool deviceFits(const std::string& descriptor, const std::string& device, const SubmissionRule& rule) {
  std::error_code ignored;
  if (!globMatches(rule.device, device)) return false;
  struct stat info {};
  if ((rule.notBelow.empty() && rule.endpoint.empty()) || stat(descriptor.c_str(), &info) != 0) return true;
  const std::string folder = fmt::format("/sys/dev/char/{}:{}", major(info.st_rdev), minor(info.st_rdev));
  std::string endpoint;
  std::ifstream(folder + "/dst") >> endpoint;
  return (endpoint.empty() || rule.endpoint.empty() || endpoint == rule.endpoint) &&
         (rule.notBelow.empty() || !globMatches(rule.notBelow, std::filesystem::read_symlink(folder, ignored)));
}

bool isSubmission(pid_t thread, const Registers& registers, const SubmissionRule& rule) {
  const uint64_t request = registers.arguments[1];
  const uint64_t lengthOrArgument = registers.arguments[2];
  if (registers.call == SYS_write) return rule.writeLength > 0 && lengthOrArgument == rule.writeLength;
  const auto isIt = [&](uint32_t known) { return ((known ^ request) & kTypeAndNumber) == 0; };
  return registers.call == SYS_ioctl && std::ranges::any_of(rule.requests, isIt) &&
         fieldsFit(thread, lengthOrArgument, rule);
}

std::optional<DeviceCall> deviceCallIn(pid_t thread, const Registers& registers,
                                       const std::vector<SubmissionRule>& rules) {
  if (rules.empty() || (registers.call != SYS_ioctl && registers.call != SYS_write && registers.call != SYS_mmap))
    return std::nullopt;
  const auto descriptor = static_cast<int>(registers.arguments[registers.call == SYS_mmap ? 4 : 0]);
  const std::string link = fmt::format("/proc/{}/fd/{}", thread, descriptor);
  std::error_code ignored;
  const std::string device = std::filesystem::read_symlink(link, ignored);
  std::optional<DeviceCall> call;
  for (size_t at = 0; at < rules.size(); ++at) {
    if (device.empty() || !deviceFits(link, device, rules[at])) continue;
    if (!call) call = {device, registers.call == SYS_mmap ? "mmap" : "write", descriptor};
    if (!call->submission && isSubmission(thread, registers, rules[at])) call->submission = at;
  }
  if (call && registers.call == SYS_ioctl) call->name = "ioctl " + hex(registers.arguments[1] & UINT32_MAX);
  return call;
}

std::string readBytes(pid_t thread, uint64_t address, uint64_t length) {
  constexpr uint64_t kMostOfOneWrite = 1U << 20U;
  std::string bytes;
  const uint64_t end = address + std::min(length, kMostOfOneWrite);
  for (uint64_t at = address & ~uint64_t{7}; at < end; at += sizeof(uint64_t)) {
    const std::optional<uint64_t> word = readWord(thread, at);
    if (!word) break;
    bytes.append(reinterpret_cast<const char*>(&*word), sizeof *word);
  }
  return bytes.substr(std::min<size_t>(address & 7U, bytes.size()), end - address);
}

std::string outputIn(pid_t thread, const Registers& registers, dev_t terminal) {
  const auto [descriptor, address, count] =
      std::tuple(registers.arguments[0], registers.arguments[1], registers.arguments[2]);
  if ((registers.call != SYS_write && registers.call != SYS_writev) ||
      (descriptor != STDOUT_FILENO && descriptor != STDERR_FILENO))
    return "";
  struct stat info {};
  if (stat(fmt::format("/proc/{}/fd/{}", thread, descriptor).c_str(), &info) != 0 || info.st_rdev != terminal)
    return "";
  if (registers.call == SYS_write) return readBytes(thread, address, count);
  std::string bytes;
  for (uint64_t piece = 0; piece < std::min<uint64_t>(count, IOV_MAX); ++piece) {
    const uint64_t at = address + piece * sizeof(iovec);
    bytes += readBytes(thread, readWord(thread, at).value_or(0),
                       readWord(thread, at + offsetof(iovec, iov_len)).value_or(0));
  }
  return bytes;
}

std::optional<CallStop> openIn(pid_t thread, const Registers& registers) {
  const auto opening = [&](uint64_t folder, uint64_t path, uint64_t flags) {
    return CallStop{true, absolutePath(thread, static_cast<int>(folder), readString(thread, path)),
                    (flags & O_ACCMODE) != O_RDONLY};
  };
  const std::array<uint64_t, 5>& arguments = registers.arguments;
  if (registers.call == SYS_openat) return opening(arguments[0], arguments[1], arguments[2]);
  if (registers.call == kOpenAt2)
    return opening(arguments[0], arguments[1], readWord(thread, arguments[2]).value_or(0));
#ifdef SYS_open
  if (registers.call == SYS_open) return opening(AT_FDCWD, arguments[0], arguments[1]);
#endif
  return std::nullopt;
}

struct Code {
  uint64_t start;
  uint64_t end;
  std::string file;
};

std::vector<Code> codeOf(pid_t thread) {
  std::vector<Code> mapped;
  std::ifstream maps(fmt::format("/proc/{}/maps", thread));
  for (std::string line; std::getline(maps, line);) {
    const Strings words = split(line);
    if (words.size() < 6 || !contains(words[1], 'x') || !contains(line, '/')) continue;
    const Strings range = split(words[0], "-");
    mapped.push_back({parseNumber(range.front(), 16).value_or(0), parseNumber(range.back(), 16).value_or(0),
                      line.substr(line.find('/'))});
  }
  return mapped;
}

bool isRuntime(const std::string& file) {
  return globMatches("|libc.so*|libc-*|libpthread*|libstdc++*|libgcc_s*|libc++*|ld-*", baseName(file));
}

}  // namespace

bool canReadCalls(pid_t thread) { return readRegisters(thread).has_value(); }

CallStop readCallStop(pid_t thread, bool byFilter, const std::vector<SubmissionRule>& rules,
                      std::optional<dev_t> terminal) {
  constexpr int64_t kHighestErrno = 4095;
  const std::optional<Registers> registers = readRegisters(thread);
  if (!registers) return {};
  if (!registers->entering && !byFilter) {
    const bool failed = registers->result < 0 && registers->result >= -kHighestErrno;
    return {.result = registers->result, .error = failed ? static_cast<int>(-registers->result) : 0};
  }
  if (const std::optional<CallStop> opening = openIn(thread, *registers)) return *opening;
  return {.entering = true,
          .onDevice = deviceCallIn(thread, *registers, rules),
          .output = terminal ? outputIn(thread, *registers, *terminal) : ""};
}

CrashSite readCrashSite(pid_t thread, int signal) {
  constexpr uint64_t kStackWords = 2048;
  const std::optional<Registers> registers = readRegisters(thread);
  if (!registers) return {signal};
  const std::vector<Code> mapped = codeOf(thread);
  const auto fileAt = [&](uint64_t address) {
    const auto found =
        std::ranges::find_if(mapped, [&](const Code& code) { return address >= code.start && address < code.end; });
    return found == mapped.end() ? "" : found->file;
  };
  CrashSite site{signal, registers->instruction, fileAt(registers->instruction)};
  for (uint64_t word = 0; word < kStackWords && isRuntime(site.file) && site.calledFrom.empty(); ++word) {
    const std::string file =
        fileAt(word == 0 ? registers->link : readWord(thread, registers->stack + 8 * (word - 1)).value_or(0));
    if (!isRuntime(file)) site.calledFrom = file;
  }
  return site;
}

}  // namespace npu_doctor
