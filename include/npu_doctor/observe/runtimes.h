#pragma once

#include "npu_doctor/checks/inspection.h"

namespace npu_doctor {

// These tell what keeps a system whose checks pass from running a model. They have a result only if they fail.

/// For the probe `any-runtime`. The other checks must have run, because a file that they could not read may hide one.
std::vector<Result> lackOfAnyRuntime(Inspection& board);

/// For the probe `model-runtime`.
std::vector<Result> lackOfRuntimeFor(Inspection& board, const NamedModel& model, const std::string& format);

}  // namespace npu_doctor
