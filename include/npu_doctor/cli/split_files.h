// The files of `model --split`.
#pragma once

#include "npu_doctor/diagnosis/placement.h"

namespace npu_doctor {

/// Writes npu.EXT and cpu.EXT into the folder, or neither. No file is replaced. `model` is the path of the placement's
/// model on this machine. Throws InputError.
std::vector<WrittenPart> writeSplit(const Placement& placement, const std::string& model, const std::string& folder);

}  // namespace npu_doctor
