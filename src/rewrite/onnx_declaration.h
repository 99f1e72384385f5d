#pragma once

#include "npu_doctor/formats/graph.h"

namespace npu_doctor {

/// The TypeProto of an input or an output. `declared` is the one that the source file has for it, if any, and fills in
/// what a GraphTensor cannot say. The result is empty if the type is unknown.
std::string onnxTypeOf(const GraphTensor& tensor, std::string_view declared);

}  // namespace npu_doctor
