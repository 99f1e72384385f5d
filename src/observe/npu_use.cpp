#include "npu_doctor/observe/npu_use.h"

#include <fmt/format.h>

#include "npu_doctor/checks/fact_scope.h"

namespace npu_doctor {
namespace {

const Registration kUseProbe({
    .name = "npu-use",
    .summary = "Whether the command of `run`, or a watched process, gave one accelerator work.",
    .reasons = {{"fell-back", "it loaded the NPU's runtime, opened a model and did its job, but gave no work",
                 Origin::Symptom},
                {"none-until-stopped",
                 "it loaded the NPU's runtime and opened a model, but had given no work when it was stopped",
                 Origin::Symptom},
                {"no-model", "it loaded the NPU's runtime, but opened no model", Origin::Own}},
    .facts = {{"program", "the command's first word"},
              {"ending", "how it ended, in words"},
              {"library", "the delegates and backends that it loaded"},
              {"path", "the model", ValueType::Path}},
});

/// The delegates and backends of one accelerator that the command loaded.
Strings runtimeLoaded(const std::vector<DriverRow>& drivers, const std::string& accelerator,
                      const CommandRecord& command) {
  Strings loaded;
  for (const DriverRow& driver : drivers) {
    for (const std::string& path : command.loadedLibraries) {
      if (driver.accelerator == accelerator && anyGlobMatches(driver.libraries, baseName(path)))
        addOnce(loaded, baseName(path));
    }
  }
  return loaded;
}

std::string whyUnseen(const std::vector<DriverRow>& drivers, const std::string& accelerator,
                      const Observations& observed) {
  const CommandRecord& command = *observed.command;
  if (!command.traced) return "the command was not traced";
  if (observed.callsUnseen) return "a 32-bit program ran, whose calls are not seen";
  if (command.wait) return "no work was finished, and the command hung in the kernel";
  if (command.leftRunning > 0) return "processes of the command are still running";
  // A program that talks to the device itself has a runtime built in.
  const bool usedDevice = std::ranges::any_of(drivers, [&](const DriverRow& driver) {
    return driver.accelerator == accelerator && std::ranges::any_of(command.usedDevices, [&](const std::string& path) {
             return globMatches(driver.rule.device, path);
           });
  });
  if (usedDevice || !runtimeLoaded(drivers, accelerator, command).empty()) return "";
  return "the command loaded no runtime of this NPU, but another process may have used it on its behalf";
}

bool showsProgress(const Inspection& board) {
  return std::ranges::any_of(board.given.logHits,
                             [](const Hit& hit) { return hit.signature->kind == Signature::Kind::Progress; });
}

/// Why it matters that a command gave an accelerator no work. It is empty if that is no news.
std::string reasonForNoWork(const std::vector<DriverRow>& drivers, const std::vector<NpuUse>& uses, const NpuUse& use,
                            const CommandRecord& command, bool ranInferences) {
  if (command.failed()) return "";
  if (runtimeLoaded(drivers, use.accelerator, command).empty()) return "";
  // A program may load the delegates of several NPUs, and use only one.
  const bool mayHaveUsedAnother = std::ranges::any_of(uses, [&](const NpuUse& other) {
    return other.used != Used::No && !runtimeLoaded(drivers, other.accelerator, command).empty();
  });
  if (mayHaveUsedAnother) return "";
  if (!command.openedModel) return "no-model";
  // A program that was stopped may still have been compiling its graph, unless it has printed results.
  return command.stoppedBy == StoppedBy::Nothing || ranInferences ? "fell-back" : "none-until-stopped";
}

}  // namespace

NpuUse useFromCalls(const std::string& accelerator, const std::vector<CountedCalls>& counted,
                    const std::string& unseen) {
  if (counted.empty()) return {accelerator, Used::Unknown, {}, "no table says how this driver is given work"};
  CountedWork sure;
  std::string doubt = unseen;
  for (const auto& [driver, calls, covered] : counted) {
    if (!covered)
      return {accelerator, Used::Unknown, {}, "this driver's version is not known, or not in the table of its calls"};
    const uint64_t all = calls.submissions + calls.ofStarts;
    if (driver->ambiguous.empty()) {
      sure.submissions += calls.submissions;
      sure.ofStarts += calls.ofStarts;
    } else if (all > 0) {
      doubt = fmt::format("{} to the driver may be {}", npu_doctor::counted(all, "call"), driver->ambiguous);
    }
    if (doubt.empty() && !driver->elsewhere.empty()) doubt = "no submission was seen, but " + driver->elsewhere;
  }
  if (sure.submissions > 0)
    return {accelerator, Used::Yes, sure.submissions,
            npu_doctor::counted(sure.submissions, "submission") + " to the NPU's driver"};
  if (sure.ofStarts > 0) {
    return {accelerator, Used::Unknown, sure.ofStarts,
            npu_doctor::counted(sure.ofStarts, "call") +
                " to the NPU's driver, but never more at a time than starting a runtime makes"};
  }
  if (!doubt.empty()) return {accelerator, Used::Unknown, {}, doubt};
  return {accelerator, Used::No, 0, "no work was submitted to the NPU"};
}

NpuUse useFromWatching(const DriverRow& driver, const WatchedUse& seen) {
  const auto unknown = [&](const std::string& why) { return NpuUse{driver.accelerator, Used::Unknown, {}, why}; };
  if (!seen.held)
    return unknown(seen.sawAllProcesses
                       ? "the process was not seen to have the NPU's device open"
                       : "the NPU's device was not seen open; not every process can be read from here");
  if (!seen.interrupts && seen.sharesInterrupts)
    return unknown("the process has the device open, but the NPU shares its interrupt with another processor");
  if (!seen.interrupts) return unknown("the process has the device open, but no interrupt is known to be the NPU's");
  const std::string raised = "the NPU raised " + counted(*seen.interrupts, "interrupt");
  if (*seen.interrupts <= driver.rule.setUp)
    return unknown("the process has the device open, but it was quiet: " + raised);
  if (!seen.otherHolders.empty())
    return unknown(fmt::format("{}, but its device is also open in {}", raised, listInProse(seen.otherHolders, 3)));
  if (!seen.sawAllProcesses)
    return unknown(raised + ", but other processes cannot be read from here; use sudo, on the host");
  return {driver.accelerator, Used::Yes, {}, raised + ", and only this process has its device open"};
}

std::vector<NpuUse> usesOfNpu(const RuleSet& ruleSet, Inspection& board, const Observations& observed) {
  if (!observed.command) return observed.watched;
  const std::vector<DriverRow> drivers = driverRows(ruleSet, board);
  std::vector<NpuUse> uses;
  for (const ActiveAccelerator& active : board.accelerators.active) {
    std::vector<CountedCalls> counted;
    std::string unseen = whyUnseen(drivers, active.accelerator->id, observed);
    for (const DriverRow& driver : drivers) {
      if (driver.accelerator != active.accelerator->id) continue;
      const auto calls = observed.submissions.find(keyOfSubmissionRow(*driver.row));
      if (calls == observed.submissions.end()) {
        if (unseen.empty()) unseen = "the rules of the run did not count all the calls that these rules know";
        counted.push_back({&driver, {}, true});
        continue;
      }
      bool covered = false;
      static_cast<void>(board.checks.reads().capture(
          [&] { covered = driver.row->when.holds(FactScope(board.checks)).valueOr(false); }));
      counted.push_back({&driver, calls->second, covered});
    }
    uses.push_back(useFromCalls(active.accelerator->id, counted, unseen));
  }
  return uses;
}

std::vector<Result> useResults(const RuleSet& ruleSet, Inspection& board, const std::vector<NpuUse>& uses,
                               const CommandRecord* command) {
  std::vector<Result> results;
  if (uses.empty()) return results;
  const std::vector<DriverRow> drivers = driverRows(ruleSet, board);
  const bool npuWasMeant = !globMatches("cpu|gpu", board.checks.backend());
  for (const NpuUse& use : uses) {
    Result& result = results.emplace_back(Result{.key = use.accelerator, .measured = {.accelerator = use.accelerator}});
    Outcome& outcome = result.outcome;
    if (command != nullptr) {
      outcome.set("program", command->argv.front()).set("path", board.given.model).set("ending", command->ending());
      for (const FailedCall& call : command->failedCalls) outcome.saw("trace", call.inWords());
      outcome.set("library", runtimeLoaded(drivers, use.accelerator, *command));
    }
    const std::string detail = fmt::format("{}: {}", nameOf(use.used), use.evidence);
    if (use.used == Used::Yes) {
      outcome = outcome.pass(detail);
    } else if (use.used == Used::Unknown) {
      outcome = outcome.unknown({detail});
      result.measured.gap = {{"Whether the NPU is used"}, use.evidence, ""};
    } else {
      outcome = outcome.fail(
          command != nullptr && npuWasMeant ? reasonForNoWork(drivers, uses, use, *command, showsProgress(board)) : "",
          detail);
      result.measured.asConsequence = outcome.reason == "fell-back" ? "the program fell back to the CPU in silence"
                                                                    : "the program gave the NPU no work";
    }
  }
  return results;
}

}  // namespace npu_doctor
