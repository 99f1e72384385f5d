#include "npu_doctor/bundle/capture.h"

#include <fmt/format.h>

#include <tuple>

#include "npu_doctor/base/error.h"
#include "npu_doctor/bundle/console_text.h"
#include "npu_doctor/bundle/measurements.h"
#include "npu_doctor/bundle/open.h"
#include "npu_doctor/bundle/storage.h"
#include "npu_doctor/checks/log_excerpt.h"
#include "npu_doctor/cli/bundle_options.h"
#include "npu_doctor/cli/check_options.h"
#include "npu_doctor/cli/host_file.h"
#include "npu_doctor/formats/archive.h"
#include "npu_doctor/logs/log_file.h"

namespace npu_doctor {

namespace {

constexpr int kMostLinesToPaste = 400;

struct CaptureOptions {
  CheckOptions check;
  std::string file;
  bool text = false;
  bool list = false;
  CaptureChoices choices;
};

std::string listingOf(const Bundle& bundle) {
  std::string text =
      fmt::format("Made by npu-doctor {} with the rules {}; private data is {}.\n", printable(bundle.toolVersion),
                  printable(bundle.rulesVersion), bundle.privateDataKept ? "kept" : "left out");
  if (!bundle.label.empty()) text += fmt::format("Its label is {}.\n", printable(bundle.label));
  if (bundle.measurements && bundle.measurements->inquiry == Inquiry::Run) {
    text += "It holds a run of:";
    for (const std::string& word : bundle.measurements->typed.operands) text += " " + printable(shellQuote(word));
    text += "\n";
  }
  text += fmt::format("The account {}, with:\n", printable(bundle.account.name));
  for (const auto& [name, value] : bundle.account.environment)
    text += printable(fmt::format("  {}={}", name, value)) + "\n";
  text += "Its members, in bytes. A digest has names, versions and checksums, and no code or weights:\n";
  for (const auto& [name, content] : membersOf(bundle))
    text += fmt::format("{:>9}  {}\n", content.size(), printable(name.substr(name.find('/') + 1)));
  return text;
}

int capture(CaptureOptions& options) {
  if (options.file.empty() && !options.text && !options.list)
    throw InputError("usage", "give -o FILE, --text or --list");
  CheckOptions& check = options.check;
  check.output.prepare();
  if (!options.file.empty()) requireWritable(options.file);
  const RuleSet& ruleSet = check.rules.load();
  Subject subject = check.open(ruleSet);
  if (subject.isBundle && options.list && options.file.empty() && !options.text && check.output.reports.empty()) {
    print(listingOf(openBundle(check.target.root)));
    return 0;
  }
  scanLogOf(ruleSet, subject);
  if (!check.log.empty()) {
    LogExcerpt excerpt(ruleSet, check.log == "-" ? "stdin" : baseName(check.log));
    readLogFile(check.log, [&](std::string_view block) { excerpt.feed(block); });
    std::tie(subject.log, subject.observed.log) = excerpt.finish();
  }
  restoreMeasurements(ruleSet, subject);
  if (!subject.kept.ofBundle) subject.kept.ofBundle = std::make_shared<KeptOutcomes::ById>();
  const Report report = check.output.withTimeAndLabel(check.judge(ruleSet, subject));
  subject.time = report.time;
  subject.label = report.label;

  options.choices.compact = options.text;
  const Judge judge = [&](const Subject& recorded) { return check.judge(ruleSet, recorded); };
  Bundle bundle = capture(ruleSet, subject, options.choices, judge);
  std::string bytes = writeArchive(membersOf(bundle), options.text ? "" : options.file);
  if (options.text) bytes = asConsoleText(bytes);
  if (options.text && std::ranges::count(bytes, '\n') > kMostLinesToPaste) {
    options.choices.outcomesOnly = true;
    bundle = capture(ruleSet, subject, options.choices, judge);
    bytes = asConsoleText(writeArchive(membersOf(bundle), ""));
  }
  warnIfReplayDiffers(ruleSet, bundle, report);
  if (!options.file.empty()) writeHostFile(options.file, bytes, Readers::OwnerAlone);
  if (options.list || options.text) print(options.list ? listingOf(bundle) : bytes);
  check.output.filesOnly = options.list || (options.text && !check.output.brief);
  static_cast<void>(check.output.deliver(ruleSet, report));
  if (!options.file.empty()) announceBundle(options.file, bytes.size());
  return 0;
}

}  // namespace

void addCaptureCommand(Command program) {
  const auto options = std::make_shared<CaptureOptions>();
  Command command =
      program.subcommand("capture", "Save a bundle, from which check can find the faults on another machine");
  command.option("-o,--output", "FILE", options->file, "The bundle, such as board.tar.xz");
  command.flag("--text", options->text, "Print a compact bundle as checksummed lines, for a serial console");
  command.flag("--list", options->list, "Show what the bundle holds, or would hold");
  options->check.addTo(command);
  command.onRun([options, command] {
    options->check.asked.question.typed = {command.typedOptions()};
    options->choices.keepPrivate = command.keepsPrivate();
    return capture(*options);
  });
}

}  // namespace npu_doctor
