#include "npu_doctor/observe/command_results.h"

#include <fmt/format.h>

namespace npu_doctor {
namespace {

const Registration kCommandProbe({
    .name = "command",
    .summary = "How the command of `run` ended. A command that had to be stopped has not failed.",
    .reasons = {{"failed", "it crashed, or its exit status is not 0", Origin::Symptom},
                {"denied-privileges", "it failed after tracing had kept a setuid or setgid program from its rights",
                 Origin::Own}},
    .facts = {{"program", "the command's first word"}, {"ending", "how it ended, in words"}},
});

const Registration kKernelWaitProbe({
    .name = "kernel-wait",
    .summary = "A thread of the command that had long been in one call when the command was stopped. It has a result "
               "only then.",
    .reasons = {{"stuck", "it sleeps uninterruptibly", Origin::Own},
                {"unanswered", "it sleeps in a call that gave the NPU work, and no work has ever been finished",
                 Origin::Own}},
    .facts = {{"program", "the command's first word"},
              {"path", "the NPU's device", ValueType::Path},
              {"call", "the call, such as `ioctl 0x7530`"},
              {"function", "the kernel's function in which it waits"}},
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
  for (const FailedCall& call : command.failedCalls) outcome.saw("trace", call.inWords());
  if (!command.deniedPrivileges.empty()) {
    outcome.saw(command.deniedPrivileges, "it is setuid or setgid, and failed without those rights");
    return {.outcome = outcome.fail("denied-privileges", detail)};
  }
  return {.outcome = outcome.fail("failed", detail), .measured = {.asConsequence = detail}};
}

std::vector<Result> waitOfCommand(const CommandRecord& command) {
  if (!command.wait) return {};
  const KernelWait& wait = *command.wait;
  // Some runtimes keep a thread in such a call until the DSP has something to say, so that alone is no sign of a hang.
  if (!wait.uninterruptible && command.gaveWork) return {};
  Outcome outcome;
  outcome.set("program", command.argv.front())
      .set("path", wait.path)
      .set("call", wait.call)
      .set("function", wait.function);
  return {{.outcome = outcome.failAt("the command", wait.uninterruptible ? "stuck" : "unanswered", wait.inWords())}};
}

std::vector<Result> processesLeftBy(const CommandRecord& command) {
  if (command.leftRunning == 0 || (command.wait && command.wait->uninterruptible)) return {};
  return {{.outcome = Outcome()
                          .set("count", command.leftRunning)
                          .fail("left-running", "processes of the command are still running")}};
}

}  // namespace npu_doctor
