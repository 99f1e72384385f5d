#pragma once

#include "npu_doctor/system/access/account.h"

namespace npu_doctor {

/// The variables after the unconditional assignments of one file that a shell reads at login.
Variables afterProfile(const std::string& text, Variables environment);

/// What /etc/environment and the unconditional assignments of the shell's profile give a login. Nothing is executed.
Variables loginEnvironment(const Target& root, Variables environment);

/// The account that a running system's state records, or else root as it would log in.
Account defaultAccount(const Target& root);

}  // namespace npu_doctor
