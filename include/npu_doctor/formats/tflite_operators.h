#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "npu_doctor/base/text.h"

namespace npu_doctor {

/// The number that stands for every custom operator.
inline constexpr int kTfliteCustom = 32;

/// As in CONV_2D. Empty for a number that is newer than this list.
std::string tfliteOperatorName(int64_t number);
std::optional<int> tfliteOperatorNumber(std::string_view name);

/// In the order of their numbers in TensorFlow Lite's schema.
const Strings& tfliteOperatorNames();

/// The options of any operator that the reader of graphs gives as attributes.
Strings tfliteAttributeNames();

}  // namespace npu_doctor
