#include "npu_doctor/base/error.h"
#include "npu_doctor/checks/private_input.h"
#include "npu_doctor/cli/check_options.h"
#include "npu_doctor/compare/compare.h"
#include "npu_doctor/diagnose/diagnose.h"
#include "npu_doctor/diagnose/private_output.h"
#include "npu_doctor/render/json.h"
#include "npu_doctor/render/text.h"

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

int diff(const DiffOptions& options) {
  const RuleSet& ruleSet = options.rules.load();
  std::optional<InputError> lack;
  const Subject good = openSide(options, options.good, lack);
  Subject bad = openSide(options, options.bad, lack);
  scanLogOf(ruleSet, bad);
  Comparison comparison = compare(ruleSet, good, bad, diagnose(ruleSet, bad));
  for (const Subject* side : {&good, &std::as_const(bad)})
    removeSecrets(secretFilterFor(options.asked.question, &side->parts), comparison);
  print(options.format == "json" ? renderJson(comparison) : renderText(comparison));
  return comparison.exitStatus();
}

}  // namespace

void addDiffCommand(Command program) {
  const auto options = std::make_shared<DiffOptions>();
  Command command = program.subcommand("diff", "What differs, that matters to the NPU");
  command.required("GOOD", options->good, "A target that works; / for this machine");
  command.required("BAD", options->bad, "One that does not");
  options->target.addViewTo(command);
  options->asked.addTo(command);
  command.choice("--format", options->format, {"text", "json"}, "The differences on stdout");
  options->rules.addTo(command);
  command.footer(
      "The options hold for both. Exit status: 0 the same; 1 different; 2 bad input; 3 not all was compared.");
  command.onRun([options, command] {
    options->asked.question.typed = {command.typedOptions()};
    options->asked.question.typed.options.push_back({"--root", {options->bad}});
    return diff(*options);
  });
}

}  // namespace npu_doctor
