#pragma once

#include "npu_doctor/inference/runner.h"
#include "npu_doctor/target/target.h"

namespace npu_doctor {

/// TIDL's artifacts name nodes by their number, so ONNX Runtime must optimise the source model as it did when they were
/// compiled. The result is Default if `folder` is empty or does not tell.
Optimisation optimisationOfArtifacts(const Target& root, const std::string& folder, const ModelGraph& source);

}  // namespace npu_doctor
