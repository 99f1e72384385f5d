#pragma once

#include "npu_doctor/base/text.h"

namespace npu_doctor {

/// The operators of ONNX's default domain, up to operator set 24.
const Strings& onnxOperatorNames();

/// The attributes that any of them has, or has had.
const Strings& onnxAttributeNames();

}  // namespace npu_doctor
