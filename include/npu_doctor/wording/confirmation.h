#pragma once

#include "npu_doctor/checks/question.h"

namespace npu_doctor {

/// What is known of the fault that a command is to confirm.
struct FaultToConfirm {
  Severity severity = Severity::Error;
  bool shownByChecks = false;  ///< A check has failed. Otherwise only a log shows the fault.
  /// Options that the user did not type, but that the diagnosis went by, such as the model that a run opened.
  std::vector<TypedOption> implied = {};
};

/// The command that fails until the fault is gone. `ofRule` is what the fault's rule offers, which may be empty.
/// Wherever that is a command of npu-doctor, or would look at another machine, the result asks the user's whole
/// question.
std::string confirmationFor(const std::string& ofRule, const FaultToConfirm& fault, const Question& question);

/// Adds an option to a command line that starts the command `name` of npu-doctor. Any other stays as it is.
std::string withOptionOf(const std::string& name, const TypedOption& option, const std::string& command);

/// The command `fix`, with the user's target and options.
std::string fixCommandFor(const Question& question);

/// A `selftest` command that a finding of a self-test advises gets the user's own options, such as the delegate. It
/// gets those that concern the model only if it names one. Any other command stays as it is.
std::string onSameStack(const std::string& command, const Question& question);

/// An option as it stands in such a command, with a space before it.
std::string spelt(const TypedOption& option);

}  // namespace npu_doctor
