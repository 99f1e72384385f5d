#include "npu_doctor/cli/output.h"
#include "npu_doctor/cli/question_options.h"
#include "npu_doctor/cli/rule_options.h"
#include "npu_doctor/diagnose/diagnose.h"
#include "npu_doctor/logs/log_file.h"

namespace npu_doctor {

ScannedLog scanLog(const RuleSet& ruleSet, const std::string& path) {
  SignatureScanner scanner(ruleSet, path == "-" ? "stdin" : path);
  readLogFile(path, [&](std::string_view block) { scanner.feed(block); });
  return scanner.finish();
}

void addLogCommand(Command program) {
  struct Options {
    std::string file;
    QuestionOptions asked;
    RuleOptions rules;
    OutputOptions output;
  };
  const auto options = std::make_shared<Options>();
  Command command = program.subcommand("log", "Find the fault from a log alone, without the board");
  command.required("FILE", options->file, "The log, which may be compressed, or - for standard input");
  options->asked.addHintsTo(command);
  options->output.addTo(command);
  options->rules.addTo(command);
  command.onRun([options, command] {
    options->output.prepare();
    const RuleSet& ruleSet = options->rules.load();
    Question& question = options->asked.question;
    question.typed = {command.typedOptions()};
    return options->output.deliver(ruleSet, diagnoseLog(ruleSet, question, scanLog(ruleSet, options->file)));
  });
}

}  // namespace npu_doctor
