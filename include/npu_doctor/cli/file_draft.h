#pragma once

#include <sys/types.h>

#include <string>

#include "npu_doctor/base/descriptor.h"

namespace npu_doctor {

/// A file that gets its name only once it is whole and on the disk, and that is removed if it never does.
class FileDraft {
 public:
  /// If `file()` is not open afterwards, errno has the reason.
  FileDraft(std::string path, mode_t mode);
  FileDraft(const FileDraft&) = delete;
  FileDraft& operator=(const FileDraft&) = delete;
  ~FileDraft();

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] const Descriptor& file() const { return file_; }
  /// Leaves the reason in errno if it fails.
  [[nodiscard]] bool publish() const;

 private:
  std::string path_;
  std::string draft_;
  Descriptor file_;
};

}  // namespace npu_doctor
