#pragma once

#include "npu_doctor/bundle/bundle.h"
#include "npu_doctor/checks/subject.h"

namespace npu_doctor {

/// What collect.sh gathered; empty if the files are not its work. Throws FormatError.
std::optional<Subject> readCollected(const Target& files);

}  // namespace npu_doctor
