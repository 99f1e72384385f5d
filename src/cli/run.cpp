#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <csignal>

#include "npu_doctor/base/error.h"
#include "npu_doctor/checks/inspection.h"
#include "npu_doctor/checks/log_hits.h"
#include "npu_doctor/checks/trace_hits.h"
#include "npu_doctor/cli/output.h"
#include "npu_doctor/cli/question_options.h"
#include "npu_doctor/cli/rule_options.h"
#include "npu_doctor/cli/target_options.h"
#include "npu_doctor/diagnose/diagnose.h"
#include "npu_doctor/observe/npu_use.h"
#include "npu_doctor/system/loader/python.h"
#include "npu_doctor/trace/run_result.h"
#include "npu_doctor/trace/stand_in.h"

namespace npu_doctor {

namespace {

struct RunOptions {
  Launch launch;
  bool noTrace = false;
  TargetOptions target;
  QuestionOptions asked;
  RuleOptions rules;
  OutputOptions output;
};

std::string findProgram(const SystemParts& parts, const std::string& name) {
  if (contains(name, '/')) return pathInTarget(parts, "the command", name);
  const std::optional<std::string> path = findOnPath(parts.root, parts.account, name);
  if (!path) throw InputError("unreadable-input", fmt::format("the command {} is not on the PATH", name));
  return *path;
}

int run(RunOptions& options) {
  if (options.launch.argv.empty())
    throw InputError("usage", "give the command after two dashes: npu-doctor run -- PROGRAM [ARGUMENT...]");
  options.output.prepare();
  const RuleSet& ruleSet = options.rules.load();
  const SystemParts before = options.target.open().parts;
  Question& question = options.asked.question;
  question.inquiry = Inquiry::Run;
  validateQuestion(ruleSet, question);
  const std::string app = pathInTarget(before, "--app", options.asked.app);
  question.model = pathInTarget(before, "--model", question.model);

  Launch& launch = options.launch;
  launch.program = findProgram(before, launch.argv.front());
  launch.environment = before.account.environment;
  launch.trace = !options.noTrace;
  launch.stdoutToStderr = options.output.format != "text";
  launch.watched = filesToWatch(ruleSet);
  Inspection board(ruleSet, {before, {.soc = question.soc, .required = question.required}});
  const std::vector<DriverRow> drivers = driverRows(ruleSet, board);
  for (const DriverRow& driver : drivers) launch.watched.submissions.push_back(driver.rule);
  StandIn standIn;
  SignatureScanner scanner(ruleSet, "output");
  const Execution execution = supervise(launch, [&](std::string_view lines) { scanner.feed(lines); });

  // Opened anew, since the command may have changed the system.
  SystemParts parts = options.target.open().parts;
  parts.invoker.reset();
  const RunResult run =
      resultOfRun(execution, {launch.program, launch.argv, parts.account.variable("PWD").value_or("/")}, parts.root,
                  launch.watched);
  Observations observed{.log = scanner.finish()};
  addTraceHits(ruleSet, run.record, run.subject.argv, *observed.log);
  observed.command = run.record;
  observed.callsUnseen = execution.trace.partlyUnseen;
  for (size_t at = 0; at < execution.trace.submissions.size(); ++at)
    observed.submissions[drivers[at].row] = execution.trace.submissions[at];
  if (question.model.empty()) question.model = run.model;
  parts.app = app.empty() ? run.subject.path : app;
  parts.tracedLibraries = run.subject.libraries;
  parts.account = run.subject.account.value_or(parts.account);
  parts.account.environment["PWD"] = run.subject.workingFolder;
  parts.account.environmentFrom = "the command";
  options.output.filesOnly = execution.readerIsGone && !launch.stdoutToStderr;
  int status = 0;
  try {
    if (!launch.stdoutToStderr && !options.output.filesOnly) print("\n");
    status = options.output.deliver(ruleSet, diagnose(ruleSet, {parts, question, observed}));
  } catch (const InputError& error) {
    if (!execution.serveTheRest) throw;
    spdlog::error("{}", error.what());
    status = 2;
  }
  if (execution.serveTheRest) {
    standIn.dismiss(status);
    execution.serveTheRest();
  }
  return options.output.filesOnly ? 128 + SIGPIPE : status;
}

}  // namespace

void addRunCommand(Command program, const Strings& argv) {
  const auto options = std::make_shared<RunOptions>();
  options->launch.argv = argv;
  Command command = program.subcommand("run", "Run the failing program, then diagnose with what it did");
  command.seconds("--timeout", options->launch.timeLimit, "End the command after this time");
  command.flag("--no-trace", options->noTrace, "Use its output alone, as for a setuid program or under a debugger");
  command.repeated("--env", "K=V", options->target.variables, "Run it with this variable set");
  options->asked.addTo(command);
  options->output.addTo(command);
  options->rules.addTo(command);
  command.footer("The command follows two dashes: npu-doctor run [OPTIONS] -- PROGRAM [ARGUMENT...]");
  command.onRun([options, command] {
    options->asked.question.typed = {command.typedOptions(), options->launch.argv};
    return run(*options);
  });
}

}  // namespace npu_doctor
