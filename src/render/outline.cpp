#include "npu_doctor/render/outline.h"

#include <fmt/format.h>

#include <algorithm>

#include "npu_doctor/render/page.h"

namespace npu_doctor {

namespace {

/// This is about five rows of a terminal. Few pieces of evidence are longer.
constexpr size_t kUsualEvidence = 280;

/// A pass of a running board is easily taken to mean that the NPU has computed something, so that gap is named first.
Strings leftOutOfPass(const Report& report) {
  const bool isRunning = report.kind == TargetKind::Live || report.kind == TargetKind::Snapshot;
  if (!isRunning || report.inquiry != Inquiry::Board || !report.npuUse.empty() || !report.inferences.empty())
    return report.leftOut;
  Strings leftOut = {"an inference"};
  for (const std::string& one : report.leftOut) addOnce(leftOut, one);
  return leftOut;
}

std::optional<ChainLink::State> stateOf(const ReportedCheck& check) {
  using State = ChainLink::State;
  if (check.status == Status::Skip) return std::nullopt;
  if (check.status != Status::Fail) return check.status == Status::Pass ? State::Ok : State::Unknown;
  if (!check.severity) return State::Follows;
  return check.severity == Severity::Info      ? State::Note
         : check.severity == Severity::Warning ? State::Warning
                                               : State::Broken;
}

std::string kindAgainstBaseline(const Finding& finding) {
  if (finding.change == Change::Worse) return "Worse";
  const std::string age = finding.change == Change::New ? "New " : "Known ";
  if (finding.severity == Severity::Warning) return age + "warning";
  return age + (finding.likely ? "likely cause" : "cause");
}

struct ContainerSetting {
  const char* option;
  const char* composeKey;
  const Strings* values;
};

std::vector<ContainerSetting> settingsOf(const ContainerNeeds& needs) {
  return {
      {"--device", "devices", &needs.devices},     {"--device-cgroup-rule", "device_cgroup_rules", &needs.deviceRules},
      {"--group-add", "group_add", &needs.groups}, {"--cap-add", "cap_add", &needs.capabilities},
      {"-v", "volumes", &needs.volumes},           {"-e", "environment", &needs.variables}};
}

}  // namespace

std::string headline(const Report& report, bool withDistribution) {
  if (report.kind == TargetKind::Model)
    return report.socTitle.empty() ? "From the model's file alone"
                                   : "From the model's file, for the " + report.socTitle;
  std::string name = report.board.empty() ? report.socTitle : report.board;
  if (!report.board.empty() && !report.socTitle.empty() && report.board != report.socTitle)
    name += fmt::format(" ({})", report.socTitle);
  if (!report.label.empty()) name = name.empty() ? report.label : fmt::format("{}: {}", report.label, name);
  const std::string also = report.alsoJudgedAs.empty() ? "" : " and as " + report.alsoJudgedAs;
  Strings parts = {name,
                   report.kind == TargetKind::Image ? "an image" : "",
                   withDistribution ? report.distribution : "",
                   report.kind == TargetKind::Log ? "a log alone" : "",
                   report.kernel.empty() ? "" : "kernel " + report.kernel,
                   report.container ? "in a container" : "",
                   report.user.empty() ? "" : "as " + report.user + also};
  std::erase(parts, "");
  const std::string line = join(parts);
  return name.empty() ? upper(line.substr(0, 1)) + line.substr(std::min<size_t>(1, line.size())) : line;
}

std::pair<std::string, std::string> conclusion(const Report& report) {
  if (report.verdict == Verdict::Unknown) return {"No verdict", report.noVerdictBecause};
  if (report.verdict != Verdict::Pass) return {};
  const std::string found =
      std::ranges::any_of(report.findings, &Finding::isWaived) ? "only waived faults" : "no fault found";
  // It must fit one line, since that is all that some read of a pass.
  constexpr size_t kRoom = 73;
  const Strings leftOut = leftOutOfPass(report);
  for (size_t shown = leftOut.size(); shown > 0; --shown) {
    const std::string line = fmt::format("{}; not checked: {}", found, listInProse(leftOut, shown));
    if (line.size() <= kRoom || shown == 1) return {"Pass", line + "."};
  }
  return {"Pass", found + "."};
}

std::string ChainLink::mark() const {
  return Strings{"?", "note", "ok", "....", "WARN", "FAIL"}.at(static_cast<size_t>(state));
}

std::vector<ChainLink> chainOf(const Report& report, const ReportedAccelerator& accelerator) {
  std::vector<ChainLink> chain;
  for (size_t index = 0; index < kStages.size(); ++index) {
    const auto stage = static_cast<Stage>(index);
    std::optional<ChainLink> link;
    bool spokeForAll = false;
    for (const ReportedCheck& check : report.checks) {
      const bool belongs = check.stage == stage && (check.accelerator.empty() || check.accelerator == accelerator.id);
      // The report's head says how the command ended.
      if (check.measured && stage == Stage::Application) continue;
      const std::optional<ChainLink::State> state = stateOf(check);
      // An accelerator's own check says more than one that every system has.
      // Each runtime's self-test has a line of its own.
      if (belongs && state && stage == Stage::Inference) chain.push_back({stage, *state, check.detail});
      if (!belongs || !state || stage == Stage::Inference ||
          (link && (state < link->state || (state == link->state && !spokeForAll))))
        continue;
      link = {stage, *state, check.detail + (state == ChainLink::State::Follows ? " (follows)" : "")};
      spokeForAll = check.accelerator.empty() && stage == Stage::BootFiles;
    }
    if (link) chain.push_back(*link);
  }
  return chain;
}

std::string kindOf(const Finding& finding) {
  if (finding.isWaived()) return "Waived";
  if (finding.change && finding.severity != Severity::Info) return kindAgainstBaseline(finding);
  if (finding.severity != Severity::Error) return finding.severity == Severity::Info ? "Note" : "Warning";
  if (finding.unexplained) return "Cause unknown";
  return finding.likely ? "Likely cause" : "Cause";
}

std::string placeName(Place where) {
  return Strings{"On the board", "In the image", "For a container", "On the host", "On the PC"}.at(
      static_cast<size_t>(where));
}

std::string areaOf(const Difference& difference) { return difference.area ? nameOf(*difference.area) : "check"; }

std::vector<NotChecked> gapsOf(const Comparison& comparison) {
  std::vector<NotChecked> gaps;
  gaps.reserve(comparison.notCompared.size());
  for (const NotCompared& part : comparison.notCompared) gaps.push_back(part.described("in GOOD", "in BAD"));
  return gaps;
}

std::vector<Passage> passagesOf(const Finding& finding) {
  std::vector<Passage> passages;
  if (finding.isWaived()) passages.push_back({"Waived because", finding.waivedBecause});
  if (!finding.worseBecause.empty()) passages.push_back({"What got worse", join(finding.worseBecause, " ")});
  if (finding.foreseen)
    passages.push_back({"Foreseen", "This fault will show only after the faults before it are fixed."});
  for (const Evidence& evidence : finding.evidence) {
    const std::string text =
        hasText(evidence.text, evidence.source) ? evidence.text : fmt::format("{}: {}", evidence.source, evidence.text);
    const std::string label = &evidence == finding.evidence.data() ? "Seen" : "";
    passages.push_back({label, text, {}, Passage::Kind::Evidence, shortened(text, kUsualEvidence)});
  }
  Strings said;
  for (const Finding::Consequence& consequence : finding.consequences) {
    if (!contains(said, consequence.text))
      passages.push_back({said.empty() ? "It leads to" : "", consequence.text, {}, Passage::Kind::Consequence});
    said.push_back(consequence.text);
  }
  for (const Finding::Fix& fix : finding.fixes)
    passages.push_back({placeName(fix.where), fix.text, fix.commands, Passage::Kind::Fix});
  if (!finding.verify.empty()) passages.push_back({"To confirm", "", {finding.verify}, Passage::Kind::Confirmation});
  for (const Finding::Alternative& other : finding.alternatives) {
    const bool ownTest = !other.verify.empty() && other.verify != finding.verify;
    passages.push_back({finding.unexplained ? "To check" : "Or else", fmt::format("{} ({})", other.title, other.rule),
                        ownTest ? Strings{other.verify} : Strings(), Passage::Kind::Alternative, other.title});
  }
  if (finding.severity != Severity::Info)
    passages.push_back({"More", "", {"npu-doctor explain " + finding.rule}, Passage::Kind::Reference});
  return passages;
}

std::string gapInWords(const NotChecked& gap) {
  return fmt::format("{}: {}{}", join(gap.what, "; "), gap.why, gap.how.empty() ? "" : fmt::format(" ({})", gap.how));
}

std::string dockerRunOptions(const ContainerNeeds& needs) {
  Strings words;
  for (const ContainerSetting& setting : settingsOf(needs)) {
    for (const std::string& value : *setting.values) append(words, {setting.option, shellQuote(value)});
  }
  return join(words, " ");
}

Strings composeLines(const ContainerNeeds& needs) {
  Strings all;
  for (const ContainerSetting& setting : settingsOf(needs)) {
    Strings items;
    // Compose expands dollar signs even in quotes.
    for (const std::string& value : *setting.values)
      items.push_back(fmt::format("'{}'", replaceAll(replaceAll(printable(value), "'", "''"), "$", "$$")));
    if (!items.empty()) all.push_back(fmt::format("{}: [{}]", setting.composeKey, join(items)));
  }
  return all;
}

bool concernsContainer(const Report& report) {
  return report.containerNeeds && report.container && std::ranges::any_of(report.findings, [](const Finding& finding) {
           return finding.severity > Severity::Info &&
                  (finding.area == Area::Container || finding.area == Area::Permission);
         });
}

}  // namespace npu_doctor
