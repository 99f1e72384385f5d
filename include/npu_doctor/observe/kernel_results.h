#pragma once

#include <vector>

#include "npu_doctor/checks/inspection.h"

namespace npu_doctor {

/// Reads the board's kernel log. The signatures' hits go into its given facts, and the troubles are returned.
std::vector<KernelTrouble> scanKernelLog(const RuleSet& ruleSet, Inspection& board, const Subject& subject);

/// The results of the probe `kernel-log`, for the board's troubles and for those in the log that the user gave.
std::vector<Result> kernelResults(const RuleSet& ruleSet, Inspection& inspection, const Observations& observed,
                                  const std::vector<KernelTrouble>& ofBoard, const std::vector<NpuUse>& uses);

}  // namespace npu_doctor
