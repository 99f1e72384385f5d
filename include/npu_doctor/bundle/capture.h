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
  /// The variables with which a command was started. The process that is judged may have fewer.
  std::map<std::string, std::string> startEnvironment = {};
};

/// A subject whose reads go into a bundle.
struct Recording {
  explicit Recording(const Subject& original);

  std::shared_ptr<Bundle> bundle = std::make_shared<Bundle>();
  Subject subject;
  SystemParts unrecorded;
};

/// Once the recorded subject has given `report`, this records the rest of what bears on an NPU, and takes out what a
/// bundle may not hold. Throws InputError.
Bundle finishRecording(const RuleSet& ruleSet, Recording recording, const Report& report,
                       const CaptureChoices& choices);

using Judge = std::function<Report(const Subject&)>;

/// Has `judge` diagnose the subject while it is recorded, and finishes the recording.
/// The subject's log must have been scanned. Throws InputError.
Bundle capture(const RuleSet& ruleSet, const Subject& subject, const CaptureChoices& choices, const Judge& judge);

}  // namespace npu_doctor
