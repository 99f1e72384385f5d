#pragma once

#include "npu_doctor/selftest/examine.h"

namespace npu_doctor {

/// Concludes for a model that ran, but whose operators are not compared for the reason `why`. It passes if the runtime
/// printed no error, and the NPU's results are repeatable and change with the input. With `hasSource`, the CPU can run
/// the model that was compiled, and the outputs are compared roughly too.
void judgeByResponse(const Examination& examination, const RunnerRun& realGraph, const std::string& why,
                     bool hasSource = false);

}  // namespace npu_doctor
