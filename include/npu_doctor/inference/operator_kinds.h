// What the kind of an operator means for comparing its results.
#pragma once

#include "npu_doctor/inference/difference.h"
#include "npu_doctor/rewrite/units.h"

namespace npu_doctor {

/// Whether the least change of an input can change the result wholly, as for the best boxes or the greatest value.
bool makesChoice(const ModelGraph& graph, const GraphOperator& step);

/// The units of a set that make no choice and follow none within the set. Only their results can be compared after a
/// chain of operators.
UnitSet beforeChoices(const Units& units, const UnitSet& set);

/// Whether two correct implementations may give quite different results for the very same input.
bool hasManyRightResults(const GraphOperator& step);

/// Whether a run may depend on earlier runs or on chance.
bool variesBetweenRuns(const ModelGraph& graph);

using TensorValues = std::map<int32_t, TensorValue>;

/// Compares one of a unit's outputs with the CPU's. `cpu` holds the unit's inputs and outputs.
Deviation differenceOfUnit(const Units& units, size_t unit, size_t output, const TensorValues& cpu,
                           const TensorValue& npu);

}  // namespace npu_doctor
