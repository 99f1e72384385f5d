#pragma once

#include "npu_doctor/diagnosis/action.h"
#include "npu_doctor/target/target.h"

namespace npu_doctor {

/// The commands that do by hand what an action does. Running them twice does no more than running them once. `root` is
/// the target's files, or null if they are not at hand.
Strings commandsFor(const Action& action, const Target* root);

}  // namespace npu_doctor
