#pragma once

#include <string>

#include "npu_doctor/bundle/bundle.h"
#include "npu_doctor/checks/log_hits.h"
#include "npu_doctor/checks/question.h"
#include "npu_doctor/cli/command.h"

namespace npu_doctor {

/// What `check` and `run` are asked about the application.
struct QuestionOptions {
  std::string app;
  Question question;

  void addTo(Command& command);
  /// Those that also help with a log alone.
  void addHintsTo(Command& command);
  /// What was given replaces what a bundle recorded. Throws InputError.
  void applyTo(Subject& subject) const;
};

/// A log file, or standard input for "-". Throws InputError.
ScannedLog scanLog(const RuleSet& ruleSet, const std::string& path);

}  // namespace npu_doctor
