// What the kind of an operator means for comparing its results.
#pragma once

#include "npu_doctor/inference/difference.h"
#include "npu_doctor/rewrite/units.h"

namespace npu_doctor {

/// Whether the least change of an input can change the result wholly, as for the best boxes or the greatest value.
bool makesChoice(const ModelGraph& graph, const GraphOperator& step);

/// The model without its choices, cut where they were. Only within such a stretch can a chain of operators be compared.
/// The operators must be in the order in which they run, as both formats demand.
std::vector<UnitSet> stretchesBetweenChoices(const Units& units);

/// Whether two correct implementations may give quite different results for the very same input.
bool hasManyRightResults(const GraphOperator& step);

/// Whether a run may depend on earlier runs or on chance.
bool variesBetweenRuns(const ModelGraph& graph);

using TensorValues = std::map<int32_t, TensorValue>;

/// Whether the right result says nothing, as with weights that are all zero. `cpu` holds the unit's inputs and outputs.
bool zerosWouldPass(const Units& units, size_t unit, const TensorValues& cpu);

/// Compares one of a unit's outputs with the CPU's. `cpu` holds the unit's inputs and outputs.
Deviation differenceOfUnit(const Units& units, size_t unit, size_t output, const TensorValues& cpu,
                           const TensorValue& npu);

}  // namespace npu_doctor
