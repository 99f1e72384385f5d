#pragma once

#include <string>

#include "npu_doctor/cli/output.h"
#include "npu_doctor/cli/question_options.h"
#include "npu_doctor/cli/rule_options.h"
#include "npu_doctor/cli/target_options.h"
#include "npu_doctor/planning/planner.h"

namespace npu_doctor {

/// What `check` and `capture` share. The functions throw InputError.
struct CheckOptions {
  std::string positional;
  std::string log;
  std::string reference;
  bool active = false;
  double wait = 0;
  TargetOptions target;
  QuestionOptions asked;
  RuleOptions rules;
  OutputOptions output;

  void addTo(Command& command);
  /// After --wait. A log that is given is left unread.
  [[nodiscard]] Subject open(const RuleSet& ruleSet);
  [[nodiscard]] Subject openWithLog(const RuleSet& ruleSet);
  /// With what a reference or a container's host adds.
  [[nodiscard]] Report judgePresent(const RuleSet& ruleSet, const Subject& subject) const;
  /// The plan for the faults of that report that are not waived.
  [[nodiscard]] Forecast forecast(const RuleSet& ruleSet, const Subject& subject, const Report& present) const;
  /// The report, with the faults that can be foreseen behind those.
  [[nodiscard]] Report judge(const RuleSet& ruleSet, const Subject& subject) const;
};

/// Puts the subject's log, scanned, among its observations.
void scanLogOf(const RuleSet& ruleSet, Subject& subject);

}  // namespace npu_doctor
