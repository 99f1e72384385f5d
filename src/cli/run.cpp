#include <fmt/format.h>
#include <poll.h>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include <csignal>

#include "npu_doctor/base/error.h"
#include "npu_doctor/checks/inspection.h"
#include "npu_doctor/checks/log_excerpt.h"
#include "npu_doctor/checks/trace_hits.h"
#include "npu_doctor/cli/bundle_options.h"
#include "npu_doctor/cli/output.h"
#include "npu_doctor/cli/question_options.h"
#include "npu_doctor/cli/rule_options.h"
#include "npu_doctor/cli/target_options.h"
#include "npu_doctor/diagnose/diagnose.h"
#include "npu_doctor/observe/npu_use.h"
#include "npu_doctor/system/loader/python.h"
#include "npu_doctor/trace/run_result.h"
#include "npu_doctor/trace/stand_in.h"
#include "npu_doctor/trace/supervisor.h"

namespace npu_doctor {

namespace {

struct RunOptions {
  Launch launch;
  bool noTrace = false;
  TargetOptions target;
  QuestionOptions asked;
  RuleOptions rules;
  OutputOptions output;
  BundleOptions bundle;
};

std::string findProgram(const SystemParts& parts, const std::string& name) {
  if (contains(name, '/')) return pathInTarget(parts, "the command", name);
  const std::optional<std::string> path = findOnPath(parts.root, parts.account, name);
  if (!path) throw InputError("unreadable-input", fmt::format("the command {} is not on the PATH", name));
  return *path;
}

/// The system as the program that matters saw it, with what the command did.
Subject subjectAfter(const RunOptions& options, const RuleSet& ruleSet, const Execution& execution,
                     LogExcerpt& output) {
  // The system is opened anew, because the command may have changed it.
  Subject subject{options.target.open().parts, options.asked.question};
  SystemParts& parts = subject.parts;
  const Launch& launch = options.launch;
  const RunResult run =
      resultOfRun(execution, {launch.program, launch.argv, parts.account.variable("PWD").value_or("/")}, parts.root,
                  launch.watched);
  auto [excerpt, log] = output.finish();
  subject.log = std::move(excerpt);
  addTraceHits(ruleSet, run.record, run.subject.argv, log);
  subject.observed = {.log = std::move(log),
                      .command = run.record,
                      .callsUnseen = execution.trace.partlyUnseen,
                      .events = TracedEvents{run.record, run.subject.argv}};
  if (subject.question.model.empty()) subject.question.model = run.model;
  parts.invoker.reset();
  parts.app = run.subject.path;
  parts.tracedLibraries = run.subject.libraries;
  parts.account = run.subject.account.value_or(parts.account);
  parts.account.environment["PWD"] = run.subject.workingFolder;
  parts.account.environmentFrom = "the command";
  return subject;
}

/// The kernel's log is read once, so that its new part and the whole agree.
void addKernelLogOfRun(const std::string& before, Subject& subject) {
  const Read<SourceText> log = subject.parts.kernelLog();
  subject.parts.kernelLog = [log] { return Read<SourceText>(log); };
  if (log) subject.observed.kernelLogOfRun = {log->source, newPartOfLog(log->text, before)};
}

/// That is so after the connection of a remote terminal has dropped.
bool stdoutHasHungUp() {
  pollfd output{STDOUT_FILENO};
  return poll(&output, 1, 0) > 0 && (output.revents & POLLHUP) != 0;
}

int run(RunOptions& options) {
  if (options.launch.argv.empty())
    throw InputError("usage", "give the command after two dashes: npu-doctor run -- PROGRAM [ARGUMENT...]");
  options.output.prepare();
  options.bundle.prepare(options.output);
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
  options.bundle.choices.startEnvironment = launch.environment;
  const bool reportFollowsOutput = options.output.format == "text";
  launch.watched = filesToWatch(ruleSet);
  Inspection board(ruleSet, {before, {.soc = question.soc, .required = question.required}});
  const std::vector<DriverRow> drivers = driverRows(ruleSet, board);
  for (const DriverRow& driver : drivers) launch.watched.submissions.push_back(driver.rule);
  const bool needsKernelLog = !board.accelerators.active.empty() || !options.bundle.file.empty();
  const std::string kernelLogBefore = needsKernelLog ? board.system->kernel().log().valueOr().text : "";

  StandIn standIn;
  LogExcerpt output(ruleSet, "output");
  Supervisor supervisor(launch, {!options.noTrace, !reportFollowsOutput}, standIn,
                        [&](std::string_view lines) { output.feed(lines); });
  const Execution execution = supervisor.run();

  options.output.filesOnly = (supervisor.callerIsGone() && reportFollowsOutput) || stdoutHasHungUp();
  int status = 0;
  try {
    Subject subject = subjectAfter(options, ruleSet, execution, output);
    if (!app.empty()) subject.parts.app = app;
    if (needsKernelLog) addKernelLogOfRun(kernelLogBefore, subject);
    for (size_t at = 0; at < drivers.size(); ++at)
      subject.observed.submissions[keyOfSubmissionRow(*drivers[at].row)] = execution.trace.work[at];
    if (reportFollowsOutput && !options.output.filesOnly) print(supervisor.endsMidLine() ? "\n\n" : "\n");
    const Judge judge = [&](const Subject& judged) { return diagnose(ruleSet, judged); };
    status = options.bundle.diagnoseAndDeliver(ruleSet, subject, judge, options.output);
  } catch (const std::exception& error) {
    // If this process ended now, the kernel would kill what the command has left running.
    if (execution.leftRunning == 0) throw;
    spdlog::error("{}", error.what());
    status = 2;
  }
  if (options.output.filesOnly) status = 128 + SIGPIPE;
  if (execution.leftRunning == 0) return status;
  standIn.dismiss(status);
  supervisor.serveTheRest();
  return status;
}

}  // namespace

void addRunCommand(Command program, const Strings& argv) {
  const auto options = std::make_shared<RunOptions>();
  options->launch.argv = argv;
  Command command =
      program.subcommand("run", "Run your program, see whether it uses the NPU, and find out why it fails");
  command.duration("--timeout", "SECONDS", options->launch.timeLimit,
                   "Send SIGTERM after this time, and SIGKILL ten seconds later");
  command.flag("--no-trace", options->noTrace,
               "Do not trace the program. Use this for a script that calls sudo or a debugger");
  command.repeated("--env", "K=V", options->target.variables, "Run the program with this variable set");
  options->asked.addTo(command);
  options->bundle.addTo(command);
  options->output.addTo(command);
  options->rules.addTo(command);
  command.footer("The command follows two dashes: npu-doctor run [OPTIONS] -- PROGRAM [ARGUMENT...]");
  command.onRun([options, command] {
    options->asked.question.typed = {command.typedOptions(), options->launch.argv};
    options->bundle.choices.keepPrivate = command.keepsPrivate();
    return run(*options);
  });
}

}  // namespace npu_doctor
