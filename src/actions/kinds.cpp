#include "npu_doctor/actions/kinds.h"

#include <fmt/format.h>

namespace npu_doctor {
namespace {

BootSetting settingOf(const Facts& arguments) {
  return {arguments.text("file"), arguments.text("key"), parseNumber(arguments.text("entry_line")).value_or(0)};
}

Strings baseNames(const Strings& paths) {
  Strings names;
  for (const std::string& path : paths) names.push_back(baseName(path));
  return names;
}

}  // namespace

const std::vector<ActionKind>& actionKinds() {
  using namespace action;
  using Given = const Facts&;
  static const std::vector<ActionKind> kKinds = {
      {"add-to-boot-list",
       {"file", "key", "items"},
       {"entry_line", "defaults"},
       [](Given given) -> Action {
         return AddToBootList{settingOf(given), given.texts("items"), given.texts("defaults")};
       }},
      {"remove-from-boot-list",
       {"file", "key", "items"},
       {"entry_line"},
       [](Given given) -> Action {
         return RemoveFromBootList{settingOf(given), given.texts("items")};
       }},
      {"set-boot-value",
       {"file", "key", "value"},
       {"entry_line"},
       [](Given given) -> Action {
         return SetBootValue{settingOf(given), given.text("value")};
       }},
      {"unquote-boot-list",
       {"file", "key"},
       {"entry_line"},
       [](Given given) -> Action { return UnquoteBootList{settingOf(given)}; }},
      {"remove-carriage-returns",
       {"file"},
       {},
       [](Given given) -> Action { return RemoveCarriageReturns{given.text("file")}; }},
      {"lift-blacklist",
       {"module", "file"},
       {},
       [](Given given) -> Action {
         return LiftBlacklist{given.text("module"), given.text("file")};
       }},
      {"load-module", {"module"}, {}, [](Given given) -> Action { return LoadModuleAtBoot{given.text("module")}; }},
      {"join-group",
       {"user", "group"},
       {},
       [](Given given) -> Action {
         return JoinGroup{given.text("user"), given.text("group")};
       }},
      {"udev-rule",
       {"group", "node"},
       {},
       [](Given given) -> Action {
         return WriteUdevRule{given.text("group"), given.text("node")};
       }},
      {"usb-udev-rule",
       {"group", "products"},
       {},
       [](Given given) -> Action {
         return WriteUdevRule{given.text("group"), "", given.texts("products")};
       }},
      {"link",
       {"path", "to"},
       {},
       [](Given given) -> Action {
         return MakeLink{given.text("path"), given.text("to")};
       }},
      {"copy",
       {"from", "path"},
       {},
       [](Given given) -> Action {
         return CopyFile{given.text("from"), given.text("path")};
       }},
      {"set-variable",
       {"name", "value"},
       {},
       [](Given given) -> Action {
         return SetVariable{given.text("name"), given.text("value")};
       }},
      {"enable-service", {"unit"}, {}, [](Given given) -> Action { return EnableService{given.text("unit")}; }}};
  return kKinds;
}

bool isFirmwarePath(const std::string& path) { return globMatches("/lib/firmware/*|/usr/lib/firmware/*", path); }

Restart restartAfter(const Action& action) {
  using namespace action;
  const auto afterFile = [](const std::string& path) { return isFirmwarePath(path) ? Restart::Reboot : Restart::None; };
  return std::visit(
      ForEachKind{[](const JoinGroup&) { return Restart::Login; },
                  [](const SetVariable& one) { return one.unit.empty() ? Restart::Login : Restart::Reboot; },
                  [&](const MakeLink& one) { return afterFile(one.path); },
                  [&](const CopyFile& one) { return afterFile(one.path); },
                  [](const auto&) { return Restart::Reboot; }},
      action);
}

std::string actionInWords(const Action& action) {
  using namespace action;
  using fmt::format;
  return std::visit(
      ForEachKind{[](const AddToBootList& one) {
                    return format("Add {} to {}", listInProse(baseNames(one.items)), one.setting.key);
                  },
                  [](const RemoveFromBootList& one) {
                    return format("Take {} out of {}", listInProse(baseNames(one.items)), one.setting.key);
                  },
                  [](const SetBootValue& one) { return format("Set {} to {}", one.setting.key, one.value); },
                  [](const UnquoteBootList& one) { return format("Remove the quotes from {}", one.setting.key); },
                  [](const RemoveCarriageReturns& one) { return format("Give {} Unix line ends", baseName(one.file)); },
                  [](const LiftBlacklist& one) { return "Stop blacklisting " + one.module; },
                  [](const LoadModuleAtBoot& one) { return format("Have {} loaded at boot", one.module); },
                  [](const JoinGroup& one) { return format("Add {} to the group {}", one.user, one.group); },
                  [](const WriteUdevRule& one) {
                    return format("Have udev give {} to the group {}", one.node.empty() ? "the USB device" : one.node,
                                  one.group);
                  },
                  [](const MakeLink& one) { return format("Link {} to {}", one.path, one.to); },
                  [](const CopyFile& one) { return format("Make {} from {}", one.path, one.from); },
                  [](const SetVariable& one) {
                    return format("Set {} for {}", one.name, one.unit.empty() ? "every login" : one.unit);
                  },
                  [](const EnableService& one) { return "Enable " + one.unit; }},
      action);
}

}  // namespace npu_doctor
