#include "npu_doctor/observe/command_results.h"

#include <fmt/format.h>

namespace npu_doctor {
namespace {

const Registration kCommandProbe({
    .name = "command",
    .summary = "How the command of `run` ended. A command that had to be stopped has not failed.",
    .reasons = {{"failed", "it crashed, or its exit status is not 0", Origin::Symptom}},
    .facts = {{"program", "the command's first word"}, {"ending", "how it ended, in words"}},
});

const Registration kLeftRunningProbe({
    .name = "left-running",
    .summary =
        "The processes that the command of `run` started and that outlive it. It has a result only if there are any.",
    .reasons = {{"left-running", "they are still running", Origin::Own}},
    .facts = {{"count", "how many there are", ValueType::Number}},
});

}  // namespace

Result endingOf(const CommandRecord& command) {
  Outcome outcome;
  outcome.set("program", command.argv.front()).set("ending", command.ending());
  const std::string detail = "the command " + command.ending();
  if (!command.failed()) return {.outcome = outcome.pass(detail)};
  for (const FailedOpen& device : command.failedDevices)
    outcome.saw("trace", fmt::format("opening {} failed with {}", device.path, device.error));
  return {.outcome = outcome.fail("failed", detail), .measured = {.asConsequence = detail}};
}

std::vector<Result> processesLeftBy(const CommandRecord& command) {
  if (command.leftRunning == 0) return {};
  return {{.outcome = Outcome()
                          .set("count", command.leftRunning)
                          .fail("left-running", "processes of the command are still running")}};
}

}  // namespace npu_doctor
