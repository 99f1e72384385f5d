#pragma once

#include "npu_doctor/diagnosis/action.h"

namespace npu_doctor {

/// A line in a file that npu-doctor makes itself.
struct WrittenLine {
  std::string path;
  std::string line;
};

/// It is read after the other files of its folder, so its values count.
inline const std::string kProfileOfFixes = "/etc/profile.d/zz-npu-doctor.sh";

WrittenLine lineFor(const action::LoadModuleAtBoot& load);
WrittenLine lineFor(const action::WriteUdevRule& rule);
/// For a service, the line belongs in the section [Service].
WrittenLine lineFor(const action::SetVariable& variable);

}  // namespace npu_doctor
