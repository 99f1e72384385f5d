#include <fmt/format.h>

#include <algorithm>

#include "npu_doctor/formats/extlinux.h"
#include "npu_doctor/probes/probe.h"
#include "npu_doctor/system/boot/running_tree.h"
#include "npu_doctor/system/system.h"

namespace npu_doctor::boot_files_probe {
namespace {

Strings namesOf(const BootSelection& selection, const Strings& paths) {
  Strings names;
  for (const std::string& path : paths) names.push_back(selection.overlayName(path));
  return names;
}

/// Whether a file that decides the tree was written after the system started.
bool changedSinceBoot(const System& system, const BootSelection& selection, const std::string& dtb) {
  const std::optional<int64_t> bootTime = bootTimeOf(system.state());
  if (!bootTime) return false;
  Strings paths = {selection.file, dtb};
  for (const std::string& name : selection.overlays) paths.push_back(selection.overlayPath(name));
  return std::ranges::any_of(paths, [&](const std::string& path) {
    return (*system.kernel().files())->stat(path).valueOr().modified > *bootTime;
  });
}

std::optional<Outcome> skippedOverlays(const Target& files, const BootSelection& selection, const PredictedTree& next,
                                       Outcome outcome) {
  Strings missing;
  for (const OverlayProblem& problem : next.problems) {
    if (problem.name.ends_with('\r')) {
      return outcome.set("overlay", trim(problem.name))
          .failAt(selection.file, "carriage-return", fmt::format("U-Boot looks for {}", printable(problem.name)));
    }
    if (problem.missing && problem.name.find_first_of("\"'") != std::string::npos)
      return outcome.set("overlay", problem.name)
          .failAt(selection.file, "quoted-list", "U-Boot looks for " + problem.name);
    if (problem.missing) missing.push_back(problem.name);
  }
  if (!missing.empty()) {
    outcome.set("overlay", missing).saw(selection.file, "selects " + listInProse(missing));
    outcome.saw(selection.overlayFolder, files.exists(selection.overlayFolder) ? "has no such file" : "does not exist");
    return outcome.fail("overlay-missing", missing.size() == 1
                                               ? missing.front() + " is missing"
                                               : fmt::format("{} selected overlays are missing", missing.size()));
  }
  if (next.problems.empty()) return std::nullopt;
  const OverlayProblem& first = next.problems.front();
  outcome.set("overlay", first.name).set("problem", first.detail);
  return outcome.failAt(first.path, "overlay-inapplicable",
                        fmt::format("{} cannot be applied: {}", baseName(first.name), first.detail));
}

/// A path as U-Boot sees it.
std::string onPartition(const BootSelection& selection, const std::string& path) {
  return path.substr(path.starts_with(selection.partition + "/") ? selection.partition.size() : 0);
}

/// Says where an extlinux.conf must change, and which of its lines U-Boot does not take as they are meant.
void describeEntry(const BootSelection& selection, const PredictedTree& next, Outcome& outcome) {
  const ExtlinuxEntry& entry = *selection.entry;
  outcome.set("file", entry.labelAt.file).set("entry", entry.label);
  if (!entry.overlays.empty()) outcome.set("overlays_line", entry.overlaysAt.number);
  outcome.saw(fmt::format("{}:{}", entry.labelAt.file, entry.labelAt.number), "U-Boot boots the entry " + entry.label);
  if (entry.fdt.empty() && entry.fdtDir.empty()) {
    outcome.set("fdt_to_add", onPartition(selection, next.dtb));
    outcome.saw(entry.labelAt.file, "it has no fdt or fdtdir line, without which no overlay is applied");
  }
  const auto ignored = std::ranges::find_if(selection.extlinux.ignored, [&](const ConfigLine& line) {
    return line.file == entry.labelAt.file && line.number > entry.labelAt.number;
  });
  if (ignored != selection.extlinux.ignored.end())
    outcome.saw(fmt::format("{}:{}", ignored->file, ignored->number),
                "U-Boot ignores this unknown or repeated line, and the rest of its entry");
}

Outcome explain(const Request& request, const NextBoot& boot, const PredictedTree& next, Outcome outcome) {
  const BootSelection& selection = boot.selection();
  if (!selection.misleading.empty() && !selection.overlays.empty()) {
    outcome.set("setting", selection.misleading);
    return outcome.failAt(selection.environmentSource, "environment",
                          "U-Boot's environment has " + listInProse(selection.misleading));
  }
  const Strings enabling = namesOf(selection, boot.overlaysThatSatisfy(next, request.explainedHoldIn));
  outcome.set("enabling", enabling);
  const std::optional<Outcome> skipped = skippedOverlays(boot.files(), selection, next, outcome);
  // A skipped overlay for a camera, say, is not the cause while the one that matters was never selected.
  const bool neverSelected =
      !enabling.empty() && std::ranges::none_of(selection.overlays, [&](const std::string& name) {
        return std::ranges::any_of(enabling, [&](const std::string& wanted) {
          return contains(split(lower(name), "/\"'\r"), lower(baseName(wanted)));
        });
      });
  if (skipped && !neverSelected) return *skipped;
  if (!enabling.empty()) {
    if (skipped) outcome.evidence = skipped->evidence;
    if (selection.entry) describeEntry(selection, next, outcome);
    outcome.set("by_command", selection.setByCommand);
    Strings wanted;
    for (const std::string& name : selection.overlays) wanted.push_back(trim(name));
    wanted.push_back(enabling.front());
    outcome.set("overlay", enabling.front()).set("wanted", wanted);
    if (selection.fileMissing)
      return outcome.failAt(selection.file, "selection-missing", selection.file + " does not exist");
    if (!selection.file.empty())
      outcome.saw(selection.file, selection.assigned
                                      ? fmt::format("{}={}", selection.variable, join(selection.overlays, " "))
                                      : "does not set " + selection.variable);
    return outcome.failAt(selection.overlayPath(enabling.front()), "overlay-not-selected",
                          baseName(enabling.front()) + " is needed, but is not selected");
  }
  if (const Strings others = boot.dtbsThatSatisfy(next, request.explainedHoldIn); !others.empty()) {
    if (selection.entry) outcome.set("fdt_to_add", onPartition(selection, others.front()));
    return outcome.set("other_dtb", others.front())
        .failAt(selection.file.empty() ? next.dtb : selection.file, "other-dtb",
                fmt::format("{} is booted, not {}", baseName(next.dtb), baseName(others.front())));
  }
  if (selection.fileMissing)
    return outcome.failAt(selection.file, "selection-missing", selection.file + " does not exist");
  return outcome.skip(fmt::format("no overlay on disk would fix {}", baseName(next.dtb)));
}

Outcome run(const Request& request) {
  const System& system = request.system;
  const Read<const NextBoot*> found = system.nextBoot();
  if (!found) return Outcome().unknown(found.unknown());
  const NextBoot& boot = **found;
  const BootSelection& selection = boot.selection();
  Outcome outcome;
  outcome.set("scheme", selection.scheme)
      .set("file", selection.file)
      .set("variable", selection.variable)
      .set("mender", selection.mender);
  if (selection.entry) outcome.set("entry_line", selection.entry->labelAt.number);
  outcome.set("folder", selection.overlayFolder).set("selected", selection.overlays);
  if (!selection.script.empty()) return outcome.unknown(unknownScript(selection));
  if (!selection.extlinux.rejection.empty()) return outcome.skip("U-Boot rejects extlinux.conf");
  if (boot.trees().empty())
    return outcome.unknown(
        {"the boot files hold no device tree for this board", "mount the boot partition, or give --dtb FILE"});

  const auto failing = std::ranges::find_if(
      boot.trees(), [&](const PredictedTree& next) { return !request.explainedHoldIn(next.tree); });
  const PredictedTree& next = failing == boot.trees().end() ? boot.trees().front() : *failing;
  outcome.set("dtb", next.dtb);
  const Read<const DeviceTree*> running = system.runningTree();
  const bool failsNow = running && !request.explainedHoldIn(**running);
  if (failing != boot.trees().end()) {
    if (running && !failsNow && selection.scheme == "none")
      return outcome.skip("the overlays are chosen outside the files that can be seen");
    return explain(request, boot, next, outcome);
  }
  if (!failsNow)
    return outcome.pass(selection.overlays.empty()
                            ? baseName(next.dtb)
                            : fmt::format("{} with {} of {} selected overlays", baseName(next.dtb),
                                          selection.overlays.size() - next.problems.size(), selection.overlays.size()));
  outcome.set("changed", changedSinceBoot(system, selection, next.dtb));
  return outcome.failAt(next.dtb, "not-booted",
                        "the boot files give the right device tree, but the kernel runs with another one");
}

const Registration kProbe({
    .name = "boot-files",
    .summary =
        "Why the tree checks that this check `explains` fail: it applies the overlays, and tries those not selected.",
    .arguments = {},
    .reasons = {{"overlay-missing", "a selected overlay file does not exist"},
                {"overlay-inapplicable", "a selected overlay is corrupt or does not fit the DTB"},
                {"carriage-return", "the selecting file has Windows line endings, which U-Boot keeps"},
                {"quoted-list", "the list of overlays is in quotes, which U-Boot takes for part of the names"},
                {"overlay-not-selected", "an overlay on disk would fix the tree"},
                {"selection-missing", "the boot script reads a selecting file that does not exist"},
                {"environment", "U-Boot's environment leads away from the overlays, or skips them"},
                {"other-dtb", "another DTB for this board would do"},
                {"not-booted", "the boot files are right, but the running tree is not"}},
    .facts = {{"scheme", "extlinux, overlays.txt, uEnv.txt or none"},
              {"file", "the file that selects overlays", ValueType::Path},
              {"variable", "its setting that lists them"},
              {"folder", "what their names are relative to", ValueType::Path},
              {"selected", "the list as it is"},
              {"wanted", "the list with the needed overlay added"},
              {"overlay", "the overlays at fault, or the one to add"},
              {"entry", "the label of extlinux.conf that boots"},
              {"entry_line", "its line", ValueType::Number},
              {"overlays_line", "the line of its fdtoverlays", ValueType::Number},
              {"fdt_to_add", "the DTB that it must name, if it names none or another"},
              {"by_command", "true if uenvcmd sets the list", ValueType::Flag},
              {"enabling", "all overlays that would fix the tree"},
              {"problem", "why an overlay cannot be applied"},
              {"dtb", "the DTB that is booted", ValueType::Path},
              {"other_dtb", "the DTB that would do", ValueType::Path},
              {"setting", "the variables of U-Boot's environment at fault, as NAME=VALUE"},
              {"mender", "true if Mender is installed", ValueType::Flag},
              {"changed", "true if the files were written after the system started", ValueType::Flag}},
    .run = run,
});

}  // namespace
}  // namespace npu_doctor::boot_files_probe
