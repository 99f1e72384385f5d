#include "npu_doctor/rewrite/split.h"

#include <protozero/exception.hpp>

#include "npu_doctor/base/error.h"
#include "npu_doctor/formats/onnx_names.h"
#include "npu_doctor/rewrite/units.h"
#include "tflite_layouts.h"
#include "writers.h"

namespace npu_doctor {
namespace {

/// Whether each unit is in the first part.
std::vector<bool> unitsOfStart(const Units& units, const std::vector<Start>& roles) {
  std::vector<bool> fits(units.size());
  std::vector<size_t> wanted;
  for (size_t at = 0; at < units.size(); ++at) {
    const Unit& unit = units[at];
    fits[at] = std::ranges::none_of(unit.operators, [&](size_t step) { return roles[step] == Start::Barred; }) &&
               std::ranges::all_of(unit.feeders, [&](size_t feeder) { return fits[feeder]; });
    if (fits[at] && roles[unit.main[0]] == Start::Wanted) wanted.push_back(at);
  }
  std::vector<bool> isFirst(units.size());
  for (const size_t unit : units.withAncestors(wanted)) isFirst[unit] = true;
  return isFirst;
}

/// An output that is computed from constants or shapes alone belongs to no unit, so its operators are added here.
void addOperatorsOfLooseOutputs(const Units& units, Section& section) {
  const ModelGraph& graph = units.graph();
  std::set<int32_t> needed(graph.outputs.begin(), graph.outputs.end());
  std::set<size_t> operators(section.operators.begin(), section.operators.end());
  const auto isLoose = [&](int32_t tensor) {
    return tensor != kNoTensor && needed.contains(tensor) && !units.producerOf(tensor);
  };
  for (size_t at = graph.operators.size(); at-- > 0;) {
    const GraphOperator& step = graph.operators[at];
    if (std::ranges::none_of(step.outputs, isLoose)) continue;
    operators.insert(at);
    needed.insert(step.inputs.begin(), step.inputs.end());
  }
  section.operators.assign(operators.begin(), operators.end());
}

std::set<int32_t> variablesOf(const ModelGraph& graph, const Section& section) {
  std::set<int32_t> variables;
  for (const size_t step : section.operators) {
    for (const int32_t input : graph.operators[step].inputs) {
      if (input != kNoTensor && graph.tensors[input].variable) variables.insert(input);
    }
  }
  return variables;
}

/// Each part would have a copy of its own, and would miss what the other stores.
void requireNoSharedState(const ModelGraph& graph, const Split& split) {
  for (const GraphOperator& step : graph.operators) {
    if (step.type == "VAR_HANDLE" || step.type == "HASHTABLE" || step.type == "CALL_ONCE")
      throw LimitError("its " + step.type + " keeps state outside the data flow, which two parts could not share");
  }
  const std::set<int32_t> ofFirst = variablesOf(graph, split.first);
  if (std::ranges::any_of(variablesOf(graph, split.second), [&](int32_t tensor) { return ofFirst.contains(tensor); }))
    throw LimitError("operators on both sides of the cut keep their state in one tensor");
}

}  // namespace

Split planSplit(const ModelGraph& graph, const std::vector<Start>& roles) {
  if (contains(graph.outputs, kNoTensor)) throw LimitError("one of its outputs is no tensor");
  const Units units(graph);
  const std::vector<bool> isFirst = unitsOfStart(units, roles);
  UnitSet first;
  UnitSet second;
  for (size_t unit = 0; unit < units.size(); ++unit) (isFirst[unit] ? first : second).push_back(unit);
  if (first.empty()) throw LimitError("no start of it runs on the NPU");
  Split split{{units.sectionOf(first).operators, {}}, {units.sectionOf(second).operators, {}}, {}};
  addOperatorsOfLooseOutputs(units, split.second);
  requireNoSharedState(graph, split);

  const auto comesFromFirst = [&](int32_t tensor) {
    const std::optional<size_t> unit = units.producerOf(tensor);
    return unit && isFirst[*unit];
  };
  const std::set<int32_t> ofSecond = tensorsComputedBy(graph, split.second.operators);
  for (const int32_t output : graph.outputs) {
    if (!comesFromFirst(output) && !ofSecond.contains(output))
      throw LimitError("one of its outputs is an input or a constant, which neither part would give");
    addOnce(comesFromFirst(output) ? split.first.outputs : split.second.outputs, output);
  }
  if (split.second.outputs.empty()) throw LimitError("its first partition already gives all its outputs");
  std::ranges::copy_if(inputsOf(graph, {split.second}), std::back_inserter(split.cut), comesFromFirst);
  for (const int32_t tensor : split.cut) addOnce(split.first.outputs, tensor);
  if (split.first.outputs.empty()) throw LimitError("nothing uses what its first partition computes");
  return split;
}

void requireSplittableFile(std::string_view bytes, const std::string& format) {
  constexpr size_t kSignatures = 7;
  if (format != "tflite" && format != "onnx") throw LimitError("only TFLite and ONNX models can be split");
  if (format == "tflite" && FlatTable::rootOf(bytes).count(kSignatures) > 1)
    throw LimitError("it has several signatures; export each as a model of its own");
}

std::vector<std::string_view> tensorNamesIn(std::string_view bytes, const std::string& format) try {
  constexpr size_t kNameOfTensor = 3;
  if (format == "onnx") return onnxTensorNames(bytes);
  const FlatTable graph = FlatTable::rootOf(bytes).tableAt(tflite_layout::kGraphs, 0);
  std::vector<std::string_view> names(graph.count(tflite_layout::kTensors));
  for (size_t at = 0; at < names.size(); ++at)
    names[at] = graph.tableAt(tflite_layout::kTensors, at).elements(kNameOfTensor, 1);
  return names;
} catch (const protozero::exception& error) {
  throw FormatError(std::string("the file is truncated or not ONNX (") + error.what() + ")");
}

}  // namespace npu_doctor
