// Where the files of a target lie that `fix` may change.
#pragma once

#include "npu_doctor/apply/apply.h"
#include "npu_doctor/cli/target_options.h"

namespace npu_doctor {

/// A sentence that says why `fix` cannot change this kind of target, and where the change belongs. It is empty for this
/// machine and for a directory.
std::string whyTargetIsFixedElsewhere(const TargetOptions& target, const Subject& subject, const Report& report);

/// Whether changes were applied after the board started. If its start is not known, it is taken not to have rebooted.
bool isRebootPending(const Destination& destination, const Subject& subject);

/// For a target that can be changed. Throws InputError.
Destination destinationOf(const TargetOptions& target, const Subject& subject);

}  // namespace npu_doctor
