#pragma once

#include <sys/types.h>

#include "npu_doctor/base/descriptor.h"
#include "npu_doctor/base/text.h"

namespace npu_doctor {

/// A folder in memory for ONNX Runtime's profiler, which insists on naming its own file. It goes with this object.
class ProfileFolder {
 public:
  /// `owner` is the account that will write there.
  explicit ProfileFolder(uid_t owner);
  ProfileFolder(const ProfileFolder&) = delete;
  ProfileFolder& operator=(const ProfileFolder&) = delete;
  ~ProfileFolder();

  /// False if it could not be made.
  [[nodiscard]] bool isUsable() const { return usable_; }
  [[nodiscard]] const std::string& path() const { return path_; }
  /// The file that was written there; closed if there is none.
  [[nodiscard]] Descriptor openProfile() const;

 private:
  [[nodiscard]] Strings names() const;

  std::string path_ = "/dev/shm/npu-doctor-XXXXXX";
  Descriptor folder_;
  bool usable_ = false;
};

}  // namespace npu_doctor
