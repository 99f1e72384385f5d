#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace npu_doctor {

/// A system call by which a driver is given work. docs/tables.md describes the table that these come from.
struct SubmissionRule {
  /// A 32-bit field of the call's argument must lie in this range.
  struct Field {
    uint64_t offset = 0;
    uint64_t least = 0;
    uint64_t most = UINT32_MAX;
  };

  std::string device;  ///< A shell pattern for what the descriptor is open on.
  /// Only a request's type and number count, since the size in it changes between versions.
  std::vector<uint32_t> requests = {};
  uint32_t writeLength = 0;     ///< For a driver that takes its work by write().
  bool throughPointer = false;  ///< The argument starts with a pointer to the fields.
  std::vector<Field> fields = {};
  std::string notBelow = {};  ///< A shell pattern for the sysfs paths of devices that are something else.
  std::string endpoint = {};  ///< The device's attribute `dst` in sysfs, where it has one.
  uint64_t setUp = 0;         ///< Starting a runtime may make this many such calls.
};

inline constexpr uint32_t kTypeAndNumber = 0xffff;

}  // namespace npu_doctor
