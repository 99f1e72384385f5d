#pragma once

#include "npu_doctor/engine/question.h"
#include "npu_doctor/system/system.h"

namespace npu_doctor {

struct SelftestRequest {
  std::string model;
  Strings inputs;
  std::string delegate;
  Strings options;  ///< KEY=VALUE, for the delegate or provider.
  double timeLimit = 600;
  std::function<void(const std::string& what, double seconds)> showProgress = {};
};

/// Runs a model through each runtime of this machine, on the CPU and on the NPU. The results go into the question, with
/// the output and trace of the first that went wrong. Throws InputError.
void runSelftest(const RuleSet& ruleSet, const SystemParts& parts, const SelftestRequest& request, Question& question);

}  // namespace npu_doctor
