#include "npu_doctor/checks/kernel_drivers.h"

#include <fmt/format.h>

#include <array>

#include "npu_doctor/base/error.h"
#include "npu_doctor/checks/fact_scope.h"

namespace npu_doctor {
namespace {

constexpr std::array<std::pair<const char*, Strings KernelDriver::*>, 13> kKernelLogColumns = {{
    {"devices", &KernelDriver::devices},
    {"processors", &KernelDriver::processors},
    {"lines", &KernelDriver::lines},
    {"symbols", &KernelDriver::symbols},
    {"ignored", &KernelDriver::ignored},
    {"starting", &KernelDriver::starting},
    {"started", &KernelDriver::started},
    {"deferred", &KernelDriver::deferred},
    {"probe_failed", &KernelDriver::probeFailed},
    {"start_failed", &KernelDriver::startFailed},
    {"crashed", &KernelDriver::crashed},
    {"timed_out", &KernelDriver::timedOut},
    {"complaint", &KernelDriver::complaint},
}};

Strings writtenIn(const Table::Row& row, std::string_view column) {
  Strings texts;
  if (const auto cell = row.columns.find(column); cell != row.columns.end()) {
    for (const Template& value : cell->second) texts.push_back(value.outline());
  }
  std::erase(texts, "");
  return texts;
}

void requireExpression(const Table::Row& row, std::string_view column, const std::string& expression) try {
  static_cast<void>(Pattern(expression));
} catch (const FormatError& error) {
  throw InputError("bad-rules", fmt::format("{}: '{}' of kernel-log: {}", row.origin, column, error.what()));
}

}  // namespace

std::vector<KernelDriver> kernelDriversOf(const RuleSet& ruleSet) {
  const std::vector<Table::Row>& rows = ruleSet.table(kKernelLogTable).rows;
  std::vector<KernelDriver> drivers(rows.size());
  for (size_t index = 0; index < rows.size(); ++index) {
    const Table::Row& row = rows[index];
    const bool isForAll = !row.columns.contains("accelerator");
    drivers[index].several = contains(writtenIn(row, "several"), "true");
    for (const auto& [column, member] : kKernelLogColumns) {
      for (const std::string& expression : writtenIn(row, column)) {
        // The built-in rows have been tested, and compiling them all would slow every start.
        if (ruleSet.files().back().added) requireExpression(row, column, expression);
        for (size_t other = 0; other < rows.size(); ++other) {
          if (isForAll ? rows[other].columns.contains("accelerator") : other == index)
            (drivers[other].*member).push_back(expression);
        }
      }
    }
  }
  return drivers;
}

bool kernelRowApplies(const Table::Row& row, Inspection& board) {
  return board.accelerators.find(join(writtenIn(row, "accelerator"))) != nullptr &&
         row.when.holds(FactScope(board.checks)).valueOr(true);
}

std::vector<KernelDriver> kernelDriversOf(const RuleSet& ruleSet, Inspection& board) {
  const std::vector<Table::Row>& rows = ruleSet.table(kKernelLogTable).rows;
  std::vector<KernelDriver> drivers = kernelDriversOf(ruleSet);
  for (size_t index = 0; index < rows.size(); ++index) {
    KernelDriver& driver = drivers[index];
    if (!kernelRowApplies(rows[index], board)) {
      driver = {};
      continue;
    }
    if (contains(writtenIn(rows[index], "exact"), "true")) driver.devices = driver.processors = {};
    for (const std::string& name : FactScope(board.checks).cell(rows[index], "on_board")) {
      if (name.empty()) continue;
      driver.devices.push_back(quoteForPattern(name));
      driver.processors.push_back(quoteForPattern(name));
    }
  }
  return drivers;
}

}  // namespace npu_doctor
