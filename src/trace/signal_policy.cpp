#include "npu_doctor/trace/signal_policy.h"

#include <array>
#include <csignal>

namespace npu_doctor {

bool mustBePassedOn(const IncomingSignal& signal, std::optional<bool> commandGotIt) {
  // A terminal signals its whole foreground group. Only a hang-up goes to the session's leader alone.
  if (signal.fromCommand || (signal.fromKernel && signal.number != SIGHUP && signal.number != SIGALRM)) return false;
  return !commandGotIt.value_or(signal.reachedStandIn && signal.reachedTracer);
}

bool asksToStop(const IncomingSignal& signal) {
  return !signal.fromCommand && !signal.ignoredAtStart &&
         contains(std::array{SIGINT, SIGTERM, SIGHUP, SIGQUIT}, signal.number);
}

bool demandsForce(const IncomingSignal& signal, std::optional<TraceClock::time_point> firstTermination) {
  // timeout(1) and systemd signal a process and then its whole group, which is one request.
  constexpr std::chrono::milliseconds kOneRequest(200);
  return signal.number == SIGTERM && asksToStop(signal) && firstTermination &&
         signal.time - *firstTermination > kOneRequest;
}

}  // namespace npu_doctor
