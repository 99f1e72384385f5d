#include "npu_doctor/wording/not_checked.h"

#include <fmt/format.h>

#include "npu_doctor/trace/child.h"

namespace npu_doctor {
namespace {

void addGapsOfImage(const System& system, Report& report) {
  if (system.isRunning()) return;
  if (system.account().uid != 0 && !ownersAreKnown(system.root())) {
    addNotChecked(report, "Who may read the files", "the builder's account owns them here",
                  "check the image or its tarball");
  }
  const Read<const NextBoot*> boot = system.nextBoot();
  if (boot && (*boot)->selection().scheme == "overlays.txt" && (*boot)->selection().environmentSource.empty()) {
    addNotChecked(report, "U-Boot's environment",
                  "it could not be read, so the usual places of the overlays are assumed",
                  "install u-boot-default-env in the image");
  }
}

void addRunningContainers(const System& system, Report& report) {
  const SystemParts& parts = system.parts();
  Strings names;
  for (const RunningContainer& container : parts.containers)
    names.push_back(fmt::format("{} (process {})", container.program, container.pid));
  if (!names.empty())
    addNotChecked(report, "Running containers", listInProse(names) + " may see other files and devices",
                  "npu-doctor --pid " + parts.containers.front().pid);
  if (system.isContainer() && system.hasDeviceNodes() && !parts.account.devicePolicy && !parts.active)
    addNotChecked(report, "The container's device cgroup", "it can be tested only by opening a device node",
                  "in the container: npu-doctor --active");
}

/// A name such as U-Boot or NPU keeps its capital letters.
std::string withinSentence(const std::string& title) {
  const std::string firstWord = title.substr(0, title.find(' '));
  if (firstWord.empty() || firstWord.substr(1) != lower(firstWord.substr(1))) return title;
  return lower(firstWord) + title.substr(firstWord.size());
}

}  // namespace

void addNotChecked(Report& report, const std::string& what, const std::string& why, const std::string& how,
                   std::optional<Stage> stage) {
  addOnce(report.leftOut, stage ? lower(nameOf(*stage)) : withinSentence(what));
  const auto same = std::ranges::find(report.notChecked, why, &NotChecked::why);
  if (same == report.notChecked.end()) {
    report.notChecked.push_back({{what}, why, how});
  } else {
    addOnce(same->what, what);
  }
}

void addReadErrors(const ReadErrors& errors, Report& report) {
  constexpr size_t kShown = 8;
  size_t count = 0;
  for (const Unknown& error : errors) {
    if (error.notRecorded || std::ranges::count(report.notChecked, error.why, &NotChecked::why) > 0) continue;
    if (++count <= kShown) addNotChecked(report, "Unreadable files", error.why, error.how);
  }
  if (count > kShown)
    addNotChecked(report, "Unreadable files", fmt::format("{} more could not be read", count - kShown), "");
}

void addWhatWasNotGiven(const Inspection& inspection, const Question& question, const Observations& observed,
                        Report& report) {
  const System* system = inspection.system.get();
  if (system == nullptr)
    return addNotChecked(report, "The board", "there is only a log", "on the board: npu-doctor check --log FILE");
  if (observed.command && !observed.command->traced) {
    const std::string& why = observed.command->whyUntraced;
    addNotChecked(report, "What the command opened", why,
                  why == kTracingIsNotAllowed ? "allow ptrace; for Docker, --cap-add SYS_PTRACE" : "");
  }
  if (observed.reference) {
    for (NotCompared part : observed.reference->notCompared) {
      part.what += ", against the reference";
      report.notChecked.push_back(part.described("there", "here"));
    }
  }
  if (inspection.accelerators.active.empty()) return;
  for (const ActiveAccelerator& active : inspection.accelerators.active) {
    if (active.runtimes.empty() && !active.accelerator->runtimes.empty()) {
      addNotChecked(report, "Runtimes", fmt::format("none is installed for {}", active.accelerator->id),
                    fmt::format("give --app, or make this an error with --require {}", active.accelerator->id));
    }
  }
  addRunningContainers(*system, report);
  if (!system->hasDeviceNodes())
    addNotChecked(report, "Device nodes", "an image does not have them until it boots", "run npu-doctor on the board");
  addGapsOfImage(*system, report);
  if (system->kernel().log().isUnknown())
    addNotChecked(report, "Kernel log", system->kernel().log().unknown().why, system->kernel().log().unknown().how);
  if (question.inquiry == Inquiry::Selftest) return;
  if (system->hasDeviceNodes() && question.inquiry == Inquiry::Board && report.npuUse.empty() &&
      std::ranges::count(report.findings, Severity::Error, &Finding::severity) == 0)
    addNotChecked(report, "An inference", "none was run", "npu-doctor selftest");
  if (system->parts().app.empty())
    addNotChecked(report, "Your program", "it was not named", "--app PATH, or npu-doctor run -- COMMAND");
  if (question.model.empty()) addNotChecked(report, "Your model", "none was given", "--model PATH");
}

}  // namespace npu_doctor
