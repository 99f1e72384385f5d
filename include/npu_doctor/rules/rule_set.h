#pragma once

#include <string_view>
#include <vector>

#include "npu_doctor/rules/linker.h"

namespace npu_doctor {

/// The packs in use, parsed and linked. Every reference in it points at what it names, and nothing in it changes.
class RuleSet {
 public:
  enum class TestItems { LeftOut, Included };  ///< The checks and so on that test files define for themselves.

  /// An item of an added file replaces an earlier one of its id. Throws InputError, with FILE:LINE.
  explicit RuleSet(std::vector<RuleFile> files = builtInRuleFiles(), TestItems testItems = TestItems::LeftOut);
  RuleSet(RuleSet&&) = default;

  [[nodiscard]] const PackItems& items() const { return items_; }
  [[nodiscard]] const std::vector<RuleFile>& files() const { return files_; }
  /// Null if there is none.
  [[nodiscard]] const Rule* findRule(std::string_view id) const;
  /// One of the few that have `raised_with`. Throws InputError if the rule base lacks it.
  [[nodiscard]] const Rule& rule(std::string_view id) const;
  /// One of those that the engine reads itself; it has no rows if no pack defines it.
  [[nodiscard]] const Table& table(std::string_view id) const;
  /// Read and linked now. That cannot fail for rules that lint.
  [[nodiscard]] RuleText textOf(const Rule& rule) const;

 private:
  std::vector<RuleFile> files_;
  PackItems items_;
  ItemIndex index_;
};

}  // namespace npu_doctor
