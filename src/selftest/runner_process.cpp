#include "npu_doctor/selftest/runner_process.h"

#include <spdlog/spdlog.h>

#include <tuple>

#include "npu_doctor/checks/log_excerpt.h"
#include "npu_doctor/checks/trace_hits.h"
#include "npu_doctor/observe/driver_rows.h"
#include "npu_doctor/trace/own_program.h"
#include "npu_doctor/trace/run_result.h"

namespace npu_doctor {
namespace {

/// The first line that a signature calls an error, or that its writer has marked as one.
std::string firstPrintedError(const ScannedLog& log) {
  const auto isHarmless = [&](const LogLine& line) {
    return std::ranges::any_of(log.hits, [&](const Hit& hit) {
      const Signature& signature = *hit.signature;
      return hit.line.sequence == line.sequence &&
             (signature.kind == Signature::Kind::Harmless || signature.severity != Severity::Error);
    });
  };
  for (const Hit& hit : log.hits) {
    const Signature::Kind kind = hit.signature->kind;
    if ((kind == Signature::Kind::Specific || kind == Signature::Kind::Generic) && !isHarmless(hit.line))
      return hit.line.text;
  }
  for (const ErrorRecord& record : log.records) {
    if (!record.recovered && !isHarmless(record.line)) return record.line.text;
  }
  // The word in lower case also stands in harmless remarks.
  for (const LogLine& line : log.errorLines) {
    if (hasText(line.text, "ERROR") && !isHarmless(line)) return line.text;
  }
  return "";
}

Launch launchOf(const RuleSet& ruleSet, Inspection& board, const RunnerFiles& files, const RunnerSettings& settings) {
  const System& system = *board.system;
  Launch launch{.argv = files.commandLine(),
                .environment = system.account().environment,
                .watched = filesToWatch(ruleSet),
                .timeLimit = settings.timeLimit};
  for (const std::string& name : settings.unsetVariables) launch.environment.erase(name);
  for (const DriverRow& driver : driverRows(ruleSet, board)) launch.watched.submissions.push_back(driver.rule);
  // The board's loader knows its own C library, wherever that lies and whichever it is.
  if (system.root().exists(system.loader().interpreter))
    launch.argv.insert(launch.argv.begin(), system.loader().interpreter);
  launch.program = launch.argv.front();
  return launch;
}

}  // namespace

FinishedRunner startRunner(const RuleSet& ruleSet, Inspection& board, const RunnerJob& job,
                           const RunnerSettings& settings) {
  const System& system = *board.system;
  RunnerFiles files(job, system.account().uid);
  const Launch launch = launchOf(ruleSet, board, files, settings);
  LogExcerpt excerpt(ruleSet, "output");
  const TraceClock::time_point start = TraceClock::now();
  const Execution execution =
      runOwnProgram(launch, {system.account(), settings.whileWaiting}, [&](std::string_view output) {
        excerpt.feed(output);
        for (const std::string& line : lines(output)) spdlog::debug("{}: {}", settings.where, printable(line));
      });

  FinishedRunner finished{
      .record = resultOfRun(execution, {launch.program, launch.argv, "/"}, system.root(), launch.watched).record,
      .wasInterrupted = execution.stoppedBy == StoppedBy::Interrupt,
      .isStuck = execution.leftRunning > 0};
  std::tie(finished.output, finished.log) = excerpt.finish();
  finished.record.argv = {"the self-test"};
  finished.run = {.results = files.takeResults(),
                  .timedOut = execution.stoppedBy == StoppedBy::Timeout,
                  .signal = finished.record.signal,
                  .signalLibrary = finished.record.signalLibrary,
                  .printedError = firstPrintedError(finished.log),
                  .seconds = std::chrono::duration<double>(TraceClock::now() - start).count()};
  CommandRecord traced = finished.record;
  // What it could not open matters also where the runtime then went on without the NPU.
  if (finished.run.results.counts.partitions == 0U || finished.run.timedOut)
    traced = {.exitStatus = 1,
              .failedDevices = traced.failedDevices,
              .loadedLibraries = traced.loadedLibraries,
              .failedCalls = traced.failedCalls};
  addTraceHits(ruleSet, traced, {}, finished.log);
  finished.events = {traced};
  return finished;
}

}  // namespace npu_doctor
