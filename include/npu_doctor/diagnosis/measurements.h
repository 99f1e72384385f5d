// What `run` and `--watch` measure.
#pragma once

#include <cstdint>

#include "npu_doctor/base/text.h"

namespace npu_doctor {

enum class Used { Yes, No, Unknown };
inline const Strings kUsed = {"yes", "no", "unknown"};
inline const std::string& nameOf(Used value) { return kUsed.at(static_cast<size_t>(value)); }

/// Whether a program gave one accelerator work.
struct NpuUse {
  std::string accelerator;
  Used used = Used::Unknown;
  std::optional<uint64_t> submissions = {};
  std::string evidence = {};
};

}  // namespace npu_doctor
