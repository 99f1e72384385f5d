// How far the NPU's value of one tensor is from the CPU's.
#pragma once

#include <string>

#include "npu_doctor/inference/tensor_value.h"

namespace npu_doctor {

/// The unit in which errors are counted. It is 1 for 8 bits. For other types it is 1/256 of the largest value, since an
/// NPU may compute them with far fewer bits, and at least the step of the integers that they were made from.
double stepOf(const GraphTensor& tensor, const TensorValue& cpu);

struct Deviation {
  double steps = 0;        ///< The greatest.
  double rmsSteps = 0;     ///< The root of the mean square.
  double greatest = 0;     ///< In the tensor's own numbers.
  std::string fault = {};  ///< It is empty if the difference is within what one operator may round.
};

/// `channelAxis` counts from the end if it is negative.
Deviation differenceOf(const TensorValue& cpu, const TensorValue& npu, double step, int channelAxis = -1);

/// For floats that an operator concatenates. Each has a step of its own, 1/256 of its size, so that small scores cannot
/// hide beside large coordinates.
Deviation differenceOfJoinedFloats(const TensorValue& cpu, const TensorValue& npu, int channelAxis);

/// For the indices that ARG_MAX, ARG_MIN or TOPK chose along an axis of `input`. It compares the values that they point
/// to, so either index of a tie is right.
Deviation differenceOfChoices(const TensorValue& cpu, const TensorValue& npu, const TensorValue& input, int64_t axis,
                              double step);

/// From -1 to 1. It is empty if the sizes differ or the CPU's values are all equal.
std::optional<double> correlationOf(const TensorValue& cpu, const TensorValue& npu);

}  // namespace npu_doctor
