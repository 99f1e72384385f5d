#pragma once

#include "npu_doctor/checks/inspection.h"
#include "npu_doctor/diagnosis/placement.h"

namespace npu_doctor {

/// One result of the probe `inference` for each self-test.
std::vector<Result> inferenceResults(const RuleSet& ruleSet, Inspection& board,
                                     const std::vector<Inference>& inferences);

/// One result of the probe `inference-time` for each self-test whose time means something.
std::vector<Result> inferenceTimeResults(const RuleSet& ruleSet, Inspection& board,
                                         const std::vector<Inference>& inferences);

/// A result of the probe `node-count` wherever a runtime counted other nodes on the NPU than were predicted.
std::vector<Result> countsThatDiffer(const Observations& observed, const std::vector<Placement>& placements);

}  // namespace npu_doctor
