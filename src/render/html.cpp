#include "npu_doctor/render/html.h"

#include <fmt/format.h>

#include <algorithm>

#include "npu_doctor/render/baseline.h"
#include "npu_doctor/render/markup.h"
#include "npu_doctor/render/outline.h"
#include "npu_doctor/render/placement.h"

namespace npu_doctor {

namespace {

constexpr std::string_view kHead = R"(<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark; --line: #8886; --ink: #777 }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 64rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
h1 { font-size: 1.4rem } h2 { font-size: 1.15rem; margin-bottom: .3rem }
.ok, .pass, .npu { --ink: #1f8f48 } .warning, .warn { --ink: #b97700 } .broken, .error, .fail, .cpu { --ink: #d6332c }
b, .mark { color: var(--ink) } .mark { font-weight: bold }
.chain { overflow-x: auto } svg { width: 100%; min-width: 36rem; font-size: 14px; text-anchor: middle }
svg rect { fill: var(--ink); fill-opacity: .1; stroke: var(--ink); stroke-width: 2 } svg text { fill: currentColor }
svg path { stroke: var(--ink); stroke-width: 2; fill: none } svg .mark { fill: var(--ink) }
svg .broken rect { fill-opacity: 1 } svg .broken text { fill: #fff } .follows rect, .unknown rect { stroke-dasharray: 5 4 }
table { border-collapse: collapse; width: 100% } th, td { padding: .25rem 1rem .25rem 0; text-align: left; vertical-align: top }
th, td.mark { white-space: nowrap; width: 1% } section { border-left: 4px solid var(--ink); padding-left: 1rem; margin: 1.5rem 0 }
.command { display: flex; gap: .5rem; align-items: start; margin: .25rem 0 }
pre { flex: 1; margin: 0; padding: .3rem .5rem; border: 1px solid var(--line); white-space: pre-wrap; user-select: all }
button { padding: .3rem .6rem; white-space: nowrap }
</style>
<script>
// navigator.clipboard is not there for a page that is served over plain HTTP.
addEventListener("click", ({target}) => {
  if (target.tagName !== "BUTTON") return;
  getSelection().selectAllChildren(target.previousElementSibling);
  if (document.execCommand("copy")) target.textContent = "Copied";
});
</script>
)";

std::string classOf(const ChainLink& link) {
  return Strings{"unknown", "note", "ok", "follows", "warning", "broken"}.at(static_cast<size_t>(link.state));
}

std::string command(const Strings& lines) {
  Strings escaped;
  for (const std::string& line : lines) escaped.push_back(escapeMarkup(line));
  return fmt::format(R"(<div class="command"><pre>{}</pre><button>Copy</button></div>)", join(escaped, "\n"));
}

/// Boxes from left to right. The arrow out of a broken one is crossed out.
std::string picture(const std::vector<ChainLink>& chain) {
  constexpr size_t kStep = 132;
  constexpr size_t kFewestPlaces = 7;
  std::string text = fmt::format(R"(<div class="chain"><svg viewBox="0 0 {} 60" role="img" aria-label="The chain">)",
                                 std::max(chain.size(), kFewestPlaces) * kStep - 26);
  for (size_t at = 0; at < chain.size(); ++at) {
    const ChainLink& link = chain[at];
    const std::string_view onward = at + 1 == chain.size()                   ? ""
                                    : link.state == ChainLink::State::Broken ? "M111 22l14 16m0-16l-14 16"
                                                                             : "M104 30h26m-7-6l7 6l-7 6";
    text += fmt::format(
        R"svg(<g class="{}" transform="translate({})"><title>{}</title><rect x="2" y="2" width="102" height="56" rx="8"/>)svg"
        R"(<text x="53" y="26">{}</text><text class="mark" x="53" y="46">{}</text><path d="{}"/></g>)",
        classOf(link), at * kStep, escapeMarkup(link.detail), nameOf(link.stage),
        link.state == ChainLink::State::Follows ? "follows" : link.mark(), onward);
  }
  return text + "</svg></div>\n";
}

std::string htmlSection(const Finding& finding) {
  std::string text = fmt::format("<section class=\"{}\"><h2><b>{}:</b> {}</h2><p>{}</p><table>\n",
                                 finding.isWaived() ? "info" : nameOf(finding.severity), kindOf(finding),
                                 escapeMarkup(finding.title), escapeMarkup(finding.explanation));
  for (const Passage& passage : passagesOf(finding)) {
    text += fmt::format("<tr><th>{}<td>{}", passage.label, escapeMarkup(passage.text));
    for (const std::string& line : passage.commands) text += command({line});
    text += "\n";
  }
  return text + "</table></section>\n";
}

}  // namespace

std::string renderHtml(const Report& report) {
  std::string text =
      fmt::format("{0}<title>npu-doctor: {1}</title>\n<h1>npu-doctor: <b class=\"{1}\">{1}</b></h1>\n<p>{2}", kHead,
                  nameOf(report.verdict), escapeMarkup(headline(report)));
  for (const std::string& choice : report.layout) text += "<br>" + escapeMarkup(choice);
  if (report.command) text += fmt::format("<br>The command {}.", escapeMarkup(report.command->ending()));
  for (const ReportedAccelerator& accelerator : report.accelerators) {
    const std::vector<ChainLink> chain = chainOf(report, accelerator);
    text += fmt::format("\n<h2>{}</h2>\n{}<table>\n", escapeMarkup(accelerator.title), picture(chain));
    for (const ChainLink& link : chain)
      text += fmt::format("<tr class=\"{}\"><td class=\"mark\">{}<th>{}<td>{}\n", classOf(link), link.mark(),
                          nameOf(link.stage), escapeMarkup(link.detail));
    text += "</table>\n";
  }
  for (const Placement& placement : report.placements) {
    text += fmt::format("\n<h2>{}</h2>\n<table>\n", escapeMarkup(placementHeading(placement)));
    for (const PlacementLine& line : placementLines(placement))
      text += fmt::format("<tr class=\"{}\"><td class=\"mark\">{}<td>{}<td>{}\n", nameOf(line.on),
                          upper(nameOf(line.on)), escapeMarkup(line.what), escapeMarkup(line.why));
    text += "</table>\n" + drawPlacement(placement);
  }
  for (const std::string& caveat : placementCaveats(report.placements))
    text += fmt::format("<p>{}\n", escapeMarkup(caveat));
  if (const auto [word, reason] = conclusion(report); !word.empty())
    text += fmt::format("<p class=\"{}\"><b>{}:</b> {}</p>\n", nameOf(report.verdict), word, escapeMarkup(reason));
  for (const Passage& passage : passagesOfBaseline(report))
    text += fmt::format("<p><b>{}:</b> {}</p>\n", passage.label, escapeMarkup(passage.text));
  for (const Finding& finding : report.findings) text += htmlSection(finding);
  if (concernsContainer(report))
    text += "<h2>What the container needs</h2>\n" +
            command({fmt::format("docker run {} IMAGE", dockerRunOptions(*report.containerNeeds))}) +
            command(composeLines(*report.containerNeeds));
  if (!report.notChecked.empty()) text += "<h2>Not checked</h2>\n<ul>\n";
  for (const NotChecked& gap : report.notChecked) text += fmt::format("<li>{}\n", escapeMarkup(gapInWords(gap)));
  return text + (report.notChecked.empty() ? "" : "</ul>\n") + "</html>\n";
}

}  // namespace npu_doctor
