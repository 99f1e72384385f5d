#pragma once

#include "npu_doctor/diagnosis/changes.h"
#include "npu_doctor/target/file_system.h"

namespace npu_doctor {

/// `base` as it would be with these changes. Their folders appear where they are missing.
FileSystemPtr withChanges(FileSystemPtr base, const std::vector<FileChange>& changes);

}  // namespace npu_doctor
