// What can be expected of a model's results without knowing the right ones.
#pragma once

#include "npu_doctor/inference/tensor_value.h"

namespace npu_doctor {

/// Whether a right NPU may give this one value for several inputs that mean nothing to the model. An index may, and so
/// may a probability, but not one that leaves no class likely or every place half likely.
bool mayStayTheSame(const GraphTensor& tensor, const TensorValue& value);

/// For each tensor, whether it is a choice or follows from one.
std::vector<bool> followsFromChoice(const ModelGraph& graph);

/// The tensors that these operators hand to the rest of the graph, and that are no outputs of it yet.
std::vector<int32_t> innerResultsOf(const ModelGraph& graph, const std::vector<size_t>& operators);

}  // namespace npu_doctor
