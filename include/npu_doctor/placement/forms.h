// The types and shapes of a model's tensors, as a report gives them.
#pragma once

#include "npu_doctor/diagnosis/tensor_form.h"
#include "npu_doctor/formats/graph.h"

namespace npu_doctor {

TensorForm formOf(const ModelGraph& graph, int32_t tensor);
std::shared_ptr<const OperatorForms> formsOf(const ModelGraph& graph);

}  // namespace npu_doctor
