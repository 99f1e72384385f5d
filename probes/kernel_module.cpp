#include <fmt/format.h>

#include <algorithm>

#include "npu_doctor/probes/probe.h"
#include "npu_doctor/system/system.h"

namespace npu_doctor::kernel_module_probe {
namespace {

Outcome notOnDisk(const Request& request, const std::string& configured, Outcome outcome) {
  const Kernel& kernel = request.system.kernel();
  const std::string name = request.text("name");
  const Read<std::string> folder = kernel.moduleFolder();
  if (!folder && !kernel.installedReleases().empty()) {
    outcome.set("installed", kernel.installedReleases());
    return outcome.failAt("/lib/modules", "other-release",
                          fmt::format("the modules are for {}, but the kernel is {}",
                                      listInProse(kernel.installedReleases()), *kernel.release()));
  }
  const bool listsBuiltIns = folder && (*kernel.files())->exists(*folder + "/modules.builtin");
  const Strings compatible = request.list("compatible");
  Read<bool> inImage = Unknown{};
  for (const std::string& node : listsBuiltIns || !configured.empty() ? Strings() : compatible) {
    if ((inImage = kernel.imageClaims(node)).valueOr(false))
      return outcome.set("form", "built-in").pass(name + " is in the kernel image");
  }
  const bool seenAbsent = inImage || (request.system.isRunning() && !request.list("drivers").empty());
  if (!listsBuiltIns && configured.empty() && !seenAbsent)
    return outcome.unknown({fmt::format("nothing tells whether {} is built into the kernel", name)});
  outcome.saw(folder.valueOr("/lib/modules"), fmt::format("has no {}.ko, and it is not built in", name));
  if (configured == "n" && !request.flag("external")) {
    return outcome.failAt("kernel configuration", "not-configured", request.text("config") + " is not set");
  }
  return outcome.fail("not-installed", name + " is not installed");
}

/// The kernel announces a node as of:N<name>T<type>C<compatible>..., and udev loads the module whose alias matches.
bool claimsNode(const ModuleInfo& info, const Strings& compatible) {
  return anyGlobMatches(info.aliases, "of:NnodeT(null)C" + join(compatible, "C"));
}

Outcome judgeFile(const Request& request, const ModuleFile& file, Outcome outcome) {
  const Kernel& kernel = request.system.kernel();
  const std::string name = request.text("name");
  const Read<ModuleInfo> info = (*kernel.binaries())->moduleInfo(file.path);
  if (info.isUnknown()) return outcome.unknown(info.unknown());
  if (!info) return outcome.failAt(file.path, "corrupt", baseName(file.path) + " is not a valid kernel module");
  const std::string builtFor = info->vermagic.substr(0, info->vermagic.find(' '));
  outcome.set("version", info->version)
      .set("built_for", builtFor)
      .set("modversions", hasText(info->vermagic, "modversions"));
  if (const std::optional<SourceText> blacklist = kernel.blacklisting(name)) {
    return outcome.set("spellings", replaceAll(replaceAll(name, "-", "_"), "_", "[-_]"))
        .set("blacklist", blacklist->source)
        .saw(blacklist->source, blacklist->text)
        .fail("blacklisted", name + " is blacklisted");
  }
  if (!builtFor.empty() && builtFor != *kernel.release()) {
    return outcome.failAt(file.path, "other-kernel",
                          fmt::format("{} was built for {}, but the kernel is {}", name, builtFor, *kernel.release()));
  }
  if (!file.indexed)
    return outcome.failAt(*kernel.moduleFolder(), "not-indexed",
                          fmt::format("modprobe's index does not list {}", name));
  for (const std::string& dependency : info->depends) {
    if (kernel.isLoaded(dependency) || kernel.isBuiltIn(dependency) || !kernel.findModule(dependency).isAbsent())
      continue;
    return outcome.set("dependency", dependency)
        .failAt(file.path, "dependency-missing", fmt::format("{} needs {}, which is not installed", name, dependency));
  }
  const Strings compatible = request.list("compatible");
  if (!compatible.empty() && !claimsNode(*info, compatible) && !kernel.isLoadedAtBoot(name)) {
    return outcome.set("compatible", compatible)
        .failAt(file.path, "no-alias", fmt::format("{} has no alias for {}", name, compatible.front()));
  }
  if (request.system.isRunning())
    return outcome.failAt("/proc/modules", "not-loaded", name + " is installed but not loaded");
  return outcome.set("form", "module").pass(name + " will be loaded");
}

Outcome run(const Request& request) {
  const System& system = request.system;
  const Kernel& kernel = system.kernel();
  const std::string name = request.text("name");
  const std::string option = request.text("config");
  Outcome outcome;
  outcome.set("module", name).set("config", option);
  outcome.setOnTheSide("kernel", system.reads(), [&] { return kernel.release().valueOr(); });
  outcome.setOnTheSide("file", system.reads(), [&] { return kernel.findModule(name).valueOr().path; });
  if (kernel.isLoaded(name)) {
    outcome.setOnTheSide("version", system.reads(),
                         [&] { return system.state().line(fmt::format("/sys/module/{}/version", name)).valueOr(); });
    return outcome.set("form", "module").pass(name + " is loaded");
  }
  // A built-in driver without parameters leaves nothing in /sys/module.
  std::string configured;
  const bool builtIn = system.reads().unlessFound([&] {
    configured = option.empty() ? "" : kernel.option(option).valueOr();
    return kernel.isBuiltIn(name) || configured == "y" ||
           std::ranges::any_of(request.list("drivers"), [&](const std::string& driver) {
             return system.state().hasAny({"/sys/bus/*/drivers/" + driver});
           });
  });
  if (builtIn) return outcome.set("form", "built-in").pass(name + " is built in");
  const Read<ModuleFile> file = kernel.findModule(name);
  if (file) return judgeFile(request, *file, outcome);
  if (file.isAbsent()) return notOnDisk(request, configured, outcome);
  const bool surelyAbsent = system.isRunning() && (!configured.empty() || !request.list("drivers").empty());
  return surelyAbsent ? outcome.failAt("/proc/modules", "not-loaded", name + " is not loaded")
                      : outcome.unknown(file.unknown());
}

const Registration kProbe({
    .name = "kernel-module",
    .summary = "A driver that is loaded or built in; in an image, one that will be.",
    .arguments = {{"name", ArgumentType::Text, kRequired, "the module"},
                  {"config", ArgumentType::Text, kOptional, "the option that builds it"},
                  {"external", ArgumentType::Flag, kOptional,
                   "it can be built outside the kernel, so the option may be off"},
                  {"drivers", ArgumentType::List, kOptional, "its names in /sys/bus/*/drivers"},
                  {"compatible", ArgumentType::List, kOptional, "of the node for which udev must load it"}},
    .reasons = {{"not-installed", "it is neither built in nor on disk", Origin::Absence},
                {"not-configured", "the kernel was built without it", Origin::Absence},
                {"other-release", "/lib/modules is for another kernel", Origin::Absence},
                {"corrupt", "its file is damaged", Origin::Own},
                {"blacklisted", "modprobe.d or the command line blocks it", Origin::Own},
                {"other-kernel", "it was built for another kernel", Origin::Own},
                {"not-indexed", "depmod has not been run", Origin::Own},
                {"dependency-missing", "a module that it needs is missing", Origin::Own},
                {"no-alias", "it does not claim the node"},
                {"not-loaded", "nothing is wrong with it, but it is not loaded"}},
    .facts = {{"module", "as given"},
              {"config", "as given"},
              {"kernel", "the kernel's release", ValueType::Version},
              {"file", "its file", ValueType::Path},
              {"form", "module or built-in"},
              {"version", "its MODULE_VERSION", ValueType::Version},
              {"built_for", "the release in its vermagic", ValueType::Version},
              {"modversions", "true if checksums decide, so that a nearby release may load", ValueType::Flag},
              {"installed", "the releases in /lib/modules", ValueType::Version},
              {"blacklist", "the file that blocks it", ValueType::Path},
              {"spellings", "with that, an expression for its name with dashes or underscores"},
              {"dependency", "the missing module"},
              {"compatible", "as given"}},
    .run = run,
});

}  // namespace
}  // namespace npu_doctor::kernel_module_probe
