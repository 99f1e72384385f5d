#include "npu_doctor/observe/driver_rows.h"

#include <fmt/format.h>

#include "npu_doctor/base/error.h"
#include "npu_doctor/checks/fact_scope.h"

namespace npu_doctor {
namespace {

/// OFFSET=VALUE or OFFSET>VALUE.
SubmissionRule::Field fieldFrom(const std::string& text, const std::string& origin) {
  const Strings parts = split(text, "=>");
  if (parts.size() != 2 || !parseNumber(parts[0]) || !parseNumber(parts[1]))
    throw InputError("bad-rules", fmt::format("{}: '{}' must be OFFSET=VALUE or OFFSET>VALUE", origin, text));
  const uint64_t value = parseNumber(parts[1]).value_or(0);
  return {parseNumber(parts[0]).value_or(0), contains(text, '>') ? value + 1 : value,
          contains(text, '>') ? UINT32_MAX : value};
}

}  // namespace

std::string keyOfSubmissionRow(const Table::Row& row) {
  Strings parts;
  for (const char* column :
       {"accelerator", "device", "ioctl", "write_length", "fields", "through_pointer", "endpoint", "not_below"}) {
    const auto cell = row.columns.find(column);
    if (cell == row.columns.end()) continue;
    for (const Template& value : cell->second) parts.push_back(fmt::format("{}:{}", column, value.outline()));
  }
  return join(parts, " ");
}

std::vector<DriverRow> driverRows(const RuleSet& ruleSet, Inspection& board) {
  std::vector<DriverRow> rows;
  const FactScope scope(board.checks);
  for (const Table::Row& row : ruleSet.table("submissions").rows) {
    const auto text = [&](std::string_view column) { return join(scope.cell(row, column), "|"); };
    if (board.accelerators.find(text("accelerator")) == nullptr) continue;
    DriverRow& driver = rows.emplace_back(
        DriverRow{.row = &row,
                  .accelerator = text("accelerator"),
                  .rule = {.device = text("device"),
                           .writeLength = static_cast<uint32_t>(parseNumber(text("write_length")).value_or(0)),
                           .throughPointer = text("through_pointer") == "true",
                           .notBelow = text("not_below"),
                           .endpoint = text("endpoint"),
                           .setUp = parseNumber(text("set_up")).value_or(0)},
                  .interrupts = text("interrupts"),
                  .sharedWith = text("shared_with"),
                  .libraries = scope.cell(row, "libraries"),
                  .ambiguous = text("ambiguous"),
                  .elsewhere = text("elsewhere")});
    for (const std::string& request : scope.cell(row, "ioctl"))
      driver.rule.requests.push_back(static_cast<uint32_t>(parseNumber(request).value_or(0)));
    for (const std::string& field : scope.cell(row, "fields"))
      driver.rule.fields.push_back(fieldFrom(field, row.origin));
  }
  // A start makes its calls in whichever form the driver takes, so the allowance holds for all of an accelerator's
  // rows.
  for (DriverRow& driver : rows) {
    for (const DriverRow& other : rows) {
      if (other.accelerator == driver.accelerator) driver.rule.setUp = std::max(driver.rule.setUp, other.rule.setUp);
    }
  }
  return rows;
}

}  // namespace npu_doctor
