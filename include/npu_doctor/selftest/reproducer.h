#pragma once

#include <functional>

#include "npu_doctor/diagnosis/inference.h"
#include "npu_doctor/inference/tensor_value.h"

namespace npu_doctor {

/// A small model that shows a culprit's fault.
struct Reproducer {
  const Culprit& culprit;
  std::string format;
  std::string model;
  Feed inputs;
  Feed expected;  ///< The CPU's outputs.
};

/// Gives the folder that it has written. Throws InputError.
using SaveReproducer = std::function<std::string(const Reproducer&)>;

}  // namespace npu_doctor
