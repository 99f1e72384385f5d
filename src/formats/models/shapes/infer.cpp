// Goes through an ONNX graph once, and applies to each output the rule for its operator.
#include <stdexcept>

#include "node.h"

namespace npu_doctor {
namespace shapes {
namespace {

struct OperatorRules {
  const ShapeRule* first = nullptr;
  const ShapeRule* later = nullptr;
};

OperatorRules rulesFor(const std::string& type) {
  static const std::map<std::string, OperatorRules> kByType = [] {
    std::map<std::string, OperatorRules> byType;
    const auto add = [&](const std::string& name, const ShapeRule& rule) {
      OperatorRules& rules = byType[name];
      if (rule.outputs != Outputs::Later) rules.first = &rule;
      if (rule.outputs != Outputs::First) rules.later = &rule;
    };
    for (const std::span<const ShapeRule> rules : {rulesOfElements(), rulesOfLayers(), rulesOfLayout()}) {
      for (const ShapeRule& rule : rules) {
        for (const std::string& name : split(rule.standard)) add(name, rule);
        for (const std::string& name : split(rule.microsoft)) add("com.microsoft." + name, rule);
      }
    }
    return byType;
  }();
  const auto found = kByType.find(type);
  return found == kByType.end() ? OperatorRules() : found->second;
}

ElementType typeOfOutput(const Node& node, const OutputType& type) {
  if (node.step.type == "DynamicQuantizeLinear" && node.output == 2) return ElementType::UInt8;
  if (node.output == 0) {
    for (const char* name : {"to", "dtype", "output_dtype"}) {
      if (node.flag(name)) return onnxElementType(node.integer(name, 0));
    }
    // The reader gives an attribute that holds a tensor the name of its type.
    if (const auto named = std::ranges::find(kElementTypes, node.text("value")); named != kElementTypes.end())
      return static_cast<ElementType>(named - kElementTypes.begin());
  }
  const GraphTensor* like = type.like == kNoInput ? nullptr : node.input(type.like);
  return like == nullptr ? type.otherwise : like->type;
}

/// What the file itself says of a size holds.
void addShape(Shape shape, GraphTensor& output) {
  if (shape.size() > kHighestInferredRank) return;
  const Shape* declared = output.shape && output.shape->size() == shape.size() ? &*output.shape : nullptr;
  for (size_t at = 0; at < shape.size(); ++at) {
    if (shape[at] < 0 || shape[at] >= wholeNumber(INFINITY)) shape[at] = kUnknownSize;
    if (declared != nullptr && (*declared)[at] >= 0) shape[at] = (*declared)[at];
  }
  output.shape = std::move(shape);
}

/// Whether a runtime can compute the operator when it loads the model.
bool givesConstants(const Node& node) {
  const std::string& type = node.step.type;
  if (type == "Bernoulli" || type.starts_with("Random") || node.step.inputs.empty()) return false;
  if ((type == "Shape" || type == "Size") && node.input(0) != nullptr && node.input(0)->elements()) return true;
  return std::ranges::all_of(node.step.inputs,
                             [&](int32_t input) { return input == kNoTensor || node.graph.tensors[input].constant; });
}

void inferOutput(const Node& node, const ShapeRule& rule, GraphTensor& output, OpenValues& openValues) try {
  if (output.type == ElementType::Other) output.type = typeOfOutput(node, rule.type);
  if (!output.elements()) addShape(rule.shape(node), output);
  std::optional<Numbers> values = node.output == 0 ? valuesOfOutput(node, output) : std::nullopt;
  if (!values) return;
  if (output.constant && std::ranges::none_of(*values, [](double value) { return std::isnan(value); })) {
    output.values = std::move(values);
  } else {
    openValues[node.step.outputs[0]] = std::move(*values);
  }
} catch (const NotInferred&) {
  return;
} catch (const std::out_of_range&) {
  return;
}

/// The integer side of a QuantizeLinear or DequantizeLinear gets that operator's scale and zero point.
void addQuantisation(const Node& node, const std::vector<int32_t>& side, ModelGraph& graph) {
  if (node.input(1) == nullptr || graph.tensorAt(side, 0) == nullptr) return;
  GraphTensor& tensor = graph.tensors[side[0]];
  tensor.quantisation = node.input(1)->elements().value_or(1) > 1 ? Quantisation::PerAxis : Quantisation::PerTensor;
  tensor.scales = extremesOf(node.input(1)->values.value_or(Numbers()));
  tensor.zeroPoints = node.input(2) == nullptr ? Numbers{0} : extremesOf(node.input(2)->values.value_or(Numbers()));
}

void inferOperator(ModelGraph& graph, const GraphOperator& step, OpenValues& openValues) {
  const OperatorRules rules = rulesFor(step.type);
  if (rules.first == nullptr) return;
  Node node{graph, openValues, step};
  const bool constant = givesConstants(node);
  for (; node.output < step.outputs.size(); ++node.output) {
    if (step.outputs[node.output] == kNoTensor) continue;
    GraphTensor& output = graph.tensors[step.outputs[node.output]];
    output.constant = constant;
    if (const ShapeRule* rule = node.output == 0 ? rules.first : rules.later)
      inferOutput(node, *rule, output, openValues);
  }
  if (step.type == "QuantizeLinear") addQuantisation(node, step.outputs, graph);
  if (step.type == "DequantizeLinear") addQuantisation(node, step.inputs, graph);
}

}  // namespace
}  // namespace shapes

void inferOnnxShapes(ModelGraph& graph) {
  shapes::OpenValues openValues;
  for (const GraphOperator& step : graph.operators) shapes::inferOperator(graph, step, openValues);
}

}  // namespace npu_doctor
