#pragma once

#include "npu_doctor/diagnosis/action.h"

namespace npu_doctor {

/// Why npu-doctor will not carry out an action itself; empty if it will. An action's arguments come from the target,
/// and what it writes takes effect later with root's rights. So each kind has narrow, fixed limits, which no pack can
/// widen.
std::string whyOutOfLimits(const Action& action);

/// Whether a path lies in people's homes, in temporary folders or on media that come and go.
bool isPlaceOfAnyone(const std::string& path);

}  // namespace npu_doctor
