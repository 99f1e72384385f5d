#pragma once

#include "npu_doctor/base/read.h"
#include "npu_doctor/base/text.h"

namespace npu_doctor {

struct ModuleInfo {
  std::string vermagic;
  std::string version;
  Strings aliases;
  Strings depends;
};

struct ModprobeRules {
  Strings blacklisted;
  std::map<std::string, std::string> installCommands;
};

// Both go through libkmod, which wants paths of this machine: it is given the bytes as a file in memory.

/// Absent if the bytes are no kernel module.
Read<ModuleInfo> readModuleInfo(std::string_view module);
Read<ModprobeRules> readModprobeRules(std::string_view configuration);

/// Whether the command of an `install` line only ends, as /bin/false does. The whole line may be given.
inline bool loadsNothing(const std::string& command) {
  const Strings words = split(command.substr(0, command.find('#')));
  return !words.empty() && globMatches("*true|*false|:", words.back());
}

/// A module's name as the kernel spells it. Dashes and underscores are the same to it.
inline std::string canonicalModuleName(const std::string& name) { return replaceAll(name, "-", "_"); }

}  // namespace npu_doctor
