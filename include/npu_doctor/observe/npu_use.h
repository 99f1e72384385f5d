#pragma once

#include "npu_doctor/observe/driver_rows.h"
#include "npu_doctor/trace/watch.h"

namespace npu_doctor {

/// What was counted for one row.
struct CountedCalls {
  const DriverRow* driver;
  CountedWork calls = {};
  bool covered = true;  ///< The row is for this driver's version.
};
/// `unseen` says why work may have been given without being counted. It is empty if there is no such reason.
NpuUse useFromCalls(const std::string& accelerator, const std::vector<CountedCalls>& counted,
                    const std::string& unseen);
NpuUse useFromWatching(const DriverRow& driver, const WatchedUse& seen);

/// One for each accelerator, from what a run or a watch has seen.
std::vector<NpuUse> usesOfNpu(const RuleSet& ruleSet, Inspection& board, const Observations& observed);

/// Those as results of the probe `npu-use`. `command` is null for a watch.
std::vector<Result> useResults(const RuleSet& ruleSet, Inspection& board, const std::vector<NpuUse>& uses,
                               const CommandRecord* command);

}  // namespace npu_doctor
