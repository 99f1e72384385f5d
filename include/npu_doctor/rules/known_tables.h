#pragma once

#include <vector>

#include "npu_doctor/base/text.h"

namespace npu_doctor {

enum class ColumnType { Text, Number, Flag, Expression, Area, Accelerator, Stack, Field, Rule };
inline const Strings kColumnTypes = {"text",        "number", "flag",  "expression", "area",
                                     "accelerator", "stack",  "field", "rule"};

struct KnownColumn {
  std::string name;
  std::string help;
  ColumnType type = ColumnType::Text;
};

/// The declaration of a table that the program reads itself. Linting and the reference page are made from it.
struct KnownTable {
  std::string id;
  std::string summary;
  std::vector<KnownColumn> columns;
};

const std::vector<KnownTable>& knownTables();

}  // namespace npu_doctor
