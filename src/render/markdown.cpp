#include "npu_doctor/render/markdown.h"

#include <fmt/format.h>

#include "npu_doctor/base/pattern.h"
#include "npu_doctor/render/baseline.h"
#include "npu_doctor/render/outline.h"
#include "npu_doctor/render/placement.h"
#include "npu_doctor/render/plan.h"

namespace npu_doctor {

namespace {

/// Also keeps a tracker from making links, mentions and emoji of it.
std::string plain(const std::string& text) {
  static const Pattern kActive(R"([\\`*_\[\]<>|&#~!@$]|:[/\w]|www\.|^[-+=])");
  return kActive.replacedIn(printable(text), [](const Pattern::Match& match) {
    return match.text == "www." ? "www\\." : "\\" + std::string(match.text);
  });
}

std::string fenced(const Strings& commands, std::string_view indent, std::string_view language = "sh") {
  std::string fence = "```";
  while (hasText(join(commands), fence)) fence += '`';
  std::string text = fmt::format("\n{}{}{}\n", indent, fence, language);
  for (const std::string& command : commands) text += fmt::format("{}{}\n", indent, printable(command));
  return text + fmt::format("{}{}\n\n", indent, fence);
}

std::string markdownSection(const Finding& finding) {
  std::string text =
      fmt::format("\n### {}: {}\n\n{}\n\n", kindOf(finding), plain(finding.title), plain(finding.explanation));
  for (const Passage& passage : passagesOf(finding)) {
    text += passage.label.empty() ? fmt::format("  - {}\n", plain(passage.text))
                                  : trim(fmt::format("- **{}:** {}", passage.label, plain(passage.text))) + "\n";
    if (!passage.commands.empty()) text += fenced(passage.commands, "  ");
  }
  return text;
}

std::string operatorTable(const Culprit& culprit) {
  const auto listed = [](const std::vector<ReportedTensor>& tensors) {
    Strings words;
    for (const ReportedTensor& tensor : tensors) words.push_back(tensor.withQuantisation());
    return plain(join(words, "; "));
  };
  std::string text = "| Node in the whole model | Type | Name | Inputs | Outputs |\n| --- | --- | --- | --- | --- |\n";
  for (const ReportedOperator& one : culprit.operators)
    text += fmt::format("| {} | {} | {} | {} | {} |\n", one.index, plain(one.type), plain(one.name), listed(one.inputs),
                        listed(one.outputs));
  return text;
}

/// The checks' own words hold the versions of the driver, the firmware and the libraries.
std::string boardSection(const Report& report, const Inference& inference) {
  std::string text =
      fmt::format("## The board\n\n- {}\n- Stack: {}\n", plain(headline(report, true)), plain(inference.stack));
  if (!inference.runtime.empty()) text += fmt::format("- Runtime: {}\n", plain(inference.runtime));
  for (const ReportedCheck& check : report.checks) {
    const bool wasJudged = check.status == Status::Pass || check.status == Status::Fail;
    if (wasJudged && !check.measured && !check.accelerator.empty() && check.stage < Stage::Model)
      text += fmt::format("- {}: {}\n", plain(check.title), plain(check.detail));
  }
  return text + fmt::format("\nThis page was written by npu-doctor {}.\n", kToolVersion);
}

}  // namespace

std::string renderVendorPage(const Report& report, const Inference& inference, const Culprit& culprit,
                             const std::string& command) {
  const bool isWrong = culprit.result == InferenceResult::WrongOutput;
  std::string text =
      fmt::format("# The NPU {} {}\n\n", isWrong ? "differs from the CPU in" : "cannot run", plain(culprit.label()));
  text += fmt::format("The CPU runs the model in this folder. On the NPU, {}.\n\n", plain(culprit.detail));
  if (isWrong) text += "A step is one unit of an 8-bit tensor, and 1/256 of the largest value of any other.\n\n";
  text += operatorTable(culprit);
  text +=
      "\n## The files\n\n"
      "The model was cut out of a larger one. It holds only the weights of the operators above, and no others. The "
      "files "
      "`input-N.npy` hold what the CPU computed as the inputs of these operators, and `expected-N.npy` hold the CPU's "
      "results. They were computed from the input of the self-test.\n\n"
      "Any program that runs the model on these inputs shows the fault. With npu-doctor, run this in the folder:\n";
  return text + fenced({command}, "") + boardSection(report, inference);
}

std::string renderMarkdown(const Report& report) {
  std::string text = fmt::format("## npu-doctor: {}\n\n{}\n", nameOf(report.verdict), plain(headline(report)));
  for (const std::string& choice : report.layout) text += fmt::format("\n{}\n", plain(choice));
  if (report.command) text += fmt::format("\nThe command {}.\n", plain(report.command->ending()));
  for (const ReportedAccelerator& accelerator : report.accelerators) {
    text += fmt::format("\n| | {} | |\n| --- | --- | --- |\n", plain(accelerator.title));
    for (const ChainLink& link : chainOf(report, accelerator))
      text += fmt::format("| {1}{0}{1} | {2} | {3} |\n", link.mark(),
                          link.state >= ChainLink::State::Warning ? "**" : "", nameOf(link.stage), plain(link.detail));
  }
  for (const Placement& placement : report.placements) {
    text += fmt::format("\n| | {} | |\n| --- | --- | --- |\n", plain(placementHeading(placement)));
    for (const PlacementLine& line : placementLines(placement))
      text += fmt::format("| {} | {} | {} |\n", upper(nameOf(line.on)), plain(line.what), plain(line.why));
  }
  if (!report.placements.empty()) text += fmt::format("\n{}\n", plain(join(placementCaveats(report.placements), " ")));
  if (const auto [word, reason] = conclusion(report); !word.empty())
    text += fmt::format("\n**{}:** {}\n", word, plain(reason));
  for (const Passage& passage : passagesOfBaseline(report))
    text += fmt::format("\n**{}:** {}\n", passage.label, plain(passage.text));
  if (report.plan || report.undo) text += fenced(splitKeepingEmpty(trim(renderPlan(report, false)), '\n'), "", "text");
  for (const Finding& finding : report.findings) text += markdownSection(finding);
  if (concernsContainer(report))
    text += "\n### What the container needs\n" +
            fenced({fmt::format("docker run {} IMAGE", dockerRunOptions(*report.containerNeeds))}, "") +
            fenced(composeLines(*report.containerNeeds), "", "yaml");
  if (!report.notChecked.empty()) text += "\n### Not checked\n\n";
  for (const NotChecked& gap : report.notChecked) text += fmt::format("- {}\n", plain(gapInWords(gap)));
  return replaceAll(text, "\n\n\n", "\n\n");
}

}  // namespace npu_doctor
