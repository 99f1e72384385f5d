#include "npu_doctor/bundle/settings.h"

#include <fmt/format.h>

#include <functional>

#include "npu_doctor/base/error.h"
#include "npu_doctor/base/pattern.h"
#include "npu_doctor/formats/uboot_environment.h"
#include "npu_doctor/formats/uboot_shell.h"
#include "npu_doctor/formats/yaml.h"
#include "npu_doctor/system/boot/boot_environment.h"
#include "npu_doctor/system/boot/boot_selection.h"
#include "npu_doctor/system/kernel/kmod.h"

namespace npu_doctor {
namespace {

/// Changes each line but for its end, so that line numbers and carriage returns stay as they were.
std::string withEachLine(std::string_view text, const std::function<std::string(const std::string&)>& change) {
  static const Pattern kLine(R"([^\r\n]+)");
  return kLine.replacedIn(text, [&](const Pattern::Match& line) {
    return trim(line.text).starts_with('#') ? "#" : change(std::string(line.text));
  });
}

/// Of a boot script, the commands that say where overlays come from.
std::string overlayCommandsIn(std::string_view script) {
  static const Pattern kCommand(fmt::format(
      R"(overlays\.txt|(test -[nz] "?\$\{{\w+\}}"?(; then| &&| \|\|)\s+)?(setenv|env set) +({}) +["']?[\w./-]+["']? *(;|\n|$)|{})",
      join(kOverlayPlaceVariables, "|"), kScriptChoosesOverlays));
  Strings commands;
  for (const Pattern::Match& match : kCommand.searchAll(script)) commands.emplace_back(match.text);
  return join(commands, "\n");
}

UBootVariables keptOfVariables(const UBootVariables& variables, Strings needed) {
  static const Pattern kStrayBytes(R"(^export |[^\w])");  // They are why U-Boot does not find the variable.
  append(needed, kTreeVariables);
  append(needed, kOverlayPlaceVariables);
  append(needed, {"fdt_overlays", "fdtdir"});
  UBootVariables kept;
  for (const auto& [name, value] : variables) {
    if (contains(needed, kStrayBytes.removedFrom(name))) {
      kept[name] = value;
    } else if (std::string commands = overlayCommandsIn(value); !commands.empty()) {
      kept[name] = std::move(commands);
    }
  }
  if (!variables.contains("uenvcmd")) return kept;
  // The commands give way to their effect.
  UBootVariables after = variables;
  std::string& effect = kept["uenvcmd"] = runUBootCommands(after, "uenvcmd", kTreeVariables) ? "" : "source;";
  for (const std::string& name : kTreeVariables) {
    if (after.contains(name) && !contains(variables, *after.find(name)))
      effect += fmt::format("setenv {} {};", name, after.at(name));
  }
  return kept;
}

std::string keptOfExtlinuxLine(const std::string& line) {
  static const Pattern kNeeded(
      R"((?i)^\s*(label|kernel|linux|initrd|fdt\w*|devicetree[\w-]*|default|ontimeout|timeout|prompt|localboot|(menu\s+)?include|menu\s+default)\b)");
  static const Pattern kKeyword(R"((?i)^\s*(menu\s+)?[^\s=]*)");
  if (kNeeded.foundIn(line)) return line;
  const std::string keyword(kKeyword.search(line)->text);
  return trim(line) == trim(keyword) ? line : keyword + " -";
}

std::string keptOfUdevLine(const std::string& line) {
  static const Pattern kTerm(R"re((?P<start>(?P<key>[A-Z]+)(\{[^}]*\})?\s*[=!+:-]?=\s*)e?"(\\.|[^"\\])*"?)re");
  return kTerm.replacedIn(line, [](Pattern::Match term) {
    const bool needed =
        globMatches("KERNEL|SUBSYSTEM|ACTION|MODE|GROUP|OWNER|TAG|SYMLINK|GOTO|LABEL", term.captures["key"]);
    return needed ? std::string(term.text) : term.captures["start"] + "\"\"";
  });
}

std::string keptOfModprobeLine(const std::string& line, const Strings& modules) {
  const Strings words = split(line);
  if (words.size() < 3 || globMatches("alias|softdep", words[0]) || contains(modules, words[1])) return line;
  if (words[0] != "install" || !loadsNothing(line)) return "#";
  return fmt::format("install {} {}", words[1], split(line.substr(0, line.find('#'))).back());
}

std::string keptOfModelParameters(std::string_view text) try {
  std::string kept = "session:\n";
  for (const Yaml& setting : parseYaml(text)["session"].children()) {
    if (globMatches("artifacts_folder|model_path|model_folder|session_name", std::string(setting.key())))
      kept += fmt::format("  {}: '{}'\n", setting.key(), replaceAll(setting.scalar(), "'", "''"));
  }
  return kept;
} catch (const FormatError&) {
  return "[";  // As malformed as it was.
}

}  // namespace

std::string NeededSettings::keptOfCommandLine(std::string_view text) const {
  Strings words = split(text);
  std::erase_if(words, [&](const std::string& word) {
    return !anyGlobMatches(kernelArguments, word) && !contains(modules, word.substr(0, word.find('.')));
  });
  return join(words, " ");
}

std::string NeededSettings::withCommandLinesCut(std::string_view log) const {
  static const Pattern kCommandLine(
      R"((?P<label>(?i:kernel command line)(:| parameters| is:) *|\bbootargs=|\bappend: )(?P<words>[^\r\n]*))");
  return kCommandLine.replacedIn(
      log, [&](Pattern::Match match) { return match.captures["label"] + keptOfCommandLine(match.captures["words"]); });
}

std::optional<std::string> NeededSettings::keptOf(const std::string& path, std::string_view text) const {
  const std::string name = lower(baseName(path));
  if (const std::optional<UBootVariables> saved = parseSavedEnvironment(text))
    return writeSavedEnvironment(keptOfVariables(*saved, bootVariables));
  if (globMatches("uboot.env|u-boot-saved-env", name)) return "";  // U-Boot ignores it too.
  if (globMatches("uenv.txt|*overlays*.txt|u-boot*-initial-env*", name))
    return writeUBootEnvironment(keptOfVariables(parseUBootEnvironment(text), bootVariables));
  if (name == "boot.scr") return overlayCommandsIn(text);
  if (hasText(path, "/extlinux/") ||
      std::ranges::any_of(extlinuxFiles, [&](const std::string& file) { return path.ends_with(file); }))
    return withEachLine(text, keptOfExtlinuxLine);
  if (path == "/proc/cmdline") return keptOfCommandLine(text) + "\n";
  if (hasText(path, "/udev/rules.d/")) return withEachLine(text, keptOfUdevLine);
  if (hasText(path, "/modprobe.d/"))
    return withEachLine(replaceAll(text, "\\\n", " "),
                        [&](const std::string& line) { return keptOfModprobeLine(line, modules); });
  if (path.ends_with("/etc/modules") || hasText(path, "/modules-load.d/"))
    return withEachLine(text, [](const std::string& line) { return line.substr(0, line.find_first_of(" \t", 1)); });
  if (name == "param.yaml") return keptOfModelParameters(text);
  return std::nullopt;
}

}  // namespace npu_doctor
