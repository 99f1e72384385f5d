#pragma once

#include "npu_doctor/base/read_log.h"
#include "npu_doctor/probes/outcome.h"

namespace npu_doctor {

/// What is left of an outcome when some of the reads behind it failed. A check becomes unknown if it needed something
/// that could not be read. There is one exception: if a bundle only lacks a file, a pass stands, because the bundle
/// holds all that the release that made it needed.
Outcome afterReadErrors(Outcome outcome, const ReadErrors& errors);

}  // namespace npu_doctor
