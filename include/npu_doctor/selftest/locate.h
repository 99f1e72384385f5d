// `--locate`: the search for the fewest operators that show a fault.
#pragma once

#include "npu_doctor/inference/chains.h"
#include "npu_doctor/selftest/dissection.h"

namespace npu_doctor {

/// For a model that crashed, failed or hung on the NPU.
void locateFailure(Dissection& dissection, const RunnerRun& realGraph);

/// For wrong operators. They were seen in a graph with many others, and a vendor will get each one alone.
void confirmAlone(Dissection& dissection);

/// For a model whose operators are right one by one. `compared` are the units that were compared alone, and `whole` is
/// the real graph's difference.
void locateWrongResult(Dissection& dissection, const UnitSet& compared, const std::optional<ChainDeviation>& whole);

}  // namespace npu_doctor
