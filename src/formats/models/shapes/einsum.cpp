#include "npu_doctor/formats/einsum.h"

#include "node.h"

namespace npu_doctor {
namespace {

constexpr std::string_view kEinsumEllipsis = "...";

/// A term with a label for each axis. Those of an ellipsis count down to 1, so they align and sort before the letters.
std::string withEllipsisSpelt(std::string term, size_t axes) {
  const size_t place = term.find(kEinsumEllipsis);
  if (place == std::string::npos) return term;
  std::string labels;
  for (; axes > 0; --axes) labels += static_cast<char>(axes);
  return term.replace(place, kEinsumEllipsis.size(), labels);
}

/// Without an arrow, the output has the ellipsis and then the letters that occur once, in their order.
std::string implicitEinsumOutput(std::string_view inputs) {
  std::string term(kEinsumEllipsis);
  for (char letter = 'A'; letter <= 'z'; ++letter) {
    if (std::ranges::count(inputs, letter) == 1) term += letter;
  }
  return term;
}

}  // namespace

std::optional<EinsumSizes> einsumSizes(const ModelGraph& graph, const GraphOperator& step) {
  const GraphAttribute* attribute = step.attribute("equation");
  if (attribute == nullptr) return std::nullopt;
  const std::string equation = replaceAll(attribute->text, " ", "");
  const size_t arrow = equation.find("->");
  const std::string inputs = equation.substr(0, arrow);
  const Strings terms = splitKeepingEmpty(inputs, ',');
  if (terms.size() != step.inputs.size()) return std::nullopt;

  std::map<char, int64_t> sizes;
  size_t widestEllipsis = 0;
  for (size_t at = 0; at < terms.size(); ++at) {
    const GraphTensor* input = graph.tensorAt(step.inputs, at);
    if (input == nullptr || !input->shape || input->shape->size() > shapes::kHighestInferredRank) return std::nullopt;
    const Shape& shape = *input->shape;
    const size_t unnamed = shape.size() - std::min(shape.size(), withEllipsisSpelt(terms[at], 0).size());
    const std::string labels = withEllipsisSpelt(terms[at], unnamed);
    if (labels.size() != shape.size()) return std::nullopt;
    widestEllipsis = std::max(widestEllipsis, unnamed);
    for (size_t axis = 0; axis < shape.size(); ++axis) {
      int64_t& size = sizes.try_emplace(labels[axis], 1).first->second;
      size = shapes::broadcast({size}, {shape[axis]})[0];
    }
  }

  EinsumSizes found;
  const std::string output = arrow == std::string::npos ? implicitEinsumOutput(inputs) : equation.substr(arrow + 2);
  for (const char label : withEllipsisSpelt(output, widestEllipsis)) {
    if (!sizes.contains(label)) return std::nullopt;
    found.output.push_back(sizes[label]);
    sizes.erase(label);
  }
  for (const auto& [label, size] : sizes) found.summed.push_back(size);
  return found;
}

}  // namespace npu_doctor
