#pragma once

#include "npu_doctor/diagnosis/output_summary.h"
#include "npu_doctor/inference/tensor_value.h"

namespace npu_doctor {

/// `runs` holds the tensor's value for each input that was tried. Reports keep sketches, so the way in which one is
/// computed must never change.
OutputSketch sketchOf(int32_t tensor, const std::vector<const TensorValue*>& runs, double step);

/// How two sketches of one tensor differ, as a clause. It is empty if rounding can account for the difference.
std::string differenceOfSketches(const OutputSketch& good, const OutputSketch& other);

}  // namespace npu_doctor
