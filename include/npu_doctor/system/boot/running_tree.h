#pragma once

#include "npu_doctor/formats/device_tree.h"
#include "npu_doctor/target/target.h"

namespace npu_doctor {

/// The model and compatible strings of the running board; empty where /sys does not show them.
BoardIdentity readRunningBoard(const Target& state);

/// The device tree that the running kernel was given.
Read<std::shared_ptr<const DeviceTree>> readRunningTree(const Target& state);

/// When the running system started, in seconds since 1970.
std::optional<int64_t> bootTimeOf(const Target& state);

}  // namespace npu_doctor
