// The values of the small tensors in which a model computes its sizes.
#include <array>

#include "node.h"

namespace npu_doctor::shapes {
namespace {

/// A list, or a single value that stands for any number of them.
double elementOf(const Node& node, size_t input, size_t at) {
  const Numbers& values = node.values(input);
  if (values.size() > 1 && node.shape(input).size() > 1) throw NotInferred();
  return values.at(values.size() == 1 ? 0 : at);
}

double fromShape(const Node& node, size_t at) {
  const int64_t size = sizesFromShape(node).at(at);
  return size < 0 ? NAN : static_cast<double>(size);
}

double fromSize(const Node& node, size_t /*at*/) { return node.input(0)->elements().value_or(NAN); }

double fromFilling(const Node& node, size_t /*at*/) {
  return node.step.attribute("value") == nullptr ? 0 : node.step.number("value", NAN);
}

double fromRange(const Node& node, size_t at) {
  return node.values(0).at(0) + static_cast<double>(at) * node.values(2).at(0);
}

double fromGather(const Node& node, size_t at) {
  const Numbers& values = node.values(0);
  if (node.shape().size() != 1) throw NotInferred();
  return values[axisOf(node.list("", 1).at(at), values.size())];
}

double fromSlice(const Node& node, size_t at) {
  if (node.shape().size() != 1) throw NotInferred();
  const SliceRange range = rangeOfSlice(node, 0, static_cast<int64_t>(node.values(0).size()));
  return node.values(0).at(range.first + static_cast<int64_t>(at) * range.stride);
}

double fromConcat(const Node& node, size_t at) {
  if (axisOf(node.integer("axis", 0), node.shape().size()) != 0) throw NotInferred();
  size_t input = 0;
  while (at >= node.values(input).size()) at -= node.values(input++).size();
  return node.values(input)[at];
}

double fromProduct(const Node& node, size_t /*at*/) {
  if (node.shape().size() != 1 || node.flag("noop_with_empty_axes")) throw NotInferred();
  double product = 1;
  for (const double value : node.values(0)) product *= value;
  return product;
}

double fromQuotient(const Node& node, size_t at) {
  const double divisor = elementOf(node, 1, at);
  return divisor == 0 ? NAN : elementOf(node, 0, at) / divisor;
}

double fromEqual(const Node& node, size_t at) {
  const double difference = elementOf(node, 0, at) - elementOf(node, 1, at);
  return std::isnan(difference) ? difference : static_cast<double>(difference == 0);
}

double fromWhere(const Node& node, size_t at) {
  const double condition = elementOf(node, 0, at);
  if (std::isnan(condition)) return condition;
  return elementOf(node, condition != 0 ? 1 : 2, at);
}

double fromInput(const Node& node, size_t at) { return node.values(0).at(at); }

struct ValueRule {
  std::string_view type;
  double (*element)(const Node&, size_t at);
};

constexpr std::array kValueRules = {
    ValueRule{"Add", [](const Node& node, size_t at) { return elementOf(node, 0, at) + elementOf(node, 1, at); }},
    ValueRule{"Sub", [](const Node& node, size_t at) { return elementOf(node, 0, at) - elementOf(node, 1, at); }},
    ValueRule{"Mul", [](const Node& node, size_t at) { return elementOf(node, 0, at) * elementOf(node, 1, at); }},
    ValueRule{"Ceil", [](const Node& node, size_t at) { return std::ceil(fromInput(node, at)); }},
    ValueRule{"Floor", [](const Node& node, size_t at) { return std::floor(fromInput(node, at)); }},
    ValueRule{"Neg", [](const Node& node, size_t at) { return -fromInput(node, at); }},
    ValueRule{"Cast", fromInput},
    ValueRule{"Concat", fromConcat},
    ValueRule{"ConstantOfShape", fromFilling},
    ValueRule{"Div", fromQuotient},
    ValueRule{"Equal", fromEqual},
    ValueRule{"Gather", fromGather},
    ValueRule{"Identity", fromInput},
    ValueRule{"Range", fromRange},
    ValueRule{"ReduceProd", fromProduct},
    ValueRule{"Reshape", fromInput},
    ValueRule{"Shape", fromShape},
    ValueRule{"Size", fromSize},
    ValueRule{"Slice", fromSlice},
    ValueRule{"Squeeze", fromInput},
    ValueRule{"Unsqueeze", fromInput},
    ValueRule{"Where", fromWhere}};

double asStoredIn(ElementType type, double value) {
  using enum ElementType;
  if (type == Float32) return static_cast<float>(value);
  if (type == Float16 || type == BFloat16 || type == Float64 || std::isnan(value)) return value;
  return type == Bool ? static_cast<double>(value != 0) : std::trunc(value);
}

}  // namespace

std::optional<Numbers> valuesOfOutput(const Node& node, const GraphTensor& output) {
  const double count = output.elements().value_or(kSmallConstant + 1);
  const bool readsSizes = node.step.type == "Shape" || node.step.type == "Size";
  if (count > kSmallConstant || node.input(0) == nullptr || !(readsSizes || node.hasValues(0))) return std::nullopt;
  for (const ValueRule& rule : kValueRules) {
    if (rule.type != node.step.type) continue;
    Numbers values(static_cast<size_t>(count));
    for (size_t at = 0; at < values.size(); ++at) values[at] = asStoredIn(output.type, rule.element(node, at));
    return values;
  }
  return std::nullopt;
}

}  // namespace npu_doctor::shapes
