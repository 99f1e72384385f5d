#include <fmt/format.h>

#include "npu_doctor/formats/extlinux.h"
#include "npu_doctor/probes/probe.h"
#include "npu_doctor/system/system.h"

namespace npu_doctor::boot_integrity_probe {
namespace {

std::string placeOf(const ConfigLine& line) { return fmt::format("{}:{}", line.file, line.number); }

std::optional<Outcome> judgeExtlinux(const BootSelection& selection, Outcome& outcome) {
  const Extlinux& extlinux = selection.extlinux;
  Strings ignored;
  for (const ConfigLine& line : extlinux.ignored) ignored.push_back(line.word);
  outcome.set("ignored", ignored);
  if (!extlinux.rejection.empty())
    return outcome.set("problem", extlinux.rejection)
        .failAt(placeOf(extlinux.rejectedAt), "rejected", "U-Boot rejects extlinux.conf: " + extlinux.rejection);
  if (!selection.entry) return std::nullopt;
  outcome.set("entry", selection.entry->label);
  if (!selection.entry->kernel.ends_with('\r')) return std::nullopt;
  return outcome.set("overlay", trim(selection.entry->kernel))
      .failAt(selection.file, "carriage-return", "U-Boot looks for " + printable(selection.entry->kernel));
}

std::optional<Outcome> judgeOverlays(const NextBoot& boot, Outcome outcome) {
  std::optional<OverlayProblem> worst;
  Strings dtbs;
  for (const PredictedTree& next : boot.trees()) {
    for (const OverlayProblem& problem : next.problems) {
      if (problem.destroysTree) addOnce(dtbs, next.dtb);
      if (!problem.missing && (!worst || (problem.destroysTree && !worst->destroysTree))) worst = problem;
    }
  }
  if (!worst) return std::nullopt;
  outcome.set("overlay", worst->name).set("problem", worst->detail).set("dtb", dtbs);
  const std::string observation = fmt::format("{} cannot be applied: {}", baseName(worst->name), worst->detail);
  if (dtbs.size() == boot.trees().size()) return outcome.failAt(worst->path, "overlay-inapplicable", observation);
  return outcome.failAt(worst->path, dtbs.empty() ? "overlay-skipped" : "some-boards", observation);
}

Outcome run(const Request& request) {
  const System& system = request.system;
  const Read<const NextBoot*> found = system.nextBoot();
  if (!found) return Outcome().skip("the boot files cannot be seen");
  const NextBoot& boot = **found;
  const BootSelection& selection = boot.selection();
  Outcome outcome;
  outcome.set("file", selection.file).set("folder", selection.overlayFolder).set("named_dtb", selection.dtb);
  outcome.set("selected", selection.overlays);
  if (const std::optional<Outcome> failure = judgeExtlinux(selection, outcome)) return *failure;
  if (const std::optional<Outcome> failure = judgeOverlays(boot, outcome)) return *failure;
  const KernelImage* kernel = system.kernel().image();
  if (const std::string defect = kernel == nullptr ? "" : kernel->defect(); !defect.empty())
    return outcome.set("path", kernel->path())
        .failAt(kernel->path(), "kernel-damaged", fmt::format("{} {}", kernel->path(), defect));
  if (const Strings damaged = system.isRunning() ? Strings() : boot.damagedDtbs(); !damaged.empty())
    return outcome.set("dtb", damaged).failAt(damaged.front(), "dtb-damaged", "cut short: " + listInProse(damaged));
  if (!selection.script.empty()) return outcome.unknown(unknownScript(selection));
  return boot.trees().empty() ? outcome.skip("there is no device tree to boot")
                              : outcome.pass("no boot file is damaged");
}

const Registration kProbe({
    .name = "boot-integrity",
    .summary = "Whether U-Boot gets through the boot files at all, whatever they do for the NPU.",
    .arguments = {},
    .reasons = {{"rejected", "U-Boot gives up on extlinux.conf"},
                {"carriage-return", "extlinux.conf has Windows line endings, so no file is found"},
                {"overlay-inapplicable", "a selected overlay fails, which destroys the tree"},
                {"some-boards", "the same with only some of the DTBs that an image can boot"},
                {"overlay-skipped", "a selected file is no overlay, and is passed over"},
                {"kernel-damaged", "an image's kernel is empty or cut short"},
                {"dtb-damaged", "one of the DTBs that an image can boot is cut short"}},
    .facts = {{"file", "the file that selects overlays", ValueType::Path},
              {"folder", "what their names are relative to", ValueType::Path},
              {"entry", "the label of extlinux.conf that boots"},
              {"ignored", "the words of extlinux.conf that U-Boot calls unknown commands"},
              {"named_dtb", "the DTB that the boot files name", ValueType::Path},
              {"selected", "the overlays that U-Boot asks for"},
              {"overlay", "the one at fault"},
              {"problem", "what is wrong"},
              {"dtb", "the DTBs at fault", ValueType::Path},
              {"path", "the kernel at fault", ValueType::Path}},
    .run = run,
});

}  // namespace

}  // namespace npu_doctor::boot_integrity_probe
