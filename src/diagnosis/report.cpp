#include "npu_doctor/diagnosis/report.h"

#include <fmt/format.h>

namespace npu_doctor {

const char* const kToolVersion = NPU_DOCTOR_VERSION;

std::string CommandRecord::ending() const {
  const std::string force = forced ? ", and was then killed by force" : "";
  if (stoppedBy == StoppedBy::Timeout) return "was stopped at the time limit" + force;
  if (stoppedBy == StoppedBy::Interrupt) return "was interrupted" + force;
  const std::string crash = signalLibrary.empty() ? signal : fmt::format("{} in {}", signal, signalLibrary);
  if (!exitStatus) return "was killed by " + crash;
  return fmt::format("exited with status {}{}", *exitStatus, signal.empty() ? "" : " after " + crash);
}

std::string KernelWait::inWords() const {
  std::string words = uninterruptible ? "it waits uninterruptibly in " : "it waits in ";
  words += function.empty() ? "the kernel" : "the kernel's function " + function;
  return path.empty() ? words : fmt::format("{}, during {} on {}", words, call, path);
}

int exitStatus(const Report& report, Severity failOn) {
  if (std::ranges::any_of(report.findings, [&](const Finding& finding) { return finding.failsBuild(failOn); }))
    return 1;
  if (report.baseline && !report.baseline->noPassBecause.empty()) return 3;
  return report.verdict == Verdict::Unknown || report.questionIsOpen ? 3 : 0;
}

}  // namespace npu_doctor
