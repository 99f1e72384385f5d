#include <fmt/format.h>
#include <linux/capability.h>

#include <algorithm>

#include "npu_doctor/probes/confinement.h"
#include "npu_doctor/probes/probe.h"
#include "npu_doctor/system/system.h"

namespace npu_doctor::dev_mem_probe {
namespace {

const std::string kNode = "/dev/mem";

std::optional<Evidence> lockdown(const System& system) {
  const std::string file = "/sys/kernel/security/lockdown";
  if (const Read<std::string> levels = system.state().line(file)) {
    return hasText(*levels, "[none]") ? std::nullopt : std::optional(Evidence{file, *levels});
  }
  // securityfs is not mounted in a container. The argument counts only if the security module is there to read it.
  const Kernel& kernel = system.kernel();
  const Strings words = kernel.commandLine();
  const auto anyWord = [&](std::string_view pattern) {
    return std::ranges::find_if(words, [&](const std::string& word) { return globMatches(pattern, word); });
  };
  const auto asked = anyWord("lockdown=integrity|lockdown=confidentiality");
  const std::string module = "CONFIG_SECURITY_LOCKDOWN_LSM";
  if (asked != words.end() && anyWord("lsm=*") == anyWord("lsm=*lockdown*") &&
      !(kernel.offersOption(module) && kernel.option(module).valueOr() == "n"))
    return Evidence{"/proc/cmdline", *asked};
  for (const std::string level : {"INTEGRITY", "CONFIDENTIALITY"}) {
    const std::string option = "CONFIG_LOCK_DOWN_KERNEL_FORCE_" + level;
    if (system.kernel().option(option).valueOr() == "y") return Evidence{"kernel configuration", option + "=y"};
  }
  return std::nullopt;
}

Outcome run(const Request& request) {
  const System& system = request.system;
  const Account& account = system.account();
  const Read<FileInfo> node = system.root().stat(kNode);
  const bool present = node && node->kind == FileKind::CharDevice;
  const Read<std::string> configured = system.kernel().option("CONFIG_DEVMEM");
  Outcome outcome;
  outcome.set("path", kNode).set("user", account.name);
  if (configured.valueOr() == "n")
    return outcome.failAt("kernel configuration", "compiled-out", "CONFIG_DEVMEM is not set, so there is no /dev/mem");
  if (const std::optional<Evidence> locked = lockdown(system))
    return outcome.saw(locked->source, locked->text).fail("locked-down", "the kernel is locked down");
  if (system.hasDeviceNodes() && !present) {
    return outcome.failAt("/dev", system.isContainer() ? "not-passed-in" : "missing", "there is no /dev/mem");
  }
  if (const std::optional<Outcome> confined = refusalByPolicy(system, kNode, true)) return *confined;
  if (present) outcome.saw(kNode, fmt::format("{} is {}", kNode, ownerAndMode(system.root(), *node)));
  // The kernel asks for it in the first user namespace.
  if ((account.capabilities >> unsigned{CAP_SYS_RAWIO} & 1U) == 0 || account.inUserNamespace) {
    return outcome.failAt("account", "no-capability",
                          fmt::format("{} lacks CAP_SYS_RAWIO, which /dev/mem needs", account.name));
  }
  if (present && firstRefusal(system.root(), account, kNode, kRead | kWrite))
    return outcome.fail("denied", account.name + " may not write to /dev/mem");
  if (!present && !configured) return outcome.unknown(configured.unknown());
  return outcome.pass(account.name + " can open /dev/mem");
}

const Registration kProbe({
    .name = "dev-mem",
    .summary = "Whether the account can open /dev/mem for reading and writing. It is not opened.",
    .arguments = {},
    .reasons = {{"compiled-out", "CONFIG_DEVMEM is off", Origin::Own},
                {"locked-down", "lockdown refuses even root", Origin::Own},
                {"missing", "there is no node"},
                {"not-passed-in", "the same, inside a container", Origin::Own},
                kConfinedReason,
                {"no-capability", "the account lacks CAP_SYS_RAWIO", Origin::Own},
                {"denied", "it has that, but the node's mode refuses it", Origin::Own}},
    .facts = {{"path", "the node", ValueType::Path}, {"user", "the account"}, kPolicyFact},
    .run = run,
});

}  // namespace
}  // namespace npu_doctor::dev_mem_probe
