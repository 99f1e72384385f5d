#pragma once

#include "npu_doctor/checks/inspection.h"
#include "npu_doctor/trace/submission.h"

namespace npu_doctor {

/// A row of the table `submissions`.
struct DriverRow {
  const Table::Row* row = nullptr;
  std::string accelerator;
  SubmissionRule rule = {};
  std::string interrupts = {};
  std::string sharedWith = {};  ///< An expression for the lines of those that another processor raises too.
  Strings libraries = {};       ///< Shell patterns for the delegates and backends that lead to this driver.
  std::string ambiguous = {};   ///< What else such a call may be. Empty if it is always work for the NPU.
  std::string elsewhere = {};   ///< How work may reach the NPU without such a call. Empty if it cannot.
};

/// It names the calls that a row of `submissions` counts, so it is the same in every release that counts the same.
std::string keyOfSubmissionRow(const Table::Row& row);

/// Those of the accelerators that are there. Throws InputError.
std::vector<DriverRow> driverRows(const RuleSet& ruleSet, Inspection& board);

}  // namespace npu_doctor
