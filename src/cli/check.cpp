#include <spdlog/spdlog.h>

#include "npu_doctor/bundle/measurements.h"
#include "npu_doctor/checks/check_runner.h"
#include "npu_doctor/checks/inspection.h"
#include "npu_doctor/cli/check_options.h"
#include "npu_doctor/observe/npu_use.h"
#include "npu_doctor/render/text.h"
#include "npu_doctor/trace/watch.h"

namespace npu_doctor {

namespace {

struct MoreCheckOptions {
  bool containerOptions = false;
  double watch = 0;
};

std::vector<NpuUse> watchService(const RuleSet& ruleSet, const Subject& subject, const std::string& pid,
                                 double seconds) {
  Inspection board(ruleSet, subject);
  const std::vector<DriverRow> rows = driverRows(ruleSet, board);
  std::vector<DriverRow> drivers;
  std::vector<DriverSigns> signs;
  for (const ActiveAccelerator& active : board.accelerators.active) {
    drivers.push_back({.accelerator = active.accelerator->id});
    Strings devices;
    for (const DriverRow& row : rows) {
      if (row.accelerator != active.accelerator->id) continue;
      devices.push_back(row.rule.device);
      if (!row.interrupts.empty() || drivers.back().row == nullptr) drivers.back() = row;
    }
    signs.push_back(
        {devices.empty() ? "none" : join(devices, "|"), drivers.back().interrupts, drivers.back().sharedWith});
  }
  const std::vector<WatchedUse> seen = watchProcess(pid, signs, drivers.empty() ? 0 : seconds);
  std::vector<NpuUse> uses(drivers.size());
  std::ranges::transform(drivers, seen, uses.begin(), useFromWatching);
  return uses;
}

int check(CheckOptions& options, const MoreCheckOptions& more) {
  const bool containerOptions = more.containerOptions;
  if (more.watch > 0 && options.target.pid.empty())
    throw InputError("usage", "--watch needs --pid, the process to watch");
  options.output.prepare();
  const RuleSet& ruleSet = options.rules.load();
  Subject subject = options.openWithLog(ruleSet);
  restoreMeasurements(ruleSet, subject);
  if (more.watch > 0) subject.observed.watched = watchService(ruleSet, subject, options.target.pid, more.watch);
  const Report report = options.judge(ruleSet, subject);
  options.output.filesOnly = containerOptions && report.containerNeeds && options.output.format == "text";
  if (options.output.filesOnly) print(renderContainerNeeds(*report.containerNeeds));
  const int status = options.output.deliver(ruleSet, report);
  if (options.output.filesOnly && status != 0)
    spdlog::warn("this system does not pass; run check without --container-options");
  return status;
}

}  // namespace

void addCheckCommand(Command program) {
  const auto options = std::make_shared<CheckOptions>();
  const auto more = std::make_shared<MoreCheckOptions>();
  Command command =
      program.subcommand("check", "Find faults on this board, or in a directory, archive, image or bundle");
  options->addTo(command);
  // A bundle may hold a self-test, so it is not yet known which command's report this will be.
  options->output.addBaselineTo(command, std::nullopt);
  command.flag("--container-options", more->containerOptions,
               "Print only what a container must be given for this stack");
  command.duration("--watch", "SECONDS", more->watch,
                   "With --pid, watch the process for this long to see whether it uses the NPU");
  command.onRun([options, more, command] {
    options->asked.question.typed = {command.typedOptions()};
    return check(*options, *more);
  });
}

}  // namespace npu_doctor
