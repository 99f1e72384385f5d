// The values that a self-test makes up. They are the same each time, and valid for their type.
#pragma once

#include "npu_doctor/inference/tensor_value.h"

namespace npu_doctor {

/// Noise reaches every weight. The other two look quite unlike it to a network, whose pooling averages noise away.
enum class InputKind { Noise, Ramp, Blocks };

/// Throws FormatError for a tensor that cannot be filled.
TensorValue seededInput(const GraphTensor& tensor, InputKind kind = InputKind::Noise);

/// Each element moves by up to one step, as it may through rounding. Indices and masks stay as they are.
TensorValue movedByRounding(const GraphTensor& tensor, const TensorValue& value, unsigned seed);

}  // namespace npu_doctor
