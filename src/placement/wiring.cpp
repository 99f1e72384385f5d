#include <map>
#include <set>

#include "npu_doctor/placement/constraint.h"

namespace npu_doctor {
namespace {

bool marksAnInput(const std::vector<bool>& marks, const GraphOperator& step, size_t first, size_t last = SIZE_MAX) {
  for (size_t at = first; at < step.inputs.size() && at <= last; ++at) {
    if (step.inputs[at] != kNoTensor && marks[step.inputs[at]]) return true;
  }
  return false;
}

bool givesRunTimeValues(const Wiring& wiring, const GraphOperator& step) {
  if (step.type == "Shape" || step.type == "Size" || step.type == "SHAPE")
    return marksAnInput(wiring.hasRunTimeShape, step, 0);
  // Of its second input, CastLike takes only the type.
  return marksAnInput(wiring.hasRunTimeValues, step, 0, step.type == "CastLike" ? 0 : SIZE_MAX);
}

bool givesRunTimeShape(const Wiring& wiring, const GraphOperator& step) {
  // These are the first and the last of the inputs whose values decide the size of the output.
  static const std::map<std::string_view, std::pair<size_t, size_t>> kSizingInputs = {
      {"Compress", {1, 1}},  {"ConstantOfShape", {0, 0}},
      {"Expand", {1, 1}},    {"NonMaxSuppression", {0, 1}},
      {"NonZero", {0, 0}},   {"Pad", {1, 1}},
      {"Range", {0, 2}},     {"Reshape", {1, 1}},
      {"Resize", {2, 3}},    {"Slice", {1, 4}},
      {"Split", {1, 1}},     {"Squeeze", {1, 1}},
      {"Tile", {1, 1}},      {"TopK", {1, 1}},
      {"Unsqueeze", {1, 1}}, {"Upsample", {1, 1}}};
  // Other operators may give a fixed shape again, as a reduction or a broadcast does.
  static const std::set<std::string_view> kKeepingEverySize = {
      "Cast", "Clip",    "DequantizeLinear", "Exp",  "Identity",  "QuantizeLinear",
      "Relu", "Sigmoid", "Softmax",          "Tanh", "Transpose", "Unsqueeze"};
  if (marksAnInput(wiring.hasRunTimeShape, step, 0, 0) && kKeepingEverySize.contains(step.type)) return true;
  const auto sizing = kSizingInputs.find(step.type);
  return sizing != kSizingInputs.end() &&
         marksAnInput(wiring.hasRunTimeValues, step, sizing->second.first, sizing->second.second);
}

void markRunTimeOutputs(Wiring& wiring, const GraphOperator& step) {
  const bool values = givesRunTimeValues(wiring, step);
  const bool shape = wiring.graph.format == "onnx" && givesRunTimeShape(wiring, step);
  for (const int32_t output : step.outputs) {
    if (output == kNoTensor) continue;
    wiring.hasRunTimeValues[output] = values;
    // A runtime believes the shape that the file declares.
    wiring.hasRunTimeShape[output] = shape && !wiring.graph.tensors[output].elements();
  }
}

void addUsers(const Wiring& wiring, int32_t tensor, std::string_view passed, std::vector<const GraphOperator*>& users) {
  for (const uint32_t consumer : wiring.consumers[tensor]) {
    const GraphOperator& step = wiring.graph.operators[consumer];
    if (passed.empty() || step.type != passed || wiring.graph.tensorAt(step.outputs, 0) == nullptr) {
      users.push_back(&step);
    } else {
      addUsers(wiring, step.outputs[0], passed == "QuantizeLinear" ? "DequantizeLinear" : "", users);
    }
  }
}

/// A shape that could not be inferred is taken as open if it is computed from one that the model leaves open.
std::vector<bool> tensorsThatVary(const ModelGraph& graph) {
  std::vector<bool> varies(graph.tensors.size());
  for (const int32_t input : graph.inputs) {
    if (input != kNoTensor) varies[input] = graph.tensors[input].shape && !graph.tensors[input].elements();
  }
  for (const GraphOperator& step : graph.operators) {
    if (std::ranges::none_of(step.inputs, [&](int32_t input) { return input != kNoTensor && varies[input]; })) continue;
    for (const int32_t output : step.outputs) {
      if (output != kNoTensor) varies[output] = !graph.tensors[output].elements();
    }
  }
  return varies;
}

}  // namespace

Wiring::Wiring(const ModelGraph& model)
    : graph(model),
      producers(model.tensors.size(), kNobody),
      consumers(model.tensors.size()),
      isInput(model.tensors.size()),
      isOutput(model.tensors.size()),
      hasRunTimeShape(model.tensors.size()),
      varies(tensorsThatVary(model)) {
  for (const GraphTensor& tensor : graph.tensors) isConstant.push_back(tensor.constant);
  const auto forEach = [](const std::vector<int32_t>& tensors, const auto& visit) {
    for (const int32_t tensor : tensors) {
      if (tensor != kNoTensor) visit(tensor);
    }
  };
  forEach(graph.inputs, [&](int32_t tensor) { isInput[tensor] = true; });
  forEach(graph.outputs, [&](int32_t tensor) { isOutput[tensor] = true; });
  hasRunTimeValues = isInput;
  for (uint32_t index = 0; index < graph.operators.size(); ++index) {
    forEach(graph.operators[index].inputs, [&](int32_t tensor) { consumers[tensor].push_back(index); });
    forEach(graph.operators[index].outputs, [&](int32_t tensor) { producers[tensor] = static_cast<int32_t>(index); });
    markRunTimeOutputs(*this, graph.operators[index]);
  }
}

const GraphOperator* Wiring::originOf(int32_t tensor) const {
  const auto producerOf = [&](int32_t made) {
    return made == kNoTensor || producers[made] == kNobody ? nullptr : &graph.operators[producers[made]];
  };
  const GraphOperator* origin = producerOf(tensor);
  for (const std::string_view passed : {"DequantizeLinear", "QuantizeLinear"}) {
    if (origin != nullptr && origin->type == passed && !origin->inputs.empty()) origin = producerOf(origin->inputs[0]);
  }
  return origin;
}

std::vector<const GraphOperator*> Wiring::usersOf(int32_t tensor) const {
  std::vector<const GraphOperator*> users;
  addUsers(*this, tensor, "QuantizeLinear", users);
  return users;
}

}  // namespace npu_doctor
