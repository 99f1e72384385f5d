#include "group_tools.h"

#include <fmt/format.h>

#include <fstream>

#include "npu_doctor/base/error.h"
#include "open_folder.h"
#include "system_tool.h"

namespace npu_doctor {
namespace {

bool isSafeName(std::string_view name) {
  constexpr std::string_view kAllowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.@$";
  return !name.empty() && name.size() < 256 && !name.starts_with('-') &&
         name.find_first_not_of(kAllowed) == std::string_view::npos;
}

Strings commandToMake(GroupTools tools, const GroupChange& change) {
  if (tools == GroupTools::Shadow) {
    if (change.user.empty()) return {"groupadd", "-r", change.group};
    return {"gpasswd", "-a", change.user, change.group};
  }
  if (change.user.empty()) return {"addgroup", "-S", change.group};
  return {"addgroup", change.user, change.group};
}

Strings commandToTakeBack(GroupTools tools, const GroupChange& change) {
  if (tools == GroupTools::Shadow) {
    if (change.user.empty()) return {"groupdel", change.group};
    return {"gpasswd", "-d", change.user, change.group};
  }
  if (change.user.empty()) return {"delgroup", change.group};
  return {"delgroup", change.user, change.group};
}

/// BusyBox can be built without the handling of members, and its usage line then lacks the user.
bool isCapableApplet(const std::string& name, const GroupChange& change) {
  const std::string usage = runSystemTool({name, "--help"}).output;
  return hasText(usage, "BusyBox") && (change.user.empty() || hasText(usage, "[USER]"));
}

bool canMakeAndTakeBack(GroupTools tools, const GroupChange& change) {
  const Strings names = {commandToMake(tools, change).front(), commandToTakeBack(tools, change).front()};
  return std::ranges::all_of(names, [&](const std::string& name) {
    return findSystemTool(name) && (tools == GroupTools::Shadow || isCapableApplet(name, change));
  });
}

[[noreturn]] void throwToolFailure(const Strings& command, const ToolOutcome& outcome) {
  throw InputError("cannot-run", fmt::format("`{}` failed: {}", join(command, " "), printable(trim(outcome.output))));
}

}  // namespace

bool hasSafeNames(const GroupChange& change) {
  return isSafeName(change.group) && (change.user.empty() || isSafeName(change.user));
}

std::string phraseFor(const GroupChange& change) {
  if (change.user.empty()) return "the group " + change.group;
  return fmt::format("{} in the group {}", change.user, change.group);
}

std::optional<GroupTools> groupToolsFor(const Destination& destination, const std::vector<GroupChange>& changes) {
  if (!destination.isThisMachine || destination.root != "/") return std::nullopt;
  if (changes.empty() || !std::ranges::all_of(changes, hasSafeNames)) return std::nullopt;
  for (const GroupTools tools : {GroupTools::Shadow, GroupTools::BusyBox}) {
    const auto isPossible = [&](const GroupChange& change) { return canMakeAndTakeBack(tools, change); };
    if (std::ranges::all_of(changes, isPossible)) return tools;
  }
  return std::nullopt;
}

std::optional<Strings> membersOfGroup(const std::string& group) {
  std::ifstream file("/etc/group");
  if (!file) throwCannot("read", "/etc/group", errno);
  for (std::string line; std::getline(file, line);) {
    const Strings fields = splitKeepingEmpty(line, ':');
    if (fields.front() == group) return fields.size() > 3 ? split(fields[3], ", \r") : Strings();
  }
  return std::nullopt;
}

bool isInEffect(const GroupChange& change) {
  const std::optional<Strings> members = membersOfGroup(change.group);
  return members && (change.user.empty() || contains(*members, change.user));
}

void makeGroupChange(GroupTools tools, const GroupChange& change) {
  if (isInEffect(change)) return;
  const Strings command = commandToMake(tools, change);
  const ToolOutcome outcome = runSystemTool(command);
  if (!outcome.succeeded || !isInEffect(change)) throwToolFailure(command, outcome);
}

void takeBackGroupChange(GroupTools tools, const GroupChange& change) {
  const Strings command = commandToTakeBack(tools, change);
  const ToolOutcome outcome = runSystemTool(command);
  if (!outcome.succeeded || isInEffect(change)) throwToolFailure(command, outcome);
}

}  // namespace npu_doctor
