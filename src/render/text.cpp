#include "npu_doctor/render/text.h"

#include <fmt/format.h>

#include <algorithm>

#include "npu_doctor/render/baseline.h"
#include "npu_doctor/render/placement.h"
#include "text_parts.h"

namespace npu_doctor {
namespace {

using Ink = Page::Ink;

Ink inkOfState(ChainLink::State state) {
  if (state == ChainLink::State::Ok) return Ink::Green;
  if (state == ChainLink::State::Warning) return Ink::Yellow;
  return state == ChainLink::State::Broken ? Ink::Red : Ink::Plain;
}

void addFinding(Page& page, const Finding& finding) {
  page.blankLine();
  addTitle(page, finding);
  page.prose("  ", finding.explanation);
  if (finding.severity != Severity::Info) page.blankLine();
  for (const Passage& passage : passagesOf(finding)) addPassage(page, passage);
}

}  // namespace

void addChain(Page& page, const std::vector<ChainLink>& chain) {
  for (const ChainLink& link : chain)
    page.prose(fmt::format("  {:<6}{:<14}", link.mark(), nameOf(link.stage)), link.detail, inkOfState(link.state));
}

Ink inkOf(const Finding& finding) {
  return finding.severity == Severity::Info ? Ink::Bold : finding.severity == Severity::Error ? Ink::Red : Ink::Yellow;
}

void addTitle(Page& page, const Finding& finding) { page.prose(kindOf(finding) + ": ", finding.title, inkOf(finding)); }

void addPassage(Page& page, const Passage& passage) {
  if (!passage.text.empty())
    page.prose(labelColumn(passage.label), passage.text, passage.kind == Passage::Kind::Fix ? Ink::Bold : Ink::Plain);
  for (const std::string& command : passage.commands)
    page.command(passage.text.empty() ? labelColumn(passage.label) : labelColumn("") + "  ", command);
}

void addConclusion(Page& page, const Report& report) {
  const auto [word, reason] = conclusion(report);
  if (word.empty()) return;
  page.blankLine();
  page.prose(word + ": ", reason, report.verdict == Verdict::Pass ? Ink::Green : Ink::Bold);
}

void addHead(Page& page, const Report& report, bool withDetails) {
  if (report.kind == TargetKind::Model) return;
  page.prose("", headline(report, false));
  if (withDetails && !report.distribution.empty()) page.prose("", report.distribution);
  for (const std::string& choice : withDetails ? report.layout : Strings()) page.prose("  ", choice);
  if (report.command) page.prose("", fmt::format("The command {}.", report.command->ending()));
}

void addHintOfFix(Page& page, const Report& report) {
  const auto isOpen = [](const Finding& finding) { return finding.fixable && !finding.isWaived(); };
  const size_t count = std::ranges::count_if(report.findings, isOpen);
  if (count > 0) page.command(fmt::format("To have {} fixed for you: ", counted(count, "fault")), report.fixCommand);
}

void addPass(Page& page, const Report& report) {
  if (report.verdict != Verdict::Pass) return;
  page.blankLine();
  if (report.kind == TargetKind::Live && report.inferences.empty() && report.npuUse.empty())
    page.prose("Next: ", "npu-doctor selftest runs a real inference on the NPU, and checks it.", Ink::Bold);
  page.prose("Pass: ", conclusion(report).second, Ink::Green);
}

std::string renderText(const Report& report, bool colour) {
  Page page(colour);
  addHead(page, report, true);
  for (const ReportedAccelerator& accelerator : report.accelerators) {
    page.blankLine();
    if (report.accelerators.size() > 1) page.prose("", accelerator.title);
    addChain(page, chainOf(report, accelerator));
  }
  if (report.kind != TargetKind::Model && !report.placements.empty()) page.blankLine();
  addWholePlacementsTo(page, report);
  if (report.verdict != Verdict::Pass) addConclusion(page, report);
  for (const Finding& finding : report.findings) addFinding(page, finding);
  page.gaps("Not checked:", report.notChecked);
  if (!report.fixCommand.empty()) page.blankLine();
  addHintOfFix(page, report);
  addBaselineTo(page, report);
  addPass(page, report);
  return page.text() + (concernsContainer(report) ? "\n" + renderContainerNeeds(*report.containerNeeds) : "");
}

std::string renderContainerNeeds(const ContainerNeeds& needs) {
  Page page;
  page.prose("", "What a container needs for this stack:");
  page.command("  ", fmt::format("docker run {} IMAGE", dockerRunOptions(needs)));
  page.prose("", "In a Compose file's service:");
  for (const std::string& line : composeLines(needs)) page.command("  ", line);
  if (needs.ofImage)
    page.prose("",
               "An image does not show the numbers of the device nodes. Ask again on the running board, so that you "
               "grant no more than is needed.");
  return page.text();
}

std::string renderFinding(const Finding& finding) {
  Page page;
  addFinding(page, finding);
  return page.text();
}

}  // namespace npu_doctor
