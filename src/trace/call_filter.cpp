#include "npu_doctor/trace/call_filter.h"

#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstddef>

#include "npu_doctor/base/text.h"

namespace npu_doctor {
namespace {

#if defined(__x86_64__)
constexpr uint32_t kOwnArchitecture = AUDIT_ARCH_X86_64;
#else
constexpr uint32_t kOwnArchitecture = AUDIT_ARCH_AARCH64;
#endif

using Filter = std::vector<sock_filter>;

constexpr sock_filter kAllow = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
constexpr sock_filter kStop = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_TRACE);

sock_filter loadArgument(size_t place) {
  return BPF_STMT(BPF_LD | BPF_W | BPF_ABS,
                  static_cast<uint32_t>(offsetof(seccomp_data, args) + place * sizeof(uint64_t)));
}

sock_filter keepBits(uint32_t mask) { return BPF_STMT(BPF_ALU | BPF_AND | BPF_K, mask); }

/// Adds code that runs only if the loaded value is this one. That code must end the filter.
void addIfEqual(Filter& filter, uint32_t value, const Filter& then) {
  append(filter, {BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, value, 1, 0),
                  BPF_STMT(BPF_JMP | BPF_JA, static_cast<uint32_t>(then.size()))});
  append(filter, then);
}

/// Programs ask terminals and sockets all the time, and those requests are never an NPU's.
Filter filterOfIoctl() {
  constexpr uint32_t kTypeOfRequest = 0xff00;
  constexpr uint32_t kTerminal = 0x5400;
  constexpr uint32_t kSocket = 0x8900;
  Filter filter = {loadArgument(1), keepBits(kTypeOfRequest)};
  addIfEqual(filter, kTerminal, {kAllow});
  addIfEqual(filter, kSocket, {kAllow});
  filter.push_back(kStop);
  return filter;
}

Filter filterOfMmap() {
  Filter filter = {loadArgument(3), keepBits(MAP_SHARED | MAP_ANONYMOUS)};
  addIfEqual(filter, MAP_SHARED, {kStop});
  filter.push_back(kAllow);
  return filter;
}

Filter filterOfWrite(const std::vector<SubmissionRule>& rules, bool atOutput) {
  Filter filter = {loadArgument(0)};
  if (atOutput) addIfEqual(filter, STDOUT_FILENO, {kStop});
  if (atOutput) addIfEqual(filter, STDERR_FILENO, {kStop});
  filter.push_back(loadArgument(2));
  for (const SubmissionRule& rule : rules) {
    if (rule.writeLength > 0) addIfEqual(filter, rule.writeLength, {kStop});
  }
  filter.push_back(kAllow);
  return filter;
}

Filter filterFor(const std::vector<SubmissionRule>& rules, bool atOutput) {
  Filter filter = {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, arch)),
                   BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, kOwnArchitecture, 1, 0), kAllow,
                   BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr))};
  addIfEqual(filter, SYS_write, filterOfWrite(rules, atOutput));
  addIfEqual(filter, SYS_openat, {kStop});
  addIfEqual(filter, kOpenAt2, {kStop});
#ifdef SYS_open
  addIfEqual(filter, SYS_open, {kStop});
#endif
  if (atOutput) addIfEqual(filter, SYS_writev, filterOfWrite({}, true));
  if (!rules.empty()) addIfEqual(filter, SYS_ioctl, filterOfIoctl());
  if (!rules.empty()) addIfEqual(filter, SYS_mmap, filterOfMmap());
  filter.push_back(kAllow);
  return filter;
}

}  // namespace

bool stopOnlyAtCallsThatMatter(const std::vector<SubmissionRule>& rules, bool atOutput) {
  Filter filter = filterFor(rules, atOutput);
  const sock_fprog program{static_cast<unsigned short>(filter.size()), filter.data()};
  // Without the flag, kernels before 5.16 slow a filtered process down against Spectre. Those before 4.17 lack it.
  const auto install = [&] {
    return syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW, &program) == 0 ||
           prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
  };
  // Only root may install a filter without giving up new privileges, so only for root do setuid programs keep working.
  return install() || (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && install());
}

}  // namespace npu_doctor
