#include "npu_doctor/inference/operator_kinds.h"

#include "npu_doctor/inference/tensors.h"

namespace npu_doctor {
namespace {

// These patterns cover the names of both formats, in lower case.
constexpr std::string_view kByChance = "random*|multinomial|bernoulli";
constexpr std::string_view kSelectsBoxes = "*non*max*suppression*|*detection_postprocess";
constexpr std::string_view kChoosesIndex = "arg*m??";
constexpr std::string_view kSorts = "topk*";
constexpr std::string_view kRoundsToWhole = "floor*|ceil|round|sign|mod";
/// These put tensors of different ranges into one, whose range says nothing about the smaller.
constexpr std::string_view kJoins = "concat*|pack";
constexpr std::string_view kMayCancel = "add|add_n|sub|sum|mean|reducesum|reducemean|*average*pool*";

bool isOfKind(const GraphOperator& step, std::string_view patterns) { return globMatches(patterns, lower(step.type)); }

int64_t axisOfChoice(const ModelGraph& graph, const GraphOperator& step) {
  if (isOfKind(step, kSorts)) return wholeNumber(step.number("axis", -1));
  const GraphTensor* given = graph.tensorAt(step.inputs, 1);
  if (given != nullptr && given->values && !given->values->empty()) return wholeNumber(given->values->front());
  return wholeNumber(step.number("axis", 0));
}

/// A small sum of large floats keeps the rounding error of its terms, which have 11 bits on many NPUs.
double stepOfSum(const Units& units, size_t unit, const TensorValues& cpu) {
  constexpr double kFinerThanAStep = 32;
  double step = 0;
  for (const int32_t input : units[unit].inputs) {
    if (isFloat(cpu.at(input).type)) step = std::max(step, stepOf({}, cpu.at(input)) / kFinerThanAStep);
  }
  return step;
}

}  // namespace

bool makesChoice(const ModelGraph& graph, const GraphOperator& step) {
  if (hasManyRightResults(step) || isOfKind(step, kChoosesIndex) || isOfKind(step, kSorts) ||
      isOfKind(step, kRoundsToWhole) || isOfKind(step, "nonzero|unique|less*|greater*"))
    return true;
  const GraphTensor* input = graph.tensorAt(step.inputs, 0);
  const GraphTensor* output = graph.tensorAt(step.outputs, 0);
  // An integer convolution's wide result is a sum, and no index.
  return input != nullptr && output != nullptr && !isIndex(input->type) && isIndex(output->type) &&
         !step.type.ends_with("Integer");
}

std::vector<UnitSet> stretchesBetweenChoices(const Units& units) {
  std::vector<UnitSet> stretches;
  std::vector<size_t> choicesUpTo(units.size());
  for (const size_t unit : units.all()) {
    size_t& choices = choicesUpTo[unit];
    for (const size_t feeder : units[unit].feeders) choices = std::max(choices, choicesUpTo[feeder]);
    if (makesChoice(units.graph(), units.mainOperator(unit))) {
      ++choices;
      continue;
    }
    stretches.resize(std::max(stretches.size(), choices + 1));
    stretches[choices].push_back(unit);
  }
  std::erase(stretches, UnitSet());
  return stretches;
}

bool hasManyRightResults(const GraphOperator& step) {
  const bool sortsInAnyOrder = isOfKind(step, kSorts) && step.number("sorted", 1) == 0;
  return isOfKind(step, kByChance) || isOfKind(step, kSelectsBoxes) || sortsInAnyOrder;
}

bool variesBetweenRuns(const ModelGraph& graph) {
  return std::ranges::any_of(graph.tensors, &GraphTensor::variable) ||
         std::ranges::any_of(graph.operators, [](const GraphOperator& step) {
           return isOfKind(step, kByChance) || step.type == "ASSIGN_VARIABLE";
         });
}

bool zerosWouldPass(const Units& units, size_t unit, const TensorValues& cpu) {
  for (size_t output = 0; output < units[unit].outputs.size(); ++output) {
    const int32_t tensor = units[unit].outputs[output];
    const std::vector<double>& zeroPoints = units.graph().tensors[tensor].zeroPoints;
    TensorValue zeros = cpu.at(tensor);
    const auto passesWith = [&](double zero) {
      for (size_t at = 0, count = Elements(zeros).size(); at < count; ++at) setElement(zeros, at, zero);
      return differenceOfUnit(units, unit, output, cpu, zeros).fault.empty();
    };
    if (!passesWith(0) && (zeroPoints.empty() || !passesWith(zeroPoints[0]))) return false;
  }
  return true;
}

Deviation differenceOfUnit(const Units& units, size_t unit, size_t output, const TensorValues& cpu,
                           const TensorValue& npu) {
  const ModelGraph& graph = units.graph();
  const GraphOperator& step = units.mainOperator(unit);
  const int32_t tensor = units[unit].outputs[output];
  const TensorValue& expected = cpu.at(tensor);
  const int channelAxis = graph.format == "onnx" ? 1 : -1;
  const bool givesIndices = isOfKind(step, kChoosesIndex) || (isOfKind(step, kSorts) && output == 1);
  if (givesIndices && !units[unit].inputs.empty()) {
    const int32_t input = units[unit].inputs.front();
    return differenceOfChoices(expected, npu, cpu.at(input), axisOfChoice(graph, step),
                               stepOf(graph.tensors[input], cpu.at(input)));
  }
  if (isOfKind(step, kJoins) && isFloat(expected.type)) return differenceOfJoinedFloats(expected, npu, channelAxis);
  double size = stepOf(graph.tensors[tensor], expected);
  if (isOfKind(step, kRoundsToWhole)) size = std::max(size, 1.0);
  if (isOfKind(step, kMayCancel) && isFloat(expected.type)) size = std::max(size, stepOfSum(units, unit, cpu));
  return differenceOf(expected, npu, size, channelAxis);
}

}  // namespace npu_doctor
