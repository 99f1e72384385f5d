// Reading what the runner reported.
#pragma once

#include <functional>

#include "npu_doctor/inference/runner.h"

namespace npu_doctor {

/// What one process of the runner left behind.
struct RunnerReport {
  std::string_view lines;        ///< They may have been cut off anywhere.
  std::string_view format = {};  ///< tflite or onnx, which number their types differently.
  /// Gives the bytes of the next output, or fewer if they are not all there.
  std::function<std::string(size_t size)> takeOutput = {};
  std::string_view profile = {};  ///< ONNX Runtime's.
};

RunnerResults parseRunnerResults(const RunnerReport& report);

}  // namespace npu_doctor
