#pragma once

#include <string>
#include <string_view>

namespace npu_doctor {

/// Removes from one line the secrets that need no label: credentials in URLs, keys, hashes and vendors' tokens.
std::string withoutKnownForms(std::string_view line);

/// Whether a private key begins on this line and does not end there.
bool opensKeyBlock(std::string_view line);

}  // namespace npu_doctor
