#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "npu_doctor/checks/check_runner.h"
#include "npu_doctor/rules/fields.h"
#include "npu_doctor/rules/items.h"

namespace npu_doctor {

/// Resolves references for one result, one log hit, or neither.
class FactScope : public Scope {
 public:
  explicit FactScope(CheckRunner& checks, const Result* result = nullptr, const Hit* hit = nullptr)
      : checks_(checks), result_(result), hit_(hit) {}

  Read<Values> lookup(const Reference& reference) const override;
  [[nodiscard]] ReadLog& reads() const override { return checks_.reads(); }
  /// A fact of the result or hit itself.
  Read<Values> own(std::string_view fact) const;
  [[nodiscard]] Strings ownTexts(std::string_view fact) const { return textsOf(own(fact).valueOr()); }
  Read<Values> named(const Templates& templates, std::string_view name) const;
  /// A column of the first row that applies.
  Read<Values> ofTable(const Table& table, std::string_view column) const;
  /// That column's values, joined by commas. It is empty if there are none.
  [[nodiscard]] std::string textOfTable(const Table& table, std::string_view column) const {
    return join(textsOf(ofTable(table, column).valueOr()));
  }
  [[nodiscard]] Strings cell(const Table::Row& row, std::string_view column) const {
    return textsOf(named(row.columns, column).valueOr());
  }

  /// The other failures of the same finding, for `{all.fact}`.
  std::vector<const Result*> merged;
  /// Facts that come from neither a result nor a hit, such as those of a rule with `raised_with`.
  Facts raised;

 private:
  Read<Values> ofOwner(const Reference& reference) const;
  Read<Values> ofMerged(std::string_view fact) const;
  Read<Values> ofCheck(const Check& check, std::string_view fact) const;
  Read<Values> ofAccelerator(const Accelerator& accelerator, std::string_view fact) const;
  Read<Values> ofSignature(const Signature& signature, std::string_view fact) const;
  Read<Values> ofQuestion(std::string_view fact) const;
  Read<Values> ofSoc(std::string_view fact) const;
  Read<Values> ofEnvironment(const std::string& name) const;

  CheckRunner& checks_;
  const Result* result_;
  const Hit* hit_;
};

}  // namespace npu_doctor
