#pragma once

#include "npu_doctor/checks/question.h"
#include "npu_doctor/checks/subject.h"
#include "npu_doctor/rules/rule_set.h"
#include "npu_doctor/selftest/reproducer.h"
#include "npu_doctor/system/system.h"

namespace npu_doctor {

struct SelftestRequest {
  std::string model;
  Strings inputs;
  std::string delegate;
  Strings options;  ///< KEY=VALUE, for the delegate or provider.
  double timeLimit = 600;
  bool locate = false;
  std::optional<double> budgetMs = {};
  SaveReproducer save = {};
  /// It is called now and then while a trial runs.
  std::function<void(const std::string& where, double seconds)> showProgress = {};
  /// It is told each step of --locate before the step starts.
  std::function<void(const std::string& step)> announce = {};
};

/// Runs each model through each runtime of this machine, on the CPU and on the NPU. It gives the inferences, with the
/// output and the trace of the first that went wrong. Throws InputError.
Observations runSelftest(const RuleSet& ruleSet, const Subject& subject, const SelftestRequest& request);

}  // namespace npu_doctor
