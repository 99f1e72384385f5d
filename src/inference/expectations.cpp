#include "npu_doctor/inference/expectations.h"

#include "npu_doctor/inference/operator_kinds.h"
#include "npu_doctor/inference/tensors.h"

namespace npu_doctor {
namespace {

/// The converters give LOGISTIC and SOFTMAX this scale, and the least value of the type as the zero point.
bool holdsProbabilities(const GraphTensor& tensor) {
  if (tensor.scales.size() != 1 || tensor.zeroPoints.size() != 1) return false;
  const double least = tensor.type == ElementType::Int8 ? -128 : 0;
  const double range = tensor.scales[0] * (widthOf(tensor.type) == 1 ? 256 : 32768);
  return std::abs(range - 1) < 0.01 && tensor.zeroPoints[0] == least;
}

}  // namespace

bool mayStayTheSame(const GraphTensor& tensor, const TensorValue& value) {
  const Elements elements(value);
  if (elements.size() == 0 || isIndex(value.type)) return true;
  bool isUniform = true;
  bool isWithinOne = true;
  for (size_t at = 0; at < elements.size(); ++at) {
    isUniform = isUniform && elements[at] == elements[0];
    isWithinOne = isWithinOne && elements[at] >= 0 && elements[at] <= 1;
  }
  // Integers without a scale are labels.
  if (!isFloat(value.type) && tensor.scales.empty()) return true;
  if (isFloat(value.type) ? !isWithinOne : !holdsProbabilities(tensor)) return false;
  if (!isUniform) return true;
  const bool isListOfClasses = value.shape.size() <= 2 && elements.size() > 1;
  return !isListOfClasses && elements[0] == (isFloat(value.type) ? 0 : tensor.zeroPoints[0]);
}

std::vector<bool> followsFromChoice(const ModelGraph& graph) {
  std::vector<bool> chosen(graph.tensors.size());
  for (const GraphOperator& step : graph.operators) {
    const bool chooses = makesChoice(graph, step) || std::ranges::any_of(step.inputs, [&](int32_t input) {
                           return input != kNoTensor && chosen[input];
                         });
    for (const int32_t output : step.outputs) {
      if (output != kNoTensor) chosen[output] = chooses;
    }
  }
  return chosen;
}

std::vector<int32_t> innerResultsOf(const ModelGraph& graph, const std::vector<size_t>& operators) {
  std::vector<bool> isComputed(graph.tensors.size());
  std::vector<int32_t> results;
  for (size_t at = 0; at < graph.operators.size(); ++at) {
    const GraphOperator& step = graph.operators[at];
    const bool isListed = std::ranges::binary_search(operators, at);
    for (const int32_t tensor : isListed ? step.outputs : step.inputs) {
      if (tensor == kNoTensor) continue;
      if (isListed) isComputed[tensor] = true;
      if (!isListed && isComputed[tensor] && !contains(graph.outputs, tensor)) addOnce(results, tensor);
    }
  }
  return results;
}

}  // namespace npu_doctor
