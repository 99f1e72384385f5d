#pragma once

#include "npu_doctor/checks/inspection.h"
#include "npu_doctor/checks/observations.h"
#include "npu_doctor/inference/trial.h"

namespace npu_doctor {

/// One process of the runner, with what the diagnosis needs to explain a failure.
struct FinishedRunner {
  RunnerRun run;
  ScannedLog log;
  SourceText output;  ///< An excerpt.
  CommandRecord record;
  TracedEvents events;
  bool wasInterrupted = false;
  bool isStuck = false;  ///< It could not be killed, so it still holds the driver.
};

struct RunnerSettings {
  std::string where;  ///< For progress and for -v.
  double timeLimit = 0;
  Strings unsetVariables = {};
  std::function<void(double seconds)> whileWaiting = {};
};

/// Runs a job as the judged account. Throws InputError.
FinishedRunner startRunner(const RuleSet& ruleSet, Inspection& board, const RunnerJob& job,
                           const RunnerSettings& settings);

}  // namespace npu_doctor
