// What `run` and `selftest` observed, on its way into a bundle and out of it.
#pragma once

#include <optional>

#include "npu_doctor/bundle/privacy.h"
#include "npu_doctor/checks/subject.h"
#include "npu_doctor/rules/rule_set.h"

namespace npu_doctor {

/// What a bundle keeps of a subject's observations, apart from the logs. Empty unless a program was run.
std::optional<Measurements> measurementsToKeep(const Subject& subject, const Scrubber& scrubber);

/// Throws FormatError unless they have what the diagnosis takes for granted.
void validateMeasurements(const Measurements& measurements);

/// Makes a replayed subject ask the question of its `run` or `selftest` again, with what that observed. Its log must
/// have been scanned. A subject without measurements stays as it is.
void restoreMeasurements(const RuleSet& ruleSet, Subject& subject);

}  // namespace npu_doctor
