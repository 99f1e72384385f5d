#pragma once

#include <functional>

#include "npu_doctor/bundle/bundle.h"

namespace npu_doctor {

inline const std::string kBundleFolder = "npu-doctor-bundle";

using TextChange = std::function<std::string(const std::string&)>;

/// The fields that are stored, with each text changed.
Measurements withEachStoredText(const Measurements& measurements, const TextChange& change);

/// The members of a bundle's archive, by name.
std::map<std::string, std::string> membersOf(const Bundle& bundle);

/// Empty if the files are not those of a bundle. Throws FormatError.
std::optional<Bundle> readBundle(const Target& members);

}  // namespace npu_doctor
