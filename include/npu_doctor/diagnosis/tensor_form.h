#pragma once

#include "npu_doctor/diagnosis/placement.h"

namespace npu_doctor {

/// "int8 1x64x?x28".
std::string formInWords(const TensorForm& form);

}  // namespace npu_doctor
