#include "npu_doctor/render/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "npu_doctor/render/outline.h"
#include "npu_doctor/render/page.h"
#include "npu_doctor/render/placement.h"

namespace npu_doctor {
namespace {

using Ink = Page::Ink;
constexpr size_t kDetailWidth = 58;

void addChain(Page& page, const std::vector<ChainLink>& chain, size_t width = SIZE_MAX) {
  for (const ChainLink& link : chain) {
    const Ink ink = link.state == ChainLink::State::Ok        ? Ink::Green
                    : link.state == ChainLink::State::Warning ? Ink::Yellow
                    : link.state == ChainLink::State::Broken  ? Ink::Red
                                                              : Ink::Plain;
    page.prose(fmt::format("  {:<6}{:<14}", link.mark(), nameOf(link.stage)),
               link.detail.size() > width ? link.detail.substr(0, width - 3) + "..." : link.detail, ink);
  }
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

void addFinding(Page& page, const Finding& finding) {
  page.blankLine();
  addTitle(page, finding);
  page.prose("  ", finding.explanation);
  if (finding.severity != Severity::Info) page.blankLine();
  for (const Passage& passage : passagesOf(finding)) addPassage(page, passage);
}

void addConclusion(Page& page, const Report& report) {
  const auto [word, reason] = conclusion(report);
  if (word.empty()) return;
  page.blankLine();
  page.prose(word + ": ", reason, report.verdict == Verdict::Pass ? Ink::Green : Ink::Bold);
}

void addHead(Page& page, const Report& report, bool withLayout) {
  if (report.kind == TargetKind::Model) return;
  page.prose("", headline(report, false));
  if (!report.distribution.empty()) page.prose("", report.distribution);
  for (const std::string& choice : withLayout ? report.layout : Strings()) page.prose("  ", choice);
  if (report.command) page.prose("", fmt::format("The command {}.", report.command->ending()));
}

void addHintOfFix(Page& page, const Report& report) {
  const auto isOpen = [](const Finding& finding) { return finding.fixable && !finding.isWaived(); };
  const size_t count = std::ranges::count_if(report.findings, isOpen);
  if (count == 0) return;
  page.blankLine();
  page.command(fmt::format("To have {} fixed for you: ", counted(count, "fault")), report.fixCommand);
}

void addEnd(Page& page, const Report& report) {
  addHintOfFix(page, report);
  if (report.verdict != Verdict::Pass) return;
  page.blankLine();
  if (report.kind == TargetKind::Live && report.inferences.empty() && report.npuUse.empty())
    page.prose("Next: ", "npu-doctor selftest runs a real inference on the NPU, and checks it.", Ink::Bold);
  page.prose("Pass: ", conclusion(report).second, Ink::Green);
}

/// A finding in about `rows` lines, without what the page says elsewhere.
Page shortFinding(Finding finding, const Strings& saidElsewhere, size_t rows, bool colour) {
  const auto isSaid = [&](const std::string& text) {
    return std::ranges::any_of(saidElsewhere, [&](const std::string& said) { return hasText(said, text); });
  };
  const std::vector<Evidence> seen = finding.evidence;
  std::erase_if(finding.evidence, [&](const Evidence& one) { return one != seen.front() && isSaid(one.text); });
  std::erase_if(finding.consequences, [&](const Finding::Consequence& one) {
    return isSaid(one.text) ||
           std::ranges::any_of(seen, [&](const Evidence& other) { return hasText(other.text, one.text); });
  });
  const auto keep = [](auto& items, size_t most) { items.resize(std::min(items.size(), most)); };
  // The least useful goes first.
  const std::vector<std::function<void()>> cuts = {
      [&] { keep(finding.consequences, 2); },
      [&] {
        for (Finding::Alternative& other : finding.alternatives) other.verify.clear();
      },
      [&] { keep(finding.alternatives, 3); },
      [&] { keep(finding.evidence, 4); },
      [&] { keep(finding.consequences, 0); },
      [&] { keep(finding.fixes, 3); },
      [&] { keep(finding.alternatives, 1); },
      [&] { keep(finding.evidence, 2); },
      [&] { keep(finding.fixes, 2); },
      [&] {
        for (Evidence& evidence : finding.evidence)
          evidence.text = evidence.text.size() > 180 ? evidence.text.substr(0, 177) + "..." : evidence.text;
      },
      [&] { keep(finding.fixes, 1); }};
  for (size_t made = 0;; cuts[made++]()) {
    Page page(colour);
    addFinding(page, finding);
    if (page.rows() <= rows || made == cuts.size()) return page;
  }
}

/// From 0, each `tightness` gives up something more.
Page screenOf(const Report& report, bool colour, int tightness) {
  constexpr size_t kCauseRows = 26;
  Page page(colour);
  addHead(page, report, tightness < 4);
  Strings said;
  for (const ReportedAccelerator& accelerator : report.accelerators) {
    std::vector<ChainLink> chain = chainOf(report, accelerator);
    if (tightness >= 3)
      std::erase_if(chain, [](const ChainLink& link) {
        return link.state < ChainLink::State::Warning && link.stage < Stage::Inference;
      });
    if (chain.empty()) continue;
    page.blankLine();
    if (report.accelerators.size() > 1) page.prose("", accelerator.title);
    addChain(page, chain, tightness >= 2 ? kDetailWidth : SIZE_MAX);
    for (const ChainLink& link : chain) said.push_back(link.detail);
  }
  if (report.kind == TargetKind::Model) addPlacementsTo(page, report, false, tightness < 4 ? 30 : 12);
  if (report.verdict != Verdict::Pass) addConclusion(page, report);
  // Beside a pass, a note needs no more than its title.
  const bool firstInFull = !report.findings.empty() &&
                           (report.findings.front().severity > Severity::Info || report.verdict == Verdict::Unknown);
  if (firstInFull) page.add(shortFinding(report.findings.front(), said, tightness < 5 ? kCauseRows : 16, colour));
  const size_t others = report.findings.size() - (firstInFull ? 1 : 0);
  const size_t listed = std::min<size_t>(others, tightness < 4 ? 12 : 4);
  if (others > 0) page.blankLine();
  for (size_t at = report.findings.size() - others; at < report.findings.size() - others + listed; ++at)
    page.oneLine(kindOf(report.findings[at]) + ": ", report.findings[at].title, inkOf(report.findings[at]));
  if (others > 0)
    page.prose("", listed < others ? fmt::format("--full shows these and {} more.", others - listed)
                                   : "--full shows the rest.");
  if (tightness < 1) page.gaps("Not checked:", report.notChecked);
  if (tightness >= 1 && !report.notChecked.empty() && report.verdict != Verdict::Pass) {
    page.blankLine();
    page.oneLine("Not checked (see --full): ", listInProse(report.leftOut), Ink::Bold);
  }
  addEnd(page, report);
  if (concernsContainer(report) && tightness < 4) {
    page.blankLine();
    page.command("For the container: ", fmt::format("docker run {} IMAGE", dockerRunOptions(*report.containerNeeds)));
  }
  return page;
}

}  // namespace

std::string renderText(const Report& report, bool colour) {
  Page page(colour);
  addHead(page, report, true);
  for (const ReportedAccelerator& accelerator : report.accelerators) {
    page.blankLine();
    if (report.accelerators.size() > 1) page.prose("", accelerator.title);
    addChain(page, chainOf(report, accelerator));
  }
  if (report.kind != TargetKind::Model && !report.placements.empty()) page.blankLine();
  addPlacementsTo(page, report, true, SIZE_MAX);
  if (report.verdict != Verdict::Pass) addConclusion(page, report);
  for (const Finding& finding : report.findings) addFinding(page, finding);
  page.gaps("Not checked:", report.notChecked);
  addEnd(page, report);
  return page.text() + (concernsContainer(report) ? "\n" + renderContainerNeeds(*report.containerNeeds) : "");
}

std::string renderScreen(const Report& report, bool colour) {
  constexpr size_t kRows = 45;
  constexpr int kTightest = 5;
  for (int tightness = 0;; ++tightness) {
    const Page page = screenOf(report, colour, tightness);
    if (page.rows() <= kRows || tightness == kTightest) return page.text();
  }
}

std::string renderBrief(const Report& report, bool colour) {
  constexpr size_t kRows = 22;
  Page page(colour);
  const auto addIfItFits = [&](const auto& add) {
    Page longer = page;
    add(longer);
    if (longer.rows() <= kRows) page = longer;
  };
  addIfItFits([&](Page& to) { to.prose("", headline(report)); });
  for (const ReportedAccelerator& accelerator : report.accelerators) {
    std::vector<ChainLink> chain = chainOf(report, accelerator);
    if (report.accelerators.size() > 1)
      std::erase_if(chain, [](const ChainLink& link) { return link.state < ChainLink::State::Warning; });
    addIfItFits([&](Page& to) { addChain(to, chain, kDetailWidth); });
  }
  if (report.verdict != Verdict::Pass) addIfItFits([&](Page& to) { addConclusion(to, report); });
  const bool alarmed = !report.findings.empty() && report.findings.front().severity != Severity::Info;
  if (alarmed) {
    addIfItFits([&](Page& to) { addTitle(to, report.findings.front()); });
    for (const Passage& passage : passagesOf(report.findings.front())) {
      if (passage.kind != Passage::Kind::Other) addIfItFits([&](Page& to) { addPassage(to, passage); });
    }
  }
  page.prose("", fmt::format("Without --brief: the findings ({}) in full, and what was not checked ({}).",
                             report.findings.size(), report.notChecked.size()));
  if (report.verdict == Verdict::Pass) addConclusion(page, report);
  return page.text();
}

std::string renderContainerNeeds(const ContainerNeeds& needs) {
  Page page;
  page.prose("", "What a container needs for this stack:");
  page.command("  ", fmt::format("docker run {} IMAGE", dockerRunOptions(needs)));
  page.prose("", "In a Compose file's service:");
  for (const std::string& line : composeLines(needs)) page.command("  ", line);
  if (needs.ofImage)
    page.prose(
        "",
        "An image does not tell the nodes' numbers. Ask again on the running board, to grant no more than is needed.");
  return page.text();
}

std::string renderFinding(const Finding& finding) {
  Page page;
  addFinding(page, finding);
  return page.text();
}

}  // namespace npu_doctor
