// The tables of TensorFlow Lite's schema (schema.fbs, as of August 2026), reduced to what copying needs.
#pragma once

#include "flat_layout.h"

namespace npu_doctor::tflite_layout {

/// The slots of the fields that are used by name.
inline constexpr size_t kVersion = 0, kCodes = 1, kGraphs = 2, kDescription = 3, kBuffers = 4;
inline constexpr size_t kTensors = 0, kInputs = 1, kOutputs = 2, kOperators = 3, kName = 4;
inline constexpr size_t kExternalBuffer = 10;
inline constexpr size_t kIntermediates = 8, kLargeOptionsOffset = 9;
inline constexpr size_t kData = 0, kDataOffset = 1;

FlatLayout model();
FlatLayout operatorCode();
FlatLayout tensor();
FlatLayout step();

}  // namespace npu_doctor::tflite_layout
