#pragma once

#include "npu_doctor/rules/rule_set.h"

namespace npu_doctor {

/// Mistakes with which a pack still loads, but does not do what its author meant: an unknown column, operator,
/// attribute or type, a version that is none, or a draft's TODO. Each is one line that starts with FILE:LINE.
/// Files that the project's own tests have linted are left out. Throws InputError.
Strings slipsIn(const RuleSet& ruleSet);

/// Collects such lines.
class Slips {
 public:
  void add(const Field& where, const std::string& complaint);
  /// `what` is the kind of word, such as "column".
  void requireKnown(const Field& where, const std::string& what, const std::string& word, const Strings& known);
  void requireVersion(const Field& version);
  [[nodiscard]] const Strings& all() const { return lines_; }

 private:
  Strings lines_;
};

/// `table` is an entry of `operator_tables`.
void addSlipsOfOperatorTable(const PackItems& items, const Field& table, Slips& slips);

}  // namespace npu_doctor
