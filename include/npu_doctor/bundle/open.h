#pragma once

#include "npu_doctor/bundle/bundle.h"

namespace npu_doctor {

/// Whatever a path of the calling machine holds: a directory, archive, image or bundle, a terminal's log with a bundle
/// in it, or what collect.sh gathered. Throws InputError.
Subject openSubject(const std::string& hostPath, const std::string& partition = "");

/// Whether a file starts as a bundle's archive does, or has the lines of one. It may still be damaged.
bool looksLikeBundle(const std::string& hostPath);

/// A bundle alone, in either form. Throws InputError.
Bundle openBundle(const std::string& hostPath);

}  // namespace npu_doctor
