// A fix as data.
#pragma once

#include <variant>

#include "npu_doctor/base/text.h"

namespace npu_doctor {

/// One setting of overlays.txt, uEnv.txt or extlinux.conf.
struct BootSetting {
  std::string file;
  std::string key;
  size_t entryLine = 0;  ///< The line of the label in extlinux.conf.

  bool operator==(const BootSetting&) const = default;
};

namespace action {

struct AddToBootList {
  BootSetting setting;
  Strings items;
  Strings defaults = {};  ///< What U-Boot takes while the file does not set the list. These must not be lost.
};
struct RemoveFromBootList {
  BootSetting setting;
  Strings items;
};
struct SetBootValue {
  BootSetting setting;
  std::string value;
};
struct UnquoteBootList {
  BootSetting setting;
};
struct RemoveCarriageReturns {
  std::string file;
};
struct LiftBlacklist {
  std::string module;
  std::string file;
};
struct LoadModuleAtBoot {
  std::string module;
};
struct JoinGroup {
  std::string user;
  std::string group;
};
/// Gives a device node to a group, with the mode 0660. The group is made if it is not there.
struct WriteUdevRule {
  std::string group;
  std::string node = {};  ///< Either this path is set, or `usbProducts`.
  Strings usbProducts = {};
};
struct MakeLink {
  std::string path;
  std::string to;
};
/// It unpacks the file if only `from` has a compressor's suffix.
struct CopyFile {
  std::string from;
  std::string path;
};
struct SetVariable {
  std::string name;
  std::string value;
  std::string unit = {};     ///< The service that gets it. If this is empty, every login does.
  std::string current = {};  ///< The value that it has now.
};
struct EnableService {
  std::string unit;
};

}  // namespace action

/// One change of a board. Its printed command, its preview and the change itself all come from this.
using Action =
    std::variant<action::AddToBootList, action::RemoveFromBootList, action::SetBootValue, action::UnquoteBootList,
                 action::RemoveCarriageReturns, action::LiftBlacklist, action::LoadModuleAtBoot, action::JoinGroup,
                 action::WriteUdevRule, action::MakeLink, action::CopyFile, action::SetVariable, action::EnableService>;

/// What must happen before a change takes effect. A reboot includes a new login.
enum class Restart { None, Login, Reboot };
inline const Strings kRestarts = {"none", "login", "reboot"};
inline const std::string& nameOf(Restart value) { return kRestarts.at(static_cast<size_t>(value)); }

}  // namespace npu_doctor
