#pragma once

#include <functional>

#include "npu_doctor/bundle/bundle.h"
#include "npu_doctor/checks/subject.h"
#include "npu_doctor/rules/rule_set.h"

namespace npu_doctor {

struct CaptureChoices {
  bool compact = false;  ///< Only what today's rules and `diff` read.
  bool keepPrivate = false;
  bool outcomesOnly = false;  ///< What the probes found, in place of the larger files that they read.
};

using Judge = std::function<Report(const Subject&)>;

/// Has `judge` diagnose the subject while it records what is read, then records the rest of what bears on an NPU.
/// The subject's log must have been scanned. Throws InputError.
Bundle capture(const RuleSet& ruleSet, const Subject& subject, const CaptureChoices& choices, const Judge& judge);

}  // namespace npu_doctor
