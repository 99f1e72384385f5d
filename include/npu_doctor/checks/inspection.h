#pragma once

#include <memory>

#include "npu_doctor/checks/check_runner.h"
#include "npu_doctor/checks/subject.h"
#include "npu_doctor/rules/rule_set.h"

namespace npu_doctor {

/// One system with its SoC and accelerators recognised, ready for its checks. Throws InputError.
struct Inspection {
  Inspection(const RuleSet& ruleSet, const Subject& subject);
  /// For a trial with changed parts. It starts no trials of its own.
  Inspection(const RuleSet& ruleSet, SystemParts parts, GivenFacts facts, KeptOutcomes kept = {});
  /// For a log alone.
  Inspection(const RuleSet& ruleSet, const Question& question, const Observations& observed);
  Inspection(const Inspection&) = delete;
  Inspection& operator=(const Inspection&) = delete;

  const std::unique_ptr<System> system;  ///< Null for a log alone.
  GivenFacts given;
  Accelerators accelerators;
  CheckRunner checks;
};

/// Null if the question names none. Throws InputError.
const Soc* givenSoc(const RuleSet& ruleSet, const Question& question);

/// Throws InputError on an unknown SoC, backend or stack.
void validateQuestion(const RuleSet& ruleSet, const Question& question);

}  // namespace npu_doctor
