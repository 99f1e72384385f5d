#include "npu_doctor/survey/survey.h"

#include <fmt/format.h>

#include "npu_doctor/formats/uboot_environment.h"
#include "npu_doctor/survey/user_space.h"
#include "npu_doctor/system/files/configuration_files.h"
#include "npu_doctor/system/kernel/udev_rules.h"

namespace npu_doctor {

namespace {

void bootFiles(const System& system, const NpuParts& npu, SurveySection& section) {
  const Read<const NextBoot*> boot = system.nextBoot();
  if (!boot || ((*boot)->dtbs().empty() && (*boot)->selection().scheme == "none")) {
    section.gap =
        boot ? Unknown{"there are no boot files", "add them with --mount BOOT_FOLDER:/boot, or give the whole image"}
             : boot.unknown();
    return;
  }
  const BootSelection& selection = (*boot)->selection();

  if ((*boot)->dtbs().size() == 1)
    section.properties["booted DTB"] = {{baseName((*boot)->dtbs().front().path)}, selection.file, ""};
  if ((*boot)->dtbs().size() != 1) section.unknown.emplace_back("booted DTB");
  section.properties["selected overlays"] = {selection.overlays, selection.file};
  section.properties["U-Boot settings"] = {selection.misleading, selection.environmentSource};
  Property& installed = section.properties["installed overlays"] = {{}, selection.overlayFolder};
  for (const std::string& path :
       (*boot)->files().filesBelow(selection.overlayFolder, selection.overlayFolder == "/" ? 0 : 2)) {
    if (path.ends_with(".dtbo")) installed.values.push_back(selection.overlayName(path));
  }
  if (selection.scheme == "extlinux") return;
  for (const auto& [name, value] : parseUBootEnvironment((*boot)->files().text(selection.file).valueOr())) {
    if (name != selection.variable && (contains(npu.bootVariables, name) || contains(kTreeVariables, name)))
      section.properties["boot variable " + name] = {{value}, selection.file, name};
  }
}

void nextBootProblems(const System& system, const NpuParts& /*npu*/, SurveySection& section) {
  const Read<const NextBoot*> boot = system.nextBoot();
  if (!boot || (*boot)->trees().empty()) return;
  for (const OverlayProblem& problem : (*boot)->trees().front().problems) {
    if (!problem.missing)
      section.properties["fault of " + baseName(problem.name)] = {
          {problem.detail}, problem.path, baseName(problem.name)};
  }
}

void commandLine(const System& system, const NpuParts& npu, SurveySection& section) {
  section.applies = system.isRunning();
  Property& words = section.properties["kernel arguments"] = {system.kernel().commandLine(), "/proc/cmdline"};
  std::erase_if(words.values, [&](const std::string& word) {
    return !anyGlobMatches(npu.arguments, word) && !contains(npu.modules, word.substr(0, word.find('.')));
  });
}

void configuration(const System& system, const NpuParts& npu, SurveySection& section) {
  for (const std::string& option : npu.options) {
    const Read<std::string> value = system.kernel().option(option);
    if (value) section.properties[option] = {{*value}, "the kernel's configuration"};
    if (!value) section.unknown.push_back(option);
  }
}

void moduleFiles(const System& system, const NpuParts& npu, SurveySection& section) {
  const Kernel& kernel = system.kernel();
  if (kernel.files().isUnknown()) section.gap = kernel.files().unknown();
  if (section.gap) return;
  const Target& files = **kernel.files();
  for (const std::string& name : npu.modules) {
    if (const std::optional<SourceText> blacklist = kernel.blacklisting(name))
      section.properties["blacklisting of " + name] = {{blacklist->text}, blacklist->source, name};
    for (const std::string& path : configurationFiles(files, "modprobe.d/*.conf")) {
      for (const std::string& line : lines(files.text(path).valueOr())) {
        if (globMatches(fmt::format("options {} *", name), join(split(line), " ")))
          section.properties["options of " + name] = {{join(split(line), " ")}, path, name};
      }
    }
    if (kernel.isLoadedAtBoot(name))
      section.properties["loading of " + name] = {{"by name, at boot"}, "modules-load.d", name};
    const Read<ModuleFile> file = kernel.findModule(name);
    if (!file) continue;
    const ModuleInfo info = (*kernel.binaries())->moduleInfo(file->path).valueOr();
    section.properties[name + ".ko"] = {
        {info.version.empty() ? "" : "version " + info.version, (*kernel.binaries())->fingerprint(file->path).valueOr(),
         "built for " + info.vermagic.substr(0, info.vermagic.find(' ')), file->indexed ? "" : "not indexed"},
        file->path,
        name};
  }
}

void firmware(const System& system, const NpuParts& npu, SurveySection& section) {
  const Kernel& kernel = system.kernel();
  for (const std::string& name : npu.firmware) {
    const Read<std::string> path = kernel.findFirmware(name);
    if (path.isUnknown()) section.gap = path.unknown();
    if (path)
      section.properties[name] = {{(*kernel.binaries())->fingerprint(*path).valueOr()},
                                  (*kernel.files())->resolve(*path).valueOr()};
  }
}

void loadedModules(const System& system, const NpuParts& npu, SurveySection& section) {
  section.applies = system.isRunning();
  for (const std::string& name : npu.modules) {
    if (system.kernel().isLoaded(name) || system.kernel().isBuiltIn(name))
      section.properties["driver " + name] = {{"present"}, "/proc/modules", name};
    for (const std::string& path : system.state().glob(
             {fmt::format("/sys/module/{}/parameters/*", name), fmt::format("/sys/module/{}/version", name)})) {
      const Read<std::string> value = system.state().line(path);
      const std::string subject = fmt::format("{}.{}", name, baseName(path));
      if (value) section.properties[subject] = {{*value}, path};
      if (!value) section.unknown.push_back(subject);
    }
  }
}

void remoteProcessors(const System& system, const NpuParts& /*npu*/, SurveySection& section) {
  section.applies = system.isRunning();
  for (const RemoteProcessor& processor : system.devices().remoteProcessors()) {
    Property& property = section.properties["processor " + processor.name] = {
        {processor.state, processor.firmware}, processor.path, processor.name};
    // Endpoints above these are handed out as programs ask for them.
    for (const std::string& channel : system.devices().channelsOf(processor.path).valueOr()) {
      if (parseNumber(channel.substr(channel.rfind(':') + 1)).value_or(0) < 1024) property.values.push_back(channel);
    }
  }
}

void deviceNodes(const System& system, const NpuParts& npu, SurveySection& section) {
  section.applies = system.hasDeviceNodes();
  for (const std::string& path : system.root().glob(npu.nodes)) {
    const FileInfo info = system.root().stat(path).valueOr();
    const bool hasList = static_cast<bool>(system.root().attribute(path, "system.posix_acl_access"));
    section.properties[path] = {{ownerAndMode(system.root(), info),
                                 info.kind == FileKind::CharDevice ? "" : "not a device",
                                 hasList ? "with an ACL" : ""}};
  }
}

void udevRules(const System& system, const NpuParts& npu, SurveySection& section) {
  section.applies = !system.isContainer();
  section.whyNot = "a container uses those of its host";
  for (const std::string& path : firstNodesNamed(npu.nodes)) {
    const PredictedNode node = predictNode(system.root(), path).valueOr();
    if (!node.rule.empty())
      section.properties["udev's rule for " + path] = {
          {ownerAndMode(system.root(), node.info)}, node.rule, baseName(path)};
  }
}

void kernelState(const System& system, const NpuParts& /*npu*/, SurveySection& section) {
  section.applies = system.isRunning();
  const std::string memory = system.state().text("/proc/meminfo").valueOr();
  if (const auto pool = Pattern(R"(CmaTotal: +(?P<size>\d+) kB)").search(memory)) {
    const uint64_t bytes = parseNumber(pool->captures.at("size")).value_or(0) * 1024;
    section.properties["CMA pool"] = {{sizeInWords(bytes)}, "/proc/meminfo", ""};
  }
  const std::string lockdown = "/sys/kernel/security/lockdown";
  if (const std::string levels = system.state().line(lockdown).valueOr("[none]"); !hasText(levels, "[none]"))
    section.properties["lockdown"] = {{levels}, lockdown};
}

void release(const System& system, const NpuParts& /*npu*/, SurveySection& section) {
  const Read<std::string> running = system.kernel().release();
  if (running) section.properties[kSubjectOfKernel] = {{*running}, "", "", true};
  if (!running) section.unknown.push_back(kSubjectOfKernel);
  if (system.kernel().files())
    section.properties["releases in /lib/modules"] = {system.kernel().installedReleases(), "", "", true};
  if (!system.kernel().files()) section.unknown.emplace_back("releases in /lib/modules");
}

}  // namespace

void showVersions(Inspection& detected, SurveySection& section) {
  const std::map<std::string, std::string> versions = versionsOfFiles(detected);
  const Target root = detected.system->root().ignoringErrors();
  for (auto& [subject, property] : section.properties) {
    const std::string& path = subject.starts_with('/') ? subject : property.where;
    if (!path.starts_with('/') || globMatches("/sys/*|/proc/*", path)) continue;
    const auto version = versions.find(root.resolve(path).valueOr(path));
    if (version == versions.end()) continue;
    property.shownAs = property.values;
    std::erase_if(property.shownAs,
                  [](const std::string& value) { return value.empty() || value.starts_with("version "); });
    property.shownAs.insert(property.shownAs.begin(), "version " + version->second);
  }
}

std::string sizeInWords(uint64_t bytes) {
  constexpr uint64_t kKibibyte = 1024;
  if (bytes % (kKibibyte * kKibibyte) == 0) return fmt::format("{} MiB", bytes / kKibibyte / kKibibyte);
  return bytes % kKibibyte == 0 ? fmt::format("{} KiB", bytes / kKibibyte) : counted(bytes, "byte");
}

Read<const DeviceTree*> treeOf(const System& system) {
  if (system.isRunning()) return system.runningTree();
  const Read<const NextBoot*> boot = system.nextBoot();
  if (!boot) return boot.gap();
  if ((*boot)->trees().empty())
    return Unknown{"there is no DTB for this board", "add the boot files with --mount, or give the whole image"};
  return &(*boot)->trees().front().tree;
}

std::vector<SurveySection> survey(Inspection& detected, const NpuParts& npu) {
  std::vector<SurveySection> sections;
  const auto add = [&](SurveySection section, const auto& fill, auto& subject) {
    const ReadErrors errors = detected.system->reads().capture([&] { fill(subject, npu, section); });
    if (!section.gap && !errors.empty()) section.gap = errors.front();
    for (auto& [name, property] : section.properties) std::erase(property.values, "");
    std::erase_if(section.properties, [](const auto& property) { return property.second.values.empty(); });
    sections.push_back(std::move(section));
  };
  const System& system = *detected.system;
  static_cast<void>(treeOf(system));
  add({Area::Boot, "Boot files", true}, bootFiles, system);
  add({Area::Boot, "Overlays"}, nextBootProblems, system);
  add({Area::Boot, "The kernel's command line", true}, commandLine, system);
  add({Area::KernelModule, "The kernel's configuration"}, configuration, system);
  add({Area::KernelModule, "Module files"}, moduleFiles, system);
  add({Area::Firmware, "Firmware"}, firmware, system);
  add({Area::KernelModule, "Loaded modules"}, loadedModules, system);
  add({Area::Firmware, "Remote processors"}, remoteProcessors, system);
  add({Area::Memory, "Memory"}, kernelState, system);
  add({Area::Permission, "udev's rules"}, udevRules, system);
  add({Area::DeviceNode, "Device nodes"}, deviceNodes, system);
  add({Area::Permission, "The account"}, surveyAccount, system);
  add({Area::Environment, "The environment"}, surveyEnvironment, system);
  add({Area::Library, "Libraries"}, surveyLibraries, detected);
  add({Area::Library, "Further files"}, surveyFiles, detected);
  add({Area::Model, "The program and its model"}, surveyApplication, detected);
  add({Area::Version, "The kernel's release"}, release, system);
  for (SurveySection& section : sections) {
    if (section.area == Area::Library || section.area == Area::KernelModule || section.area == Area::Firmware)
      showVersions(detected, section);
  }
  return sections;
}

}  // namespace npu_doctor
