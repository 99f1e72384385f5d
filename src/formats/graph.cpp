#include "npu_doctor/formats/graph.h"

#include "npu_doctor/base/error.h"
#include "npu_doctor/formats/task_bundle.h"

namespace npu_doctor {

std::optional<double> GraphTensor::elements() const {
  if (!shape || std::ranges::any_of(*shape, [](int64_t size) { return size < 0; })) return std::nullopt;
  double count = 1;
  for (const int64_t size : *shape) count *= static_cast<double>(size);
  return count;
}

const GraphAttribute* GraphOperator::attribute(std::string_view wanted) const {
  const auto found = std::ranges::find(attributes, wanted, &GraphAttribute::name);
  return found == attributes.end() ? nullptr : &*found;
}

double GraphOperator::number(std::string_view wanted, double fallback) const {
  const GraphAttribute* found = attribute(wanted);
  return found == nullptr || found->numbers.empty() ? fallback : found->numbers.front();
}

const GraphTensor* ModelGraph::tensorAt(const std::vector<int32_t>& list, size_t place) const {
  return place < list.size() && list[place] != kNoTensor ? &tensors[list[place]] : nullptr;
}

size_t ModelGraph::endOfGraph(size_t number) const {
  return number < furtherGraphs.size() ? furtherGraphs[number].first : operators.size();
}

void ModelGraph::validate() const {
  const auto check = [&](const std::vector<int32_t>& list) {
    for (const int32_t index : list) {
      if (index < kNoTensor || index >= static_cast<int64_t>(tensors.size()))
        throw FormatError("the file is corrupt: an operator names a tensor that is not there");
    }
  };
  check(inputs);
  check(outputs);
  for (const GraphOperator& step : operators) {
    check(step.inputs);
    check(step.outputs);
  }
  for (size_t at = 0; at < furtherGraphs.size(); ++at) {
    const auto isMissing = [&](uint32_t caller) { return caller >= operators.size(); };
    if (furtherGraphs[at].first > endOfGraph(at + 1) || std::ranges::any_of(furtherGraphs[at].callers, isMissing))
      throw FormatError("the file is corrupt: a graph names an operator that is not there");
  }
}

void appendGraph(ModelGraph& whole, ModelGraph added, FurtherGraph place) {
  const auto firstTensor = static_cast<int32_t>(whole.tensors.size());
  const auto firstOperator = static_cast<uint32_t>(whole.operators.size());
  const auto renumbered = [&](std::vector<int32_t> tensors) {
    for (int32_t& tensor : tensors) tensor += tensor == kNoTensor ? 0 : firstTensor;
    return tensors;
  };
  place.first = firstOperator;
  whole.furtherGraphs.push_back(std::move(place));
  whole.hasFurtherGraphs = true;
  for (FurtherGraph& further : added.furtherGraphs) {
    further.first += firstOperator;
    for (uint32_t& caller : further.callers) caller += firstOperator;
    whole.furtherGraphs.push_back(std::move(further));
  }
  for (GraphTensor& tensor : added.tensors) whole.tensors.push_back(std::move(tensor));
  for (GraphOperator& step : added.operators) {
    step.inputs = renumbered(std::move(step.inputs));
    step.outputs = renumbered(std::move(step.outputs));
    whole.operators.push_back(std::move(step));
  }
  append(whole.inputs, renumbered(std::move(added.inputs)));
  append(whole.outputs, renumbered(std::move(added.outputs)));
}

std::vector<double> extremesOf(const std::vector<double>& numbers) {
  if (numbers.size() < 2) return numbers;
  const auto [least, greatest] = std::minmax_element(numbers.begin(), numbers.end());
  return {*least, *greatest};
}

std::optional<ModelGraph> readGraph(std::string_view bytes, const ModelSummary& summary) {
  if (!summary.unreadableAs.empty()) return std::nullopt;
  if (!summary.members.empty())
    throw FormatError("it is a MediaPipe task bundle; unpack it with unzip, and give " + summary.members.front());
  if (summary.format == "tflite") return readTfliteGraph(bytes);
  if (summary.format == "onnx") return readOnnxGraph(bytes);
  return summary.format == "dlc" ? std::optional(readDlcGraph(bytes)) : std::nullopt;
}

std::optional<ModelGraph> readWholeModel(std::string_view bytes, const ModelSummary& summary) {
  if (!summary.unreadableAs.empty()) return std::nullopt;
  if (!summary.members.empty()) return readWholeTaskBundle(bytes);
  if (summary.format == "tflite") return readWholeTflite(bytes);
  if (summary.format == "onnx") return readWholeOnnx(bytes);
  return readGraph(bytes, summary);
}

}  // namespace npu_doctor
