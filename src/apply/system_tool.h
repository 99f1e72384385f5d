// Runs a program of the running system, without a shell.
#pragma once

#include "npu_doctor/base/text.h"

namespace npu_doctor {

struct ToolOutcome {
  bool succeeded = false;
  std::string output = {};
};

/// It looks only in the system's own folders, whatever PATH says.
std::optional<std::string> findSystemTool(const std::string& name);

/// The first word is the tool's name.
ToolOutcome runSystemTool(const Strings& command);

}  // namespace npu_doctor
