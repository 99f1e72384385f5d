#include "npu_doctor/cli/file_draft.h"

#include <fcntl.h>
#include <fmt/format.h>

#include <cstdio>

namespace npu_doctor {

FileDraft::FileDraft(std::string path, mode_t mode)
    : path_(std::move(path)),
      draft_(fmt::format("{}.{}.part", path_, getpid())),
      file_(open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode)) {}

FileDraft::~FileDraft() {
  if (file_) unlink(draft_.c_str());
}

bool FileDraft::publish() const { return fsync(file_.get()) == 0 && rename(draft_.c_str(), path_.c_str()) == 0; }

}  // namespace npu_doctor
