#include "npu_doctor/planning/steps.h"

#include <fmt/format.h>

#include "npu_doctor/actions/kinds.h"
#include "npu_doctor/actions/text_edits.h"

namespace npu_doctor {
namespace {

Strings linesOfChange(const FileChange& change) {
  using Kind = FileState::Kind;
  // That file may hold the groups' passwords.
  if (baseName(change.path) == "gshadow") return {"+(the same change)"};
  const auto shown = [](const FileState& state) {
    if (state.kind == Kind::Link) return "a link to " + state.content;
    return contains(state.content, '\0') || state.content.size() > 1U << 20U
               ? fmt::format("a file of {} bytes", state.content.size())
               : state.content;
  };
  // What a link replaces is not the user's own text, even if it reads as text.
  if (change.after.kind == Kind::Link && change.before.kind == Kind::Regular)
    return {fmt::format("-a file of {} bytes", change.before.content.size()), "+" + shown(change.after)};
  return changedLines(shown(change.before), shown(change.after));
}

PlanStep stepFor(const Finding& finding) {
  PlanStep step{.rule = finding.rule, .fault = finding.title};
  if (const auto inImage = std::ranges::find(finding.fixes, Place::Image, &Finding::Fix::where);
      inImage != finding.fixes.end()) {
    step.inImage = inImage->text;
    step.imageLines = inImage->commands;
  }
  return step;
}

}  // namespace

PlanStep automaticStep(const Finding& finding, const Finding::Fix& fix, const std::vector<Action>& actions,
                       const std::vector<FileChange>& changes, Restart then) {
  PlanStep step = stepFor(finding);
  Strings sentences;
  for (const Action& action : actions) addOnce(sentences, actionInWords(action) + ".");
  step.text = join(sentences, " ");
  step.automatic = true;
  step.then = then;
  step.commands = fix.commands;
  for (const FileChange& change : changes) step.diffs.push_back({change.path, linesOfChange(change)});
  return step;
}

PlanStep stepThatWaits(const Finding& finding, Restart restart) {
  const char* text = restart == Restart::Reboot ? "The files are right already, so this ends with the reboot."
                                                : "The files are right already, so this ends with the next login.";
  return {.rule = finding.rule, .fault = finding.title, .text = text, .automatic = true, .then = restart};
}

PlanStep stepAfterUselessFix(const Finding& finding) {
  PlanStep step = stepFor(finding);
  Strings seen;
  for (const Evidence& evidence : finding.evidence)
    seen.push_back(fmt::format("{}: {}", evidence.source, evidence.text));
  step.text = fmt::format("Find the setting that causes it, and change that. This was seen: {}.", join(seen, "; "));
  step.whyByHand = "its usual fix would not end the fault here";
  return step;
}

PlanStep stepByHand(const Finding& finding) {
  PlanStep step = stepFor(finding);
  step.text = finding.fixes.empty() ? finding.explanation : finding.fixes.front().text;
  if (!finding.fixes.empty()) step.commands = finding.fixes.front().commands;
  return step;
}

}  // namespace npu_doctor
