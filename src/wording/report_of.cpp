#include "npu_doctor/wording/report_of.h"

#include <fmt/format.h>

#include "npu_doctor/wording/check_rows.h"
#include "npu_doctor/wording/confirmation.h"
#include "npu_doctor/wording/container_needs.h"
#include "npu_doctor/wording/finding.h"
#include "npu_doctor/wording/model_names.h"
#include "npu_doctor/wording/not_checked.h"

namespace npu_doctor {
namespace {

TargetKind kindOf(const System& system) {
  if (system.parts().thisMachine) return TargetKind::Live;
  return system.isRunning() ? TargetKind::Snapshot : TargetKind::Image;
}

void describeTarget(const System& system, Report& report) {
  report.kind = kindOf(system);
  report.board = system.board().model.empty() ? system.socAttribute("machine") : system.board().model;
  report.kernel = system.kernel().release().valueOr();
  report.distribution = system.distribution();
  report.container = system.isContainer();
  report.layout = system.parts().layout;
  report.user = system.account().name;
  report.environmentFrom = system.account().environmentFrom;
  if (system.parts().invoker) report.alsoJudgedAs = system.parts().invoker->name;
}

std::string hintForImage(const System& system) {
  const Read<const NextBoot*> boot = system.isRunning() ? Absent{} : system.nextBoot();
  if (!boot) return "";
  if ((*boot)->dtbs().size() > 1) return " The image has DTBs for several SoCs: choose with --dtb or --soc.";
  return " If the image is for one of them, name its SoC with --soc.";
}

std::string whyNoAccelerator(const PackItems& items, const Inspection& board) {
  const System& system = *board.system;
  if (board.accelerators.requirementInDoubt) return "the files that would show the required NPU could not be read";
  if (board.given.soc != nullptr)
    return "no NPU stack that npu-doctor knows was found on this " + board.given.soc->title;
  const Strings images =
      system.root().exists("/usr") ? Strings() : system.root().glob({"/*.wic*|*.img*|*.ext4*|*.tar*"});
  if (!images.empty())
    return fmt::format("this is not a root file system, but it holds {}; give that as the target",
                       baseName(images.front()));
  Strings titles;
  for (const Accelerator& accelerator : items.accelerators) titles.push_back(accelerator.title);
  return fmt::format("no supported NPU was found. npu-doctor knows: {}.{}", join(titles, "; "), hintForImage(system));
}

void addAccelerators(const RuleSet& ruleSet, Inspection& board, Report& report) {
  for (const ActiveAccelerator& active : board.accelerators.active)
    report.accelerators.push_back(
        {active.accelerator->id, active.accelerator->title, Verdict::Unknown, active.runtimes, active.required});
  report.requirementInDoubt = board.accelerators.requirementInDoubt;
  if (report.accelerators.empty()) {
    report.whyNoAccelerator = whyNoAccelerator(ruleSet.items(), board);
  } else {
    report.containerNeeds = containerNeeds(ruleSet, board);
  }
  // A delegate that the user gave belongs to no accelerator that a pack knows.
  for (const Inference& inference : report.inferences) {
    if (std::ranges::count(report.accelerators, inference.accelerator, &ReportedAccelerator::id) == 0)
      report.accelerators.push_back({inference.accelerator, inference.stack});
  }
}

/// Whether `model` was to take its stack from a target that shows none.
bool rootNamesNoStack(const Question& question, const Inspection& board) {
  return question.typed.has("--root") && question.stack.empty() && question.soc.empty() && board.given.soc == nullptr &&
         board.accelerators.active.empty();
}

}  // namespace

Report reportOf(const RuleSet& ruleSet, const Question& question, const Observations& observations, Observed& observed,
                const std::vector<Cause>& causes) {
  Inspection& first = observed.inspections.front();
  const bool isOfModels = question.inquiry == Inquiry::Model;
  Report report{.inquiry = question.inquiry};
  report.inferences = observations.inferences;
  report.npuUse = observed.uses;
  report.placements = std::move(observed.placements);
  report.comparesStacks = observed.comparesStacks;
  if (question.inquiry == Inquiry::Run) report.command = observations.command;
  const Soc* soc = isOfModels && !question.soc.empty() ? givenSoc(ruleSet, question) : first.given.soc;
  if (soc != nullptr) {
    report.soc = soc->id;
    report.socTitle = soc->title;
  }
  if (isOfModels) report.kind = TargetKind::Model;
  if (first.system && !isOfModels) describeTarget(*first.system, report);
  // What the wording reads besides is no part of the diagnosis, so the failed reads are taken before it.
  const ReadErrors readErrors = first.checks.allReadErrors();
  if (first.system && !isOfModels) addAccelerators(ruleSet, first, report);
  for (const Cause& cause : causes)
    report.findings.push_back(describe(ruleSet, question, observations, observed.inspections, cause));
  addCheckRows(observed.view, causes, report);
  nameModels(question, report);
  report.sameQuestion = confirmationFor("", {.shownByChecks = true}, question);
  if (observations.log) report.logsRead.push_back(kProgramLog);
  if (!report.accelerators.empty() && !first.accelerators.active.empty() && first.system->kernel().log())
    report.logsRead.push_back(kKernelLog);
  if (isOfModels && rootNamesNoStack(question, first))
    report.whyNoAccelerator = "the target of --root has no NPU that npu-doctor knows, so all stacks were compared";
  if (isOfModels) return report;
  addReadErrors(readErrors, report);
  addWhatWasNotGiven(first, question, observations, report);
  return report;
}

}  // namespace npu_doctor
