#pragma once

#include "npu_doctor/formats/graph.h"

namespace npu_doctor {

/// What a tensor held in one run. One that holds no numbers, such as a sequence, has the type Other and no bytes.
struct TensorValue {
  ElementType type = ElementType::Other;
  Shape shape = {};
  std::string bytes = {};
};

/// A value for each input of a model, in their order.
using Feed = std::vector<const TensorValue*>;

}  // namespace npu_doctor
