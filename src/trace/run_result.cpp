#include "npu_doctor/trace/run_result.h"

#include <fmt/format.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <tuple>

#include "npu_doctor/base/process.h"
#include "npu_doctor/system/files/models.h"

namespace npu_doctor {

namespace {

const TracedProgram& subjectOf(const Trace& trace, const TracedProgram& launched) {
  const auto weight = [](const TracedProgram& program) {
    return std::tuple(program.crash.has_value(), program.failed && program.openedDevice, !program.models.empty(),
                      program.openedDevice, program.failed && !program.neverFound.empty(), program.failed,
                      program.libraries.size());
  };
  return trace.programs.empty() ? launched : *std::ranges::max_element(trace.programs, {}, weight);
}

/// Compiled artifacts say more than the model that they were made from, so they come first.
std::string modelOf(const TracedProgram& program, const Target& machine, const FilesToWatch& watched) {
  Strings paths;
  for (size_t at = 1; at < program.argv.size(); ++at) {
    const std::string& word = program.argv[at];
    paths.push_back(
        (std::filesystem::path(program.workingFolder) / word.substr(word.starts_with('-') ? word.find('=') + 1 : 0))
            .lexically_normal());
  }
  for (const std::string& path : program.models)
    paths.push_back(anyGlobMatches(watched.artifacts, baseName(path)) ? dirName(path) : path);
  std::stable_partition(paths.begin(), paths.end(),
                        [&](const std::string& path) { return machine.is(FileKind::Directory, path); });
  for (const std::string& path : paths) {
    if (path.starts_with("/dev/") || path.starts_with("/proc/") || path.starts_with("/sys/")) continue;
    const Read<Model> model = readModel(machine, path);
    // Any empty or broken file is a defective model to the reader, so such a one must be named like a model.
    if (model && (model->defect.empty() || (anyGlobMatches(watched.models, lower(path)) && !path.ends_with(".bin"))))
      return path;
  }
  return "";
}

void addOpens(const Trace& trace, RunResult& run) {
  CommandRecord& record = run.record;
  for (const TracedProgram& program : trace.programs) {
    for (const std::string& path : program.libraries) addOnce(record.loadedLibraries, path);
    for (const std::string& name : program.neverFound) {
      if (std::ranges::none_of(program.libraries, [&](const std::string& path) { return baseName(path) == name; }))
        addOnce(record.missingLibraries, name);
    }
    for (const RefusedOpen& device : program.devices) {
      if (std::ranges::count(record.failedDevices, device.path, &FailedOpen::path) > 0) continue;
      record.failedDevices.push_back({device.path, errorName(device.error)});
    }
  }
}

void addRefusals(const Trace& trace, CommandRecord& record) {
  // A runtime that gives up makes only the few calls that release what it holds. After more, it has gone on.
  constexpr size_t kMostCallsOfCleanUp = 32;
  for (const TracedProgram& program : trace.programs) {
    if (program.lacksItsPrivileges && program.failed) record.deniedPrivileges = program.path;
    if (program.callsSinceFailure > kMostCallsOfCleanUp) continue;
    for (const FailedCall& call : program.failedCalls) addOnce(record.failedCalls, call);
  }
}

void addCrash(const CrashSite& crash, RunResult& run) {
  run.record.crashed = true;
  run.record.signal = signalName(crash.signal);
  run.record.signalLibrary = crash.calledFrom.empty() ? crash.file : crash.calledFrom;
}

}  // namespace

RunResult resultOfRun(const Execution& execution, const TracedProgram& launched, const Target& machine,
                      const FilesToWatch& watched) {
  const Trace& trace = execution.trace;
  RunResult run{{.argv = launched.argv, .stoppedBy = execution.stoppedBy, .traced = trace.traced},
                subjectOf(trace, launched)};
  if (const std::optional<int> status = trace.waitStatus) {
    if (WIFEXITED(*status)) run.record.exitStatus = WEXITSTATUS(*status);
    if (WIFSIGNALED(*status)) run.record.signal = signalName(WTERMSIG(*status));
  }
  run.record.whyUntraced = execution.whyUntraced;
  run.record.forced = execution.forced;
  run.record.usedDevices = trace.usedDevices;
  run.record.gaveWork = trace.lastWork.has_value();
  run.record.wait = execution.wait;
  run.record.workedUntilStopped = execution.workedUntilStopped;
  addRefusals(trace, run.record);

  addOpens(trace, run);
  if (run.subject.crash) addCrash(*run.subject.crash, run);

  run.model = modelOf(run.subject, machine, watched);
  run.record.leftRunning = execution.leftRunning;
  run.record.openedModel = std::ranges::any_of(trace.programs, [&](const TracedProgram& program) {
    return !modelOf({.models = program.models}, machine, watched).empty();
  });
  return run;
}

}  // namespace npu_doctor
