#pragma once

#include <string>
#include <string_view>

namespace npu_doctor {

/// Undoes one level of percent and backslash escapes. A control character becomes a space, so that a line stays one.
/// The log reader leaves these alone, because most percent signs and backslashes in a log are meant as they stand.
std::string withoutEscapes(std::string_view line);

}  // namespace npu_doctor
