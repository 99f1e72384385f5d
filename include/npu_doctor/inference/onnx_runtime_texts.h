// What ONNX Runtime tells only in its verbose log and in its profile.
#pragma once

#include "npu_doctor/inference/runner.h"

namespace npu_doctor {

/// Fills in the counts, and the nodes that are left to the CPU.
void readPlacementLines(const Strings& said, RunnerResults& results);

/// The mean cost of each node of the main graph in the profile's last runs.
std::vector<NodeCost> costsInProfile(std::string_view profile, size_t lastRuns);

}  // namespace npu_doctor
