// Where the time of an inference goes.
#pragma once

#include "npu_doctor/diagnosis/inference.h"
#include "npu_doctor/inference/runner.h"

namespace npu_doctor {

/// Fills in the steady time of a run that finished, its spread and its split.
void addTimes(const ModelGraph& graph, const RunnerResults& npu, Inference& inference);

/// Handing over a small model takes longer than running it, so a few milliseconds do not count.
bool isSlowerThanCpu(const Inference& inference);
/// By its work or by its time.
bool runsMostlyOnCpu(const Inference& inference);
bool isOverBudget(const Inference& inference);

}  // namespace npu_doctor
