#pragma once

#include <optional>
#include <vector>

#include "npu_doctor/trace/trace.h"

namespace npu_doctor {

/// A signal that was sent to npu-doctor while its command ran.
struct IncomingSignal {
  int number = 0;
  TraceClock::time_point time = {};
  bool fromKernel = false;
  bool fromCommand = false;  ///< One of the command's own processes sent it.
  bool ignoredAtStart = false;
  // A signal to the whole process group reaches both of npu-doctor's processes.
  bool reachedStandIn = false;
  bool reachedTracer = false;
};

/// Whether the command has yet to be given a signal. `commandGotIt` is empty if the tracer cannot tell.
bool mustBePassedOn(const IncomingSignal& signal, std::optional<bool> commandGotIt);

/// Whether someone asks the command to end with it.
bool asksToStop(const IncomingSignal& signal);

/// Whether it is a second SIGTERM, which is the only signal that ends the command by force.
bool demandsForce(const IncomingSignal& signal, std::optional<TraceClock::time_point> firstTermination);

}  // namespace npu_doctor
