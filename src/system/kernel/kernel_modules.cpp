#include <fmt/format.h>

#include <algorithm>

#include "npu_doctor/system/files/configuration_files.h"
#include "npu_doctor/system/kernel/kernel.h"
#include "npu_doctor/system/kernel/kmod.h"

namespace npu_doctor {
namespace {

/// Matches a module's file name, in which dashes and underscores are the same.
std::string fileExpression(const std::string& module) {
  return replaceAll(quoteForPattern(canonicalModuleName(module)), "_", "[-_]") + R"(\.ko(\.(gz|xz|zst))?)";
}

std::string modulesRoot(const Target& files) {
  return files.exists("/lib/modules") ? "/lib/modules" : "/usr/lib/modules";
}

}  // namespace

Strings Kernel::installedReleases() const {
  Strings releases;
  for (const std::string& path : files_ ? files_->glob({modulesRoot(*files_) + "/[0-9]*"}) : Strings())
    releases.push_back(baseName(path));
  std::ranges::stable_sort(releases,
                           [](const std::string& a, const std::string& b) { return compareVersions(a, b) < 0; });
  return releases;
}

Read<std::string> Kernel::moduleFolder() const {
  if (!files_) return files().gap();
  const Read<std::string> version = release();
  if (!version) return version.gap();
  const std::string folder = joinPath(modulesRoot(*files_), *version);
  if (const Read<std::string> real = files_->resolve(folder); !real) return real.gap();
  return folder;
}

std::string Kernel::moduleIndex(const std::string& name) const {
  const Read<std::string> folder = moduleFolder();
  return folder ? files_->text(joinPath(*folder, name)).valueOr() : "";
}

bool Kernel::isLoaded(const std::string& module) const {
  return state_.reads().unlessFound([&] {
    return hasText("\n" + state_.text("/proc/modules").valueOr(), fmt::format("\n{} ", canonicalModuleName(module))) ||
           state_.exists(fmt::format("/sys/module/{}/initstate", canonicalModuleName(module)));
  });
}

bool Kernel::isBuiltIn(const std::string& module) const {
  if (state_.exists("/sys/module/" + canonicalModuleName(module))) return !isLoaded(module);
  return Pattern(fmt::format("(?m)(^|/){}$", fileExpression(module))).foundIn(moduleIndex("modules.builtin"));
}

Read<ModuleFile> Kernel::findModule(const std::string& module) const {
  const Read<std::string> folder = moduleFolder();
  if (!folder) return folder.gap();
  const Pattern entry(fmt::format(R"((?m)^(?P<path>(\S*/)?{}):)", fileExpression(module)));
  if (const auto listed = entry.search(moduleIndex("modules.dep"))) {
    const std::string& relative = listed->captures.at("path");
    const std::string path = relative.starts_with('/') ? relative : joinPath(*folder, relative);
    // kmod's modprobe reads only the binary twin of modules.dep; BusyBox's has none.
    const bool busybox = hasText(baseName(files_->resolve("/sbin/modprobe").valueOr()), "busybox");
    if (files_->exists(path)) return ModuleFile{path, busybox || files_->exists(*folder + "/modules.dep.bin")};
  }
  const Pattern file(fmt::format("/{}$", fileExpression(module)));
  for (const std::string& path : files_->filesBelow(*folder, 8)) {
    if (file.foundIn(path) && files_->exists(path)) return ModuleFile{path, false};
  }
  return Absent{};
}

std::optional<SourceText> Kernel::blacklisting(const std::string& module) const {
  const std::string name = canonicalModuleName(module);
  for (const std::string& word : commandLine()) {
    if (globMatches("modprobe.blacklist=*|module_blacklist=*", word) &&
        contains(split(canonicalModuleName(word), "=,"), name)) {
      return SourceText{"/proc/cmdline", word};
    }
  }
  for (const std::string& path : files_ ? configurationFiles(*files_, "modprobe.d/*.conf") : Strings()) {
    const Read<ModprobeRules> parsed = readModprobeRules(files_->text(path).valueOr());
    if (parsed.isUnknown()) files_->reads().add(parsed.unknown());
    const ModprobeRules rules = parsed.valueOr();
    if (contains(rules.blacklisted, name)) return SourceText{path, "blacklist " + module};
    const auto command = rules.installCommands.find(name);
    if (command != rules.installCommands.end() && loadsNothing(command->second)) {
      return SourceText{path, fmt::format("install {} {}", module, command->second)};
    }
  }
  return std::nullopt;
}

bool Kernel::isLoadedAtBoot(const std::string& module) const {
  if (!files_) return false;
  Strings paths = configurationFiles(*files_, "modules-load.d/*.conf");
  paths.emplace_back("/etc/modules");
  return std::ranges::any_of(paths, [&](const std::string& path) {
    return std::ranges::any_of(lines(files_->text(path).valueOr()), [&](const std::string& line) {
      return canonicalModuleName(trim(line)) == canonicalModuleName(module);
    });
  });
}

}  // namespace npu_doctor
