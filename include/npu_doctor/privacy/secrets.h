#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "npu_doctor/privacy/labels.h"
#include "npu_doctor/privacy/mark.h"

namespace npu_doctor {

/// Takes out passwords, keys, hashes and serial numbers: whatever has a telling label, follows a command's password
/// option, or has a well-known form. Lines stay where they are, and one without a secret stays as it is. One with a
/// secret may come back with its colour codes, entities and escapes undone.
std::string withoutSecrets(std::string_view text);

/// The same for the words of a command, whose number stays.
std::vector<std::string> argumentsWithoutSecrets(const std::vector<std::string>& argv);

/// Takes out only what has a well-known form. It is for sentences of our own, in which "password" labels nothing.
std::string withoutSecretForms(std::string_view text);

}  // namespace npu_doctor
