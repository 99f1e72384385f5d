#include "npu_doctor/diagnosis/report.h"

#include <fmt/format.h>

namespace npu_doctor {

const char* const kToolVersion = NPU_DOCTOR_VERSION;

std::string CommandRecord::ending() const {
  if (stoppedBy != StoppedBy::Nothing)
    return stoppedBy == StoppedBy::Timeout ? "was stopped at the time limit" : "was interrupted";
  const std::string crash = signalLibrary.empty() ? signal : fmt::format("{} in {}", signal, signalLibrary);
  if (!exitStatus) return "was killed by " + crash;
  return fmt::format("exited with status {}{}", *exitStatus, signal.empty() ? "" : " after " + crash);
}

int exitStatus(const Report& report, Severity failOn) {
  if (std::ranges::any_of(report.findings,
                          [&](const Finding& finding) { return finding.severity >= failOn && !finding.isWaived(); }))
    return 1;
  return report.verdict == Verdict::Unknown || report.questionIsOpen ? 3 : 0;
}

}  // namespace npu_doctor
