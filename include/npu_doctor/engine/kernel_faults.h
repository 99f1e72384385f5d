#pragma once

#include <string_view>
#include <vector>

#include "npu_doctor/engine/decide.h"

namespace npu_doctor {

// A fault that the kernel's log shows is often seen by a check or a signature too. These make it one cause.

inline constexpr std::string_view kKernelLogProbeName = "kernel-log";

/// Whether its root is a result of that probe.
bool isKernelFault(const Cause& cause);

/// A fault in the kernel's log takes in the mere effects that its accelerator shows, such as a missing device node. But
/// where the board shows a cause, such as missing firmware, the kernel's lines are evidence for that.
std::vector<Cause> foldKernelFaults(const View& view, const std::vector<Claim>& claims, std::vector<Cause> causes);

/// The claim that names a fault on one of a cause's lines, and that the board has not refuted. It may be null.
const Claim* claimOnLinesOf(const Cause& fault, const std::vector<Claim>& claims);
/// Makes the fault a cause of the claim's, with all its lines and consequences.
void nameKernelFault(const View& view, Cause& fault, const Claim& claim);

/// Whether a line is only what a program or the kernel prints after such a fault.
bool followsFromKernelFault(const Cause& fault, const Message& message);

}  // namespace npu_doctor
