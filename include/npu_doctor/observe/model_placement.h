#pragma once

#include "npu_doctor/checks/inspection.h"
#include "npu_doctor/diagnosis/placement.h"
#include "npu_doctor/formats/graph.h"

namespace npu_doctor {

struct PlacedModel {
  std::vector<Placement> placements;
  std::vector<Result> results;  ///< One for each placement, or one that says why there is none.
  bool isComparison = false;    ///< No stack was named, so it is enough that one of several takes the model.
};

/// Places a model's operators on the stacks that the question names, or else on those of the system. Throws InputError.
PlacedModel placeModel(const RuleSet& ruleSet, Inspection& inspection, const Question& question,
                       const NamedModel& model);

/// Whether a graph holds the operators into which some NPU's compiler packs a model.
bool isCompiled(const PackItems& items, const ModelGraph& graph);

}  // namespace npu_doctor
