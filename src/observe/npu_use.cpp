#include "npu_doctor/observe/npu_use.h"

#include <fmt/format.h>

#include "npu_doctor/checks/fact_scope.h"

namespace npu_doctor {
namespace {

const Registration kUseProbe({
    .name = "npu-use",
    .summary = "Whether the command of `run`, or a watched process, gave one accelerator work.",
    .reasons = {{"fell-back", "it loaded the NPU's runtime, opened a model and ended well, but gave no work",
                 Origin::Symptom},
                {"no-model", "it loaded the NPU's runtime, but opened no model", Origin::Own}},
    .facts = {{"program", "the command's first word"},
              {"library", "the delegates and backends that it loaded"},
              {"path", "the model", ValueType::Path}},
});

std::string whyUnseen(const Observations& observed) {
  if (!observed.command->traced) return "the command was not traced";
  if (observed.callsUnseen) return "a 32-bit program ran, whose calls are not seen";
  return observed.command->leftRunning > 0 ? "processes of the command are still running" : "";
}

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

/// Why it matters that a command gave an accelerator no work. It is empty if that is no news.
std::string reasonForNoWork(const std::vector<DriverRow>& drivers, const std::vector<NpuUse>& uses, const NpuUse& use,
                            const CommandRecord& command) {
  if (command.exitStatus != 0 || command.stoppedBy != StoppedBy::Nothing) return "";
  if (runtimeLoaded(drivers, use.accelerator, command).empty()) return "";
  // A program may load the delegates of several NPUs, and use only one.
  const bool mayHaveUsedAnother = std::ranges::any_of(uses, [&](const NpuUse& other) {
    return other.used != Used::No && !runtimeLoaded(drivers, other.accelerator, command).empty();
  });
  if (mayHaveUsedAnother) return "";
  return command.openedModel ? "fell-back" : "no-model";
}

}  // namespace

NpuUse useFromCalls(const std::string& accelerator, const std::vector<CountedCalls>& counted,
                    const std::string& unseen) {
  if (counted.empty()) return {accelerator, Used::Unknown, {}, "no table says how this driver is given work"};
  uint64_t sure = 0;
  uint64_t setUp = 0;
  std::string doubt = unseen;
  for (const auto& [driver, calls, covered] : counted) {
    if (!covered)
      return {accelerator, Used::Unknown, {}, "this driver's version is not known, or not in the table of its calls"};
    sure += driver->ambiguous.empty() ? calls : 0;
    setUp = std::max(setUp, driver->setUp);
    if (calls > 0 && !driver->ambiguous.empty())
      doubt = fmt::format("{} to the driver may be {}", npu_doctor::counted(calls, "call"), driver->ambiguous);
    if (doubt.empty() && !driver->elsewhere.empty()) doubt = "no submission was seen, but " + driver->elsewhere;
  }
  const std::string made = npu_doctor::counted(sure, "submission") + " to the NPU's driver";
  if (sure > setUp) return {accelerator, Used::Yes, sure, made};
  if (sure > 0) return {accelerator, Used::Unknown, sure, made + ", as few as setting up makes"};
  return doubt.empty() ? NpuUse{accelerator, Used::No, 0, "no work was submitted to the NPU"}
                       : NpuUse{accelerator, Used::Unknown, {}, doubt};
}

NpuUse useFromWatching(const DriverRow& driver, const WatchedUse& seen) {
  const auto unknown = [&](const std::string& why) { return NpuUse{driver.accelerator, Used::Unknown, {}, why}; };
  if (!seen.held)
    return unknown(seen.sawAllProcesses
                       ? "the process was not seen to have the NPU's device open"
                       : "the NPU's device was not seen open; not every process can be read from here");
  if (!seen.interrupts) return unknown("the process has the device open, but no interrupt is known to be the NPU's");
  const std::string raised = "the NPU raised " + counted(*seen.interrupts, "interrupt");
  if (*seen.interrupts <= driver.setUp) return unknown("the process has the device open, but it was quiet: " + raised);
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
    for (const DriverRow& driver : drivers) {
      const auto calls = observed.submissions.find(driver.row);
      if (driver.accelerator != active.accelerator->id || calls == observed.submissions.end()) continue;
      bool covered = false;
      static_cast<void>(board.checks.reads().capture(
          [&] { covered = driver.row->when.holds(FactScope(board.checks)).valueOr(false); }));
      counted.push_back({&driver, calls->second, covered});
    }
    uses.push_back(useFromCalls(active.accelerator->id, counted, whyUnseen(observed)));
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
      outcome.set("program", command->argv.front()).set("path", board.given.model);
      outcome.set("library", runtimeLoaded(drivers, use.accelerator, *command));
    }
    const std::string detail = fmt::format("{}: {}", nameOf(use.used), use.evidence);
    if (use.used == Used::Yes) {
      outcome = outcome.pass(detail);
    } else if (use.used == Used::Unknown) {
      outcome = outcome.unknown({detail});
      result.measured.gap = {{"Whether the NPU is used"}, use.evidence, ""};
    } else {
      outcome =
          outcome.fail(command != nullptr && npuWasMeant ? reasonForNoWork(drivers, uses, use, *command) : "", detail);
      result.measured.asConsequence = "the program fell back to the CPU in silence, and exited with status 0";
    }
  }
  return results;
}

}  // namespace npu_doctor
