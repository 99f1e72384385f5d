#include "npu_doctor/inference/workbench.h"

#include <set>

#include "npu_doctor/inference/tensors.h"

namespace npu_doctor {
namespace {

/// A tensor of unknown shape is taken to be as large as the largest that it is computed from.
std::vector<double> estimatedBytes(const ModelGraph& graph) {
  constexpr size_t kUsualWidth = 4;
  std::vector<double> elements;
  for (const GraphTensor& tensor : graph.tensors) elements.push_back(tensor.elements().value_or(0));
  for (const int32_t input : graph.inputs)
    elements[input] = GraphTensor{.shape = shapeToRun(graph.tensors[input])}.elements().value_or(0);
  for (const GraphOperator& step : graph.operators) {
    double largest = 0;
    for (const int32_t input : step.inputs) {
      if (input != kNoTensor && !graph.tensors[input].constant) largest = std::max(largest, elements[input]);
    }
    for (const int32_t output : step.outputs) {
      if (output != kNoTensor && !graph.tensors[output].elements()) elements[output] = largest;
    }
  }
  for (size_t at = 0; at < elements.size(); ++at) {
    const size_t width = widthOf(graph.tensors[at].type);
    elements[at] *= static_cast<double>(width == 0 ? kUsualWidth : width);
  }
  return elements;
}

std::vector<int32_t> inputsAndOutputs(const ModelGraph& graph, const Piece& piece) {
  std::vector<int32_t> tensors = inputsOf(graph, piece);
  for (const Section& section : piece) append(tensors, section.outputs);
  return tensors;
}

}  // namespace

Workbench::Workbench(const SourceModel& source, const std::vector<TensorValue>& input, const RunTrial& runTrial)
    : source_(source),
      input_(input),
      runTrial_(runTrial),
      units_(*source.graph),
      measured_(*source.graph),
      bytes_(estimatedBytes(*source.graph)) {
  for (GraphTensor& tensor : measured_.tensors) {
    if (!tensor.constant && measured_.format == "onnx") tensor = {};
  }
  for (size_t at = 0; at < input.size(); ++at) remember(measured_.inputs[at], input[at]);
}

void Workbench::remember(int32_t tensor, const TensorValue& value) {
  if (widthOf(value.type) == 0) return;
  measured_.tensors[tensor].type = value.type;
  measured_.tensors[tensor].shape = value.shape;
}

Section Workbench::sectionThatComputes(std::vector<int32_t> tensors) const {
  std::vector<size_t> last;
  last.reserve(tensors.size());
  for (const int32_t tensor : tensors) last.push_back(*units_.producerOf(tensor));
  // An operator without a result sets up state, such as a variable, that others read.
  for (size_t unit = 0; unit < units_.size(); ++unit) {
    if (units_[unit].outputs.empty()) last.push_back(unit);
  }
  UnitSet needed = units_.withAncestors(last);
  std::ranges::sort(needed);
  return {units_.sectionOf(needed).operators, std::move(tensors)};
}

std::optional<TensorValues> Workbench::cpuValuesFor(const Piece& piece) {
  TensorValues values;
  for (size_t at = 0; at < input_.size(); ++at) values[graph().inputs[at]] = input_[at];
  std::set<int32_t> wanted;
  for (const int32_t tensor : inputsAndOutputs(graph(), piece)) {
    if (values.contains(tensor)) continue;
    if (!units_.producerOf(tensor)) return std::nullopt;
    wanted.insert(tensor);
  }
  if (wanted.empty()) return values;
  const Piece exposing = {sectionThatComputes({wanted.begin(), wanted.end()})};
  const Feed feed = feedFor(exposing, values);
  if (contains(feed, nullptr)) return std::nullopt;
  RunnerRun cpu = run(Processor::Cpu, exposing, {feed}).run;
  if (!cpu.finished()) return std::nullopt;
  auto value = cpu.results.outputs[0].begin();
  for (const int32_t tensor : wanted) {
    remember(tensor, *value);
    values[tensor] = std::move(*value++);
  }
  return values;
}

bool Workbench::hasOnlyNumbers(const Section& section, const TensorValues& values) const {
  return !section.outputs.empty() && std::ranges::all_of(inputsAndOutputs(graph(), {section}), [&](int32_t tensor) {
    return widthOf(values.at(tensor).type) > 0;
  });
}

Feed Workbench::feedFor(const Piece& piece, const TensorValues& values) const {
  Feed feed;
  for (const int32_t input : inputsOf(graph(), piece))
    feed.push_back(values.contains(input) ? &values.at(input) : nullptr);
  return feed;
}

WrittenPiece Workbench::write(const Piece& piece) const {
  return writePiece({source_.bytes, &measured_, source_.readWeights}, piece);
}

PieceRun Workbench::run(Processor on, const Piece& piece, const std::vector<Feed>& feeds,
                        std::optional<double> timeLimit) {
  PieceRun result{.written = write(piece)};
  // The CPU's fused integer kernels may saturate, so the reference does without them. Further optimisation would not
  // change what a provider gets, but it would rename the nodes that are left to the CPU.
  const Optimisation optimisation = on == Processor::Cpu ? Optimisation::Off : Optimisation::Basic;
  result.run = runTrial_(
      {.on = on, .piece = result.written.bytes, .feeds = feeds, .optimisation = optimisation, .timeLimit = timeLimit});
  size_t expected = 0;
  for (const Section& section : piece) expected += section.outputs.size();
  RunnerResults& results = result.run.results;
  const auto isWhole = [&](const std::vector<TensorValue>& outputs) { return outputs.size() == expected; };
  results.done =
      results.done && results.outputs.size() == feeds.size() && std::ranges::all_of(results.outputs, isWhole);
  return result;
}

std::vector<std::vector<size_t>> Workbench::groupsWithin(double bytes, const Piece& piece) const {
  std::vector<std::vector<size_t>> groups;
  double used = 0;
  for (size_t at = 0; at < piece.size(); ++at) {
    double needed = 0;
    for (const int32_t tensor : inputsAndOutputs(graph(), {piece[at]})) needed += bytes_[tensor];
    if (groups.empty() || used + needed > bytes) {
      groups.emplace_back();
      used = 0;
    }
    groups.back().push_back(at);
    used += needed;
  }
  return groups;
}

double Workbench::bytesOfAllTensors() const {
  double bytes = 0;
  for (size_t unit = 0; unit < units_.size(); ++unit) {
    for (const int32_t output : units_[unit].outputs) bytes += bytes_[output];
  }
  return bytes;
}

ReportedTensor Workbench::describeTensor(int32_t tensor) const {
  const GraphTensor& declared = graph().tensors[tensor];
  const GraphTensor& seen = measured_.tensors[tensor].shape ? measured_.tensors[tensor] : declared;
  return {kElementTypes.at(static_cast<size_t>(seen.type)), seen.shape.value_or(Shape()), declared.scales,
          declared.zeroPoints};
}

std::vector<ReportedOperator> Workbench::describe(const UnitSet& set) const {
  std::vector<ReportedOperator> described;
  for (const size_t number : set) {
    const Unit& unit = units_[number];
    // An input is shown in the form in which it is stored, before any DequantizeLinear.
    std::map<int32_t, int32_t> stored;
    for (const size_t member : unit.operators) {
      const GraphOperator& step = graph().operators[member];
      if (step.type == "DequantizeLinear" && !step.inputs.empty() && !step.outputs.empty())
        stored[step.outputs[0]] = step.inputs[0];
    }
    for (const size_t index : unit.main) {
      const GraphOperator& step = graph().operators[index];
      ReportedOperator& added = described.emplace_back(ReportedOperator{index, step.type, step.name});
      for (int32_t input : step.inputs) {
        if (stored.contains(input)) input = stored[input];
        if (input != kNoTensor) added.inputs.push_back(describeTensor(input));
      }
      for (const int32_t output : unit.outputs) added.outputs.push_back(describeTensor(output));
    }
  }
  return described;
}

Piece partOf(const Piece& piece, const std::vector<size_t>& sections) {
  Piece part;
  for (const size_t section : sections) part.push_back(piece[section]);
  return part;
}

}  // namespace npu_doctor
