#pragma once

#include <vector>

#include "npu_doctor/checks/inspection.h"
#include "npu_doctor/logs/kernel_log.h"

namespace npu_doctor {

inline constexpr std::string_view kKernelLogTable = "kernel-log";

/// One for each row of the table `kernel-log`, in its order. Throws InputError.
std::vector<KernelDriver> kernelDriversOf(const RuleSet& ruleSet);
/// The same with the names that a board gives its devices. A row that does not apply there matches nothing.
std::vector<KernelDriver> kernelDriversOf(const RuleSet& ruleSet, Inspection& board);

/// Whether a row of that table is about one of the board's accelerators, and its condition holds.
bool kernelRowApplies(const Table::Row& row, Inspection& board);

}  // namespace npu_doctor
