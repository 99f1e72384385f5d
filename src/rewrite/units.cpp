#include "npu_doctor/rewrite/units.h"

#include <numeric>
#include <set>

namespace npu_doctor {
namespace {

/// Groups a graph's operators into units.
class UnitFinder {
 public:
  explicit UnitFinder(const ModelGraph& graph)
      : graph_(graph),
        computedBy_(graph.tensors.size()),
        readBy_(graph.tensors.size()),
        isStatic_(graph.operators.size()),
        isTaken_(graph.operators.size()) {
    for (size_t at = 0; at < graph.operators.size(); ++at) {
      const GraphOperator& step = graph.operators[at];
      isStatic_[at] = computesNoData(step);
      for (const int32_t input : present(step.inputs)) readBy_[input].push_back(at);
      for (const int32_t output : present(step.outputs)) computedBy_[output] = at;
    }
  }

  std::vector<Unit> find() {
    std::vector<Unit> units;
    for (size_t at = 0; at < graph_.operators.size(); ++at) {
      if (isStatic_[at] || isTaken_[at] || onlyServesOthers(at)) continue;
      Unit& unit = units.emplace_back(Unit{{at}, {at}});
      for (const int32_t output : present(graph_.operators[at].outputs)) addResult(unit, output);
      addHelpers(unit);
    }
    return units;
  }

 private:
  static std::vector<int32_t> present(std::vector<int32_t> tensors) {
    std::erase(tensors, kNoTensor);
    return tensors;
  }

  [[nodiscard]] const std::string& typeOf(size_t step) const { return graph_.operators[step].type; }
  [[nodiscard]] bool isOutput(int32_t tensor) const { return contains(graph_.outputs, tensor); }

  /// A runtime folds such an operator into a constant. If its result were an input, its reader's shape would be open.
  [[nodiscard]] bool computesNoData(const GraphOperator& step) const {
    if (globMatches("Constant|Shape|Size|SHAPE|RANK", step.type)) return true;
    const std::vector<int32_t> inputs = present(step.inputs);
    if (inputs.empty() || step.outputs.empty() || lower(step.type).starts_with("random")) return false;
    return std::ranges::all_of(inputs, [&](int32_t input) {
      const GraphTensor& tensor = graph_.tensors[input];
      return (tensor.constant && !tensor.variable) || (computedBy_[input] && isStatic_[*computedBy_[input]]);
    });
  }

  [[nodiscard]] bool onlyServesOthers(size_t step) const {
    const std::vector<int32_t> outputs = present(graph_.operators[step].outputs);
    return typeOf(step) == "DequantizeLinear" && outputs.size() == 1 && !isOutput(outputs[0]) &&
           !readBy_[outputs[0]].empty();
  }

  [[nodiscard]] bool isOnlyQuantised(int32_t tensor) const {
    return !isOutput(tensor) && !readBy_[tensor].empty() && std::ranges::all_of(readBy_[tensor], [&](size_t reader) {
      const GraphOperator& step = graph_.operators[reader];
      return step.type == "QuantizeLinear" && step.inputs[0] == tensor && !isTaken_[reader];
    });
  }

  /// Providers take an activation between an operator and its QuantizeLinear as a part of that operator.
  [[nodiscard]] std::optional<size_t> activationAfter(int32_t tensor) const {
    if (isOutput(tensor) || readBy_[tensor].size() != 1) return std::nullopt;
    const size_t reader = readBy_[tensor][0];
    const std::vector<int32_t> outputs = present(graph_.operators[reader].outputs);
    const bool isPart = globMatches("Relu|Clip", typeOf(reader)) && !isTaken_[reader] && outputs.size() == 1 &&
                        isOnlyQuantised(outputs[0]);
    return isPart ? std::optional(reader) : std::nullopt;
  }

  void take(Unit& unit, size_t step) {
    isTaken_[step] = true;
    unit.operators.push_back(step);
  }

  void addResult(Unit& unit, int32_t tensor) {
    if (const std::optional<size_t> activation = activationAfter(tensor)) {
      take(unit, *activation);
      unit.main.push_back(*activation);
      tensor = present(graph_.operators[*activation].outputs)[0];
    }
    if (!isOnlyQuantised(tensor)) return unit.outputs.push_back(tensor);
    for (const size_t reader : readBy_[tensor]) {
      take(unit, reader);
      append(unit.outputs, present(graph_.operators[reader].outputs));
    }
  }

  void addHelpers(Unit& unit) const {
    std::set<size_t> members(unit.operators.begin(), unit.operators.end());
    for (std::vector<size_t> open = unit.operators; !open.empty();) {
      const size_t step = open.back();
      open.pop_back();
      for (const int32_t input : present(graph_.operators[step].inputs)) {
        const GraphTensor& tensor = graph_.tensors[input];
        const std::optional<size_t> source = computedBy_[input];
        const bool isStored = source ? typeOf(*source) == "Constant" : tensor.constant || tensor.variable;
        if (isStored || (source && members.contains(*source))) continue;
        if (source && (isStatic_[*source] || typeOf(*source) == "DequantizeLinear")) {
          members.insert(*source);
          open.push_back(*source);
        } else {
          addOnce(unit.inputs, input);
        }
      }
    }
    unit.operators.assign(members.begin(), members.end());
  }

  const ModelGraph& graph_;
  std::vector<std::optional<size_t>> computedBy_;
  std::vector<std::vector<size_t>> readBy_;
  std::vector<bool> isStatic_;
  std::vector<bool> isTaken_;
};

}  // namespace

Units::Units(const ModelGraph& graph)
    : graph_(&graph),
      units_(UnitFinder(graph).find()),
      producers_(graph.tensors.size()),
      readers_(graph.tensors.size()) {
  for (size_t unit = 0; unit < units_.size(); ++unit) {
    for (const int32_t output : units_[unit].outputs) producers_[output] = unit;
  }
  for (size_t unit = 0; unit < units_.size(); ++unit) {
    for (const int32_t input : units_[unit].inputs) {
      readers_[input].push_back(unit);
      if (producers_[input]) addOnce(units_[unit].feeders, *producers_[input]);
    }
  }
}

UnitSet Units::all() const {
  UnitSet set(units_.size());
  std::iota(set.begin(), set.end(), 0);
  return set;
}

Section Units::sectionOf(const UnitSet& set) const {
  const auto isOutside = [&](size_t unit) { return !std::ranges::binary_search(set, unit); };
  std::set<size_t> operators;
  Section section;
  for (const size_t unit : set) {
    operators.insert(units_[unit].operators.begin(), units_[unit].operators.end());
    for (const int32_t output : units_[unit].outputs) {
      const UnitSet& readers = readers_[output];
      if (readers.empty() || std::ranges::any_of(readers, isOutside) || contains(graph_->outputs, output))
        section.outputs.push_back(output);
    }
  }
  section.operators.assign(operators.begin(), operators.end());
  return section;
}

std::vector<size_t> Units::withAncestors(std::vector<size_t> start) const {
  std::vector<bool> isListed(units_.size());
  std::erase_if(start, [&](size_t unit) {
    const bool isRepeated = isListed[unit];
    isListed[unit] = true;
    return isRepeated;
  });
  for (size_t next = 0; next < start.size(); ++next) {
    for (const size_t feeder : units_[start[next]].feeders) {
      if (!isListed[feeder]) start.push_back(feeder);
      isListed[feeder] = true;
    }
  }
  return start;
}

}  // namespace npu_doctor
