#include "npu_doctor/placement/forms.h"

#include <map>

#include "npu_doctor/placement/work.h"

namespace npu_doctor {
namespace {

/// Adds numbers that are equal for two lists only if their tensors have the same types and shapes.
void addToKey(const ModelGraph& graph, const std::vector<int32_t>& tensors, std::vector<int64_t>& key) {
  key.push_back(static_cast<int64_t>(tensors.size()));
  for (const int32_t number : tensors) {
    if (number == kNoTensor) {
      key.push_back(-1);
      continue;
    }
    const GraphTensor& tensor = graph.tensors[number];
    key.push_back(static_cast<int64_t>(tensor.type));
    key.push_back(tensor.shape ? static_cast<int64_t>(tensor.shape->size()) : -1);
    if (tensor.shape) append(key, *tensor.shape);
  }
}

}  // namespace

TensorForm formOf(const ModelGraph& graph, int32_t tensor) {
  if (tensor == kNoTensor) return {};
  return {kElementTypes.at(static_cast<size_t>(graph.tensors[tensor].type)), graph.tensors[tensor].shape};
}

std::shared_ptr<const OperatorForms> formsOf(const ModelGraph& graph) {
  auto forms = std::make_shared<OperatorForms>();
  std::map<std::pair<std::vector<int64_t>, double>, uint32_t> numbers;
  std::pair<std::vector<int64_t>, double> key;
  for (const GraphOperator& step : graph.operators) {
    std::optional<double> work = multiplyAccumulates(graph, step);
    if (work && !std::isfinite(*work)) work.reset();
    key.first.clear();
    key.second = work.value_or(-1);
    addToKey(graph, step.inputs, key.first);
    addToKey(graph, step.outputs, key.first);
    const auto [entry, isNew] = numbers.try_emplace(key, static_cast<uint32_t>(forms->distinct.size()));
    forms->ofOperator.push_back(entry->second);
    if (!isNew) continue;
    OperatorForms::Form& form = forms->distinct.emplace_back(OperatorForms::Form{.work = work});
    for (const int32_t input : step.inputs) form.inputs.push_back(formOf(graph, input));
    for (const int32_t output : step.outputs) form.outputs.push_back(formOf(graph, output));
  }
  return forms;
}

}  // namespace npu_doctor
