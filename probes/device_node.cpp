#include <fmt/format.h>

#include <algorithm>

#include "npu_doctor/probes/confinement.h"
#include "npu_doctor/probes/probe.h"
#include "npu_doctor/system/kernel/udev_rules.h"
#include "npu_doctor/system/system.h"

namespace npu_doctor::device_node_probe {
namespace {

uint32_t wantedAccess(const Request& request) { return request.text("access") == "read" ? kRead : kRead | kWrite; }

void describeRefusal(const Request& request, const FileInfo& info, Outcome& outcome) {
  const Target& root = request.system.root();
  const Account& account = request.system.account();
  const uint32_t wanted = wantedAccess(request);
  outcome.set("user", account.name).set("group", groupName(root, info.gid)).set("gid", info.gid);
  outcome.set("unmapped", hasUnmappedOwner(account, info));
  outcome.set("group_would_do", info.gid != 0 && !hasUnmappedOwner(account, info) &&
                                    (info.mode >> 3U & wanted) == wanted && !contains(account.groups, info.gid));
  outcome.set("listed", isListedInGroup(root, account.name, info.gid));
  Strings groups;
  for (const uint32_t gid : account.groups) addOnce(groups, groupName(root, gid));
  outcome.saw("account", fmt::format("{} is in {}", account.name, listInProse(groups)));
}

/// In an image, for an account that modes apply to.
Outcome predict(const Request& request) {
  const System& system = request.system;
  if ((system.account().uid == 0 && !system.account().devicePolicy) || system.isContainer())
    return Outcome().skip("device nodes are made only when the image boots");
  std::optional<Outcome> refusal;
  for (const std::string& path : firstNodesNamed(request.list("any_of"))) {
    if (const std::optional<Outcome> confined = refusalByPolicy(system, path, wantedAccess(request) != kRead)) {
      refusal = refusal.value_or(*confined);
      continue;
    }
    if (system.account().uid == 0) return Outcome().skip("device nodes are made only when the image boots");
    const Read<PredictedNode> node = predictNode(system.root(), path);
    if (!node) return Outcome().unknown(node.unknown());
    if (!node->certain)
      return Outcome().unknown(
          {fmt::format("only a boot shows what udev's rules do to {}", path), "run npu-doctor on the board"});
    Outcome outcome;
    const std::string observation = fmt::format("{} will be {}", path, ownerAndMode(system.root(), node->info));
    if (mayAccess(system.account(), node->info, wantedAccess(request)))
      return outcome.set("path", path).pass(observation);
    describeRefusal(request, node->info, outcome.set("path", path));
    if (!refusal)
      refusal = outcome.failAt(node->rule.empty() ? "no udev rule names it" : node->rule, "denied", observation);
  }
  return refusal.value_or(Outcome());
}

Outcome judgeNode(const Request& request, const std::string& path, const std::vector<ClassDevice>& registered) {
  const System& system = request.system;
  const Target& root = system.root();
  const FileInfo info = root.stat(path).valueOr();
  Outcome outcome;
  outcome.set("path", path);
  if (info.kind != FileKind::CharDevice) {
    return outcome.failAt(
        path, "not-a-device",
        fmt::format("{} is a {}, not a device", path, info.kind == FileKind::Directory ? "folder" : "file"));
  }
  const auto known = std::ranges::find(registered, path, &ClassDevice::node);
  if (known != registered.end() && (known->major != info.deviceMajor || known->minor != info.deviceMinor)) {
    outcome.set("major", known->major).set("minor", known->minor);
    return outcome.failAt(known->path, "wrong-number",
                          fmt::format("{} is {}:{}, but the kernel's device is {}:{}", path, info.deviceMajor,
                                      info.deviceMinor, known->major, known->minor));
  }
  if (const std::optional<Outcome> confined = refusalByPolicy(system, path, wantedAccess(request) != kRead))
    return *confined;
  const std::optional<std::string> refusal = firstRefusal(root, system.account(), path, wantedAccess(request));
  const std::string observation =
      fmt::format("{} is {}", refusal.value_or(path), ownerAndMode(root, root.stat(refusal.value_or(path)).valueOr()));
  if (!refusal) return outcome.pass(observation);

  describeRefusal(request, info, outcome);
  const std::optional<UdevState> udev =
      system.parts().udev ? system.parts().udev(info.deviceMajor, info.deviceMinor) : std::nullopt;
  if (udev && contains(udev->tags, "uaccess"))
    outcome.saw("udev", "gives access to whoever is logged in at the local seat");
  if (udev && !udev->links.empty()) outcome.saw("udev", "also links it as " + listInProse(udev->links));
  return outcome.failAt(path, udev && !udev->finished ? "udev-pending" : "denied", observation);
}

Outcome run(const Request& request) {
  const System& system = request.system;
  if (!system.hasDeviceNodes()) return predict(request);
  const Strings wanted = request.list("any_of");
  const Strings drivers = request.list("driver");
  std::vector<ClassDevice> registered = system.devices().registeredAs(wanted);
  std::erase_if(registered,
                [&](const ClassDevice& device) { return !drivers.empty() && !anyGlobMatches(drivers, device.driver); });
  Strings registeredNodes;
  for (const ClassDevice& device : registered) addOnce(registeredNodes, device.node);

  const Strings present = system.root().glob(drivers.empty() ? wanted : registeredNodes);
  std::optional<Outcome> result;
  for (const std::string& path : present) {
    const Outcome outcome = judgeNode(request, path, registered);
    const bool decides = (outcome.status == Status::Pass) != request.flag("every");
    if (!result || decides) result = outcome;
    if (decides) break;
  }
  if (result) return result->set("paths", present);

  Outcome outcome;
  if (registered.empty())
    return outcome.set("path", wanted.front()).failAt("/dev", "missing", "there is no " + wanted.front());
  const ClassDevice& device = registered.front();
  outcome.set("path", device.node).set("paths", registeredNodes).set("major", device.major).set("minor", device.minor);
  outcome.saw(device.path, fmt::format("the kernel has {} as device {}:{}", device.node, device.major, device.minor));
  return outcome.fail(system.isContainer() ? "not-passed-in" : "not-created", "there is no " + device.node);
}

const Registration kProbe({
    .name = "device-node",
    .summary = "A character device that the account can open. It is not opened. In an image, udev's rules tell.",
    .arguments = {{"any_of", ArgumentType::List, kRequired, "paths or shell patterns"},
                  {"access", ArgumentType::Text, kOptional, "`read-write` by default", {"read", "read-write"}},
                  {"every", ArgumentType::Flag, kOptional, "all that exist must be usable, not just one"},
                  {"driver", ArgumentType::List, kOptional, "only nodes of a device bound to one of these"}},
    .reasons = {{"missing", "the kernel has no such device"},
                {"not-created", "it is in sysfs but not in /dev"},
                {"not-passed-in", "the same, inside a container", Origin::Own},
                {"not-a-device", "a file or folder has its name"},
                {"wrong-number", "the node is stale", Origin::Own},
                {"denied", "the account may not open it", Origin::Own},
                kConfinedReason,
                {"udev-pending", "the same, but udev has not applied its rules yet"}},
    .facts = {{"path", "the node", ValueType::Path},
              {"paths", "all that match", ValueType::Path},
              {"major", "the kernel's number", ValueType::Number},
              {"minor", "the kernel's number", ValueType::Number},
              {"user", "the account"},
              kPolicyFact,
              {"group", "the node's group"},
              {"gid", "its number", ValueType::Number},
              {"group_would_do", "true if joining that group gives access", ValueType::Flag},
              {"unmapped", "true if its owner or group lies outside the user namespace", ValueType::Flag},
              {"listed", "true if /etc/group already lists the account in it", ValueType::Flag}},
    .run = run,
});

}  // namespace
}  // namespace npu_doctor::device_node_probe
