#pragma once

#include <string>

#include "npu_doctor/bundle/capture.h"
#include "npu_doctor/cli/command.h"
#include "npu_doctor/cli/output.h"

namespace npu_doctor {

/// The option --bundle of `run` and `selftest`.
struct BundleOptions {
  std::string file;
  CaptureChoices choices;

  void addTo(Command& command);
  /// Throws InputError now, rather than after the program has run.
  void prepare(const OutputOptions& output) const;
  /// Diagnoses the subject, delivers the report, writes the bundle if one was asked for, and gives the exit status.
  /// If only the report or the bundle cannot be written, the other one still is. Throws InputError.
  [[nodiscard]] int diagnoseAndDeliver(const RuleSet& ruleSet, const Subject& subject, const Judge& judge,
                                       const OutputOptions& output) const;
};

/// The promise is checked for each bundle, since scrubbing could take out what a rule needs.
void warnIfReplayDiffers(const RuleSet& ruleSet, const Bundle& bundle, const Report& onBoard);

void announceBundle(const std::string& file, size_t bytes);

}  // namespace npu_doctor
