#pragma once

#include "npu_doctor/checks/fact_scope.h"
#include "npu_doctor/checks/inspection.h"
#include "npu_doctor/engine/cause.h"

namespace npu_doctor {

/// Shapes a rule's fixes for the system at hand, by the tables of rules/common/systems.yaml.
class FixWriter {
 public:
  /// The arguments must outlive this.
  FixWriter(const RuleSet& ruleSet, Inspection& inspection, const FactScope& scope);

  /// Containers are mentioned unless the system is known to be none, and come first in one.
  [[nodiscard]] std::vector<Finding::Fix> fixes(const RuleText& text, const Cause& cause) const;
  /// The command, with sudo before it if it needs root and the account is not root.
  [[nodiscard]] std::string withSudo(const std::string& command) const;

 private:
  [[nodiscard]] std::string aboutCommand(std::string_view table, std::string_view column,
                                         const std::string& command) const;
  /// The finding's own scope, and one for each of its failures.
  [[nodiscard]] std::vector<FactScope> scopesOf(const Cause& cause) const;
  /// Adds the action and its commands, unless one of its arguments has no value.
  void addAction(const ActionOfRule& ofRule, const FactScope& scope, Finding::Fix& fix) const;
  /// False if nothing of the fix is left for this system.
  bool fit(Finding::Fix& fix) const;

  const RuleSet& ruleSet_;
  Inspection& inspection_;
  const FactScope& scope_;
  std::string family_;  ///< Empty if it is not known.
  bool needsSudo_ = false;
};

}  // namespace npu_doctor
