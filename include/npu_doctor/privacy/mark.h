#pragma once

#include <string>

#include "npu_doctor/base/pattern.h"

namespace npu_doctor {

/// Stands where something was taken out.
inline const std::string kRemoved = "[removed]";

/// The mark in place of a match, but for its groups `keep`, which starts it, and `after`, which ends it.
std::string blanked(Pattern::Match match);

}  // namespace npu_doctor
