#include <fmt/format.h>

#include <filesystem>

#include "npu_doctor/base/error.h"
#include "npu_doctor/checks/private_input.h"
#include "npu_doctor/cli/check_options.h"
#include "npu_doctor/compare/compare.h"
#include "npu_doctor/compare/reports.h"
#include "npu_doctor/diagnose/private_output.h"
#include "npu_doctor/render/json.h"
#include "npu_doctor/render/text.h"
#include "npu_doctor/target/directory.h"

namespace npu_doctor {

namespace {

struct DiffOptions {
  std::string good;
  std::string bad;
  std::string format = "text";
  TargetOptions target;
  QuestionOptions asked;
  RuleOptions rules;
};

/// A program or model may be what one side lacks.
Subject openSide(const DiffOptions& options, const std::string& path, std::optional<InputError>& lack) {
  TargetOptions target = options.target;
  target.root = path;
  Subject subject = target.open();
  try {
    options.asked.applyTo(subject);
  } catch (const InputError& error) {
    if (lack) throw;
    lack = error;
  }
  return subject;
}

Comparison compareTargetsOf(const DiffOptions& options) {
  const RuleSet& ruleSet = options.rules.load();
  std::optional<InputError> lack;
  const Subject good = openSide(options, options.good, lack);
  Subject bad = openSide(options, options.bad, lack);
  scanLogOf(ruleSet, bad);
  Comparison comparison = compare(ruleSet, good, bad);
  for (const Subject* side : {&good, &std::as_const(bad)})
    removeSecrets(secretFilterFor(options.asked.question, &side->parts), comparison);
  return comparison;
}

/// No image or archive starts as JSON does, whether that is saved as UTF-8 or as UTF-16.
bool looksLikeReport(const std::string& path) {
  constexpr size_t kHead = 16;
  if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) return false;
  if (lower(path).ends_with(".json")) return true;
  const FilePtr file = openHostFile(path);
  const std::string_view head = file->read(0, kHead);
  const size_t start = head.find_first_not_of(std::string_view("\xef\xbb\xbf\xff\xfe \t\r\n\0", 10));
  return start != std::string_view::npos && head[start] == '{';
}

SavedReport readSide(const std::string& path) {
  const std::string advice = "diff takes two JSON reports or two targets, and check --format json writes a report";
  if (std::error_code ignored; std::filesystem::is_directory(path, ignored))
    throw InputError("usage", fmt::format("{} is a folder, but the other side is a report; {}", path, advice));
  try {
    return readSavedReport(readHostInput(path)->all());
  } catch (const FormatError& error) {
    throw InputError("unreadable-input", fmt::format("cannot compare {}, because {}; {}", path, error.what(), advice));
  }
}

Comparison compareReportsOf(const DiffOptions& options) {
  for (const TypedOption& option : options.asked.question.typed.options) {
    if (!globMatches("--root|--format|--keep-private|--verbose|--rules", option.name))
      throw InputError("usage", option.name + " applies to targets, and cannot change what two saved reports say");
  }
  const SavedReport good = readSide(options.good);
  Comparison comparison = compareReports(good, readSide(options.bad));
  removeSecrets(secretFilterFor(options.asked.question), comparison);
  return comparison;
}

int diff(const DiffOptions& options) {
  const bool isOfReports = looksLikeReport(options.good) || looksLikeReport(options.bad);
  const Comparison comparison = isOfReports ? compareReportsOf(options) : compareTargetsOf(options);
  print(options.format == "json" ? renderJson(comparison) : renderText(comparison));
  return comparison.exitStatus();
}

}  // namespace

void addDiffCommand(Command program) {
  const auto options = std::make_shared<DiffOptions>();
  Command command = program.subcommand("diff", "Compare two systems, or two JSON reports, in what matters to the NPU");
  command.required("GOOD", options->good, "A target that works (/ is this machine), or the older JSON report");
  command.required("BAD", options->bad, "A target that does not work, or the newer JSON report");
  options->target.addViewTo(command);
  options->asked.addTo(command);
  command.choice("--format", options->format, {"text", "json"}, "The format of the output");
  options->rules.addTo(command);
  command.footer(
      "The options apply to both targets. The exit status is 0 if they are the same, 1 if they differ,\n2 for bad "
      "input, and 3 if nothing differs but a part could not be compared.");
  command.onRun([options, command] {
    options->asked.question.typed = {command.typedOptions()};
    options->asked.question.typed.options.push_back({"--root", {options->bad}});
    return diff(*options);
  });
}

}  // namespace npu_doctor
