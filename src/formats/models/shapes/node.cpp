#include "node.h"

namespace npu_doctor::shapes {

Shape Node::shape(size_t at) const {
  const GraphTensor* tensor = input(at);
  if (tensor == nullptr || !tensor->shape || tensor->shape->size() > kHighestInferredRank) throw NotInferred();
  return *tensor->shape;
}

bool Node::hasValues(size_t at) const {
  return input(at) != nullptr && (input(at)->values || openValues.contains(step.inputs[at]));
}

const Numbers& Node::values(size_t at) const {
  if (!hasValues(at)) throw NotInferred();
  const std::optional<Numbers>& known = input(at)->values;
  return known ? *known : openValues.at(step.inputs[at]);
}

Shape Node::sizes(size_t at) const {
  Shape whole;
  for (const double number : values(at)) whole.push_back(wholeNumber(number));
  return whole;
}

int64_t Node::integer(std::string_view name, int64_t fallback) const {
  return wholeNumber(step.number(name, static_cast<double>(fallback)));
}

Shape Node::list(std::string_view name, size_t at, Shape fallback) const {
  const GraphAttribute* attribute = name.empty() ? nullptr : step.attribute(name);
  if (attribute == nullptr && input(at) == nullptr) return fallback;
  Shape whole;
  for (const double number : attribute != nullptr ? attribute->numbers : values(at)) {
    if (std::isnan(number)) throw NotInferred();
    whole.push_back(wholeNumber(number));
  }
  return whole;
}

std::string_view Node::text(std::string_view name) const {
  const GraphAttribute* attribute = step.attribute(name);
  return attribute == nullptr ? std::string_view() : attribute->text;
}

size_t axisOf(int64_t axis, size_t rank) {
  const int64_t counted = axis < 0 ? axis + static_cast<int64_t>(rank) : axis;
  if (counted < 0 || counted >= static_cast<int64_t>(rank)) throw NotInferred();
  return counted;
}

int64_t productOf(const Shape& shape, size_t from, size_t to) {
  double product = 1;
  for (size_t at = from; at < std::min(to, shape.size()); ++at) {
    if (shape[at] < 0) return kUnknownSize;
    product *= static_cast<double>(shape[at]);
  }
  const int64_t whole = wholeNumber(product);
  return static_cast<double>(whole) == product ? whole : kUnknownSize;
}

Shape broadcast(Shape one, Shape other) {
  if (one.size() < other.size()) std::swap(one, other);
  for (size_t at = 0; at < other.size(); ++at) {
    int64_t& size = one[one.size() - other.size() + at];
    if (size == 1 || (size < 0 && other[at] != 1)) size = other[at];
  }
  return one;
}

Shape ofFirstInput(const Node& node) { return node.shape(); }

Shape ofScalar(const Node& /*node*/) { return {}; }

}  // namespace npu_doctor::shapes
