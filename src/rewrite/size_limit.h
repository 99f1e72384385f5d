#pragma once

#include <cstdint>

#include "npu_doctor/base/error.h"

namespace npu_doctor {

/// Neither FlatBuffers nor Protocol Buffers can hold more in one file. Throws LimitError.
inline void checkModelSize(uint64_t bytes) {
  if (bytes >= INT32_MAX) throw LimitError("the new model would be larger than 2 GB");
}

}  // namespace npu_doctor
