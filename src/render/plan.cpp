#include "npu_doctor/render/plan.h"

#include <fmt/format.h>

#include "npu_doctor/render/outline.h"
#include "npu_doctor/render/page.h"

namespace npu_doctor {
namespace {

constexpr size_t kMostDiffLines = 20;

size_t countChanging(const Plan& plan) {
  return std::ranges::count_if(plan.steps, [](const PlanStep& step) { return !step.diffs.empty(); });
}

std::string introOf(const Plan& plan) {
  const size_t all = plan.steps.size();
  const size_t byHand = std::ranges::count(plan.steps, false, &PlanStep::automatic);
  std::string faults = fmt::format("There {} {}.", all == 1 ? "is" : "are", counted(all, "fault"));
  if (!plan.cannotApply.empty() || countChanging(plan) == 0) return faults;
  if (byHand == 0) return fmt::format("{} npu-doctor can fix {}.", faults, all == 1 ? "it" : "them all");
  return fmt::format("{} npu-doctor can fix {}, and you must fix {}.", faults, all - byHand, byHand);
}

void addDiff(Page& page, const FileDiff& diff) {
  page.command("   ", diff.path);
  for (size_t at = 0; at < std::min(diff.lines.size(), kMostDiffLines); ++at) page.command("     ", diff.lines[at]);
  if (diff.lines.size() > kMostDiffLines)
    page.prose("     ", fmt::format("({} more lines; --format json has them all)", diff.lines.size() - kMostDiffLines));
}

void addStep(Page& page, const Plan& plan, size_t number, const PlanStep& step) {
  const bool inImage = plan.belongsInImage && !step.inImage.empty();
  page.blankLine();
  page.prose(fmt::format("{}. ", number), step.fault, Page::Ink::Bold);
  if (step.automatic || !inImage) page.prose("   ", (step.automatic ? "" : "You must do this: ") + step.text);
  for (const FileDiff& diff : step.diffs) addDiff(page, diff);
  if (inImage) page.prose("   ", "In the image's build: " + step.inImage);
  if (!inImage && step.automatic) return;
  for (const std::string& command : inImage ? step.imageLines : step.commands) page.command("     ", command);
  if (!step.whyByHand.empty() && !inImage)
    page.prose("   ", fmt::format("npu-doctor does not do it, because {}.", step.whyByHand));
}

std::string outcomeOf(const Plan& plan) {
  static const std::map<Verdict, const char*> kExpected = {
      {Verdict::Pass, "check is expected to pass"},
      {Verdict::Warn, "check is expected to give only warnings"},
      {Verdict::Fail, "check will still fail"},
      {Verdict::Unknown, "check is expected to find no fault, but to give no verdict"}};
  static const std::map<Restart, const char*> kAfter = {
      {Restart::None, ""}, {Restart::Login, " and a new login"}, {Restart::Reboot, " and one reboot"}};
  const bool needsUser = std::ranges::count(plan.steps, false, &PlanStep::automatic) > 0;
  if (needsUser && plan.then != Restart::None)
    return fmt::format("Do your own steps before you {}. With the other steps alone, {}.",
                       plan.then == Restart::Reboot ? "reboot" : "log in again", kExpected.at(plan.expected));
  if (countChanging(plan) > 0)
    return fmt::format("After these changes{}, {}.", kAfter.at(plan.then), kExpected.at(plan.expected));
  if (plan.then == Restart::None) return "";
  return fmt::format("After {}, {}.", plan.then == Restart::Reboot ? "a reboot" : "a new login",
                     kExpected.at(plan.expected));
}

void addPlan(Page& page, const Report& report) {
  const Plan& plan = *report.plan;
  page.blankLine();
  if (plan.steps.empty()) {
    const auto [word, reason] = conclusion(report);
    page.prose("", "There is nothing to fix.");
    if (!word.empty()) page.prose(word + ": ", reason, Page::Ink::Bold);
    return page.gaps("Not checked:", report.notChecked);
  }
  page.prose("", introOf(plan));
  for (size_t at = 0; at < plan.steps.size(); ++at) addStep(page, plan, at + 1, plan.steps[at]);
  page.blankLine();
  if (const std::string outcome = outcomeOf(plan); !outcome.empty()) page.prose("", outcome);
  for (const std::string& gap : plan.notForeseen) page.prose("This could not be predicted: ", gap);
  if (plan.applied) {
    page.prose("Done: ",
               "the changes were made, and fix --undo takes them back. Once check passes, npu-doctor selftest runs a "
               "real inference.",
               Page::Ink::Green);
  } else if (!plan.cannotApply.empty()) {
    page.prose("Nothing was changed: ", plan.cannotApply, Page::Ink::Bold);
  } else {
    page.prose("", countChanging(plan) > 0 ? "Nothing has been changed yet. --apply makes these changes."
                                           : "Nothing was changed.");
  }
}

void addUndo(Page& page, const UndoResult& undo) {
  page.blankLine();
  if (!undo.foundJournal) return page.prose("", "There is nothing to undo.");
  for (const std::string& restored : undo.restored) page.prose("Restored: ", restored, Page::Ink::Green);
  for (const UndoResult::LeftAlone& left : undo.leftAlone)
    page.prose("Left alone: ", fmt::format("{}: {}", left.what, left.why), Page::Ink::Yellow);
}

}  // namespace

std::string renderPlan(const Report& report, bool colour) {
  Page page(colour);
  page.prose("", headline(report));
  if (report.undo) addUndo(page, *report.undo);
  if (report.plan) addPlan(page, report);
  return page.text();
}

}  // namespace npu_doctor
