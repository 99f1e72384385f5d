#pragma once

#include <functional>
#include <string>

namespace npu_doctor {

/// A shell command that needs root, rewritten for an account that has sudo. It avoids quotes within quotes, because
/// those are hard to type on a serial console. `needsRoot` is asked about the later commands of a pipe.
std::string throughSudo(const std::string& command, const std::function<bool(const std::string&)>& needsRoot);

}  // namespace npu_doctor
