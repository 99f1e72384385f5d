#include "npu_doctor/selftest/selftest.h"

#include <fmt/format.h>
#include <unistd.h>

#include "npu_doctor/checks/accelerators.h"
#include "npu_doctor/cli/bundle_options.h"
#include "npu_doctor/cli/command.h"
#include "npu_doctor/cli/output.h"
#include "npu_doctor/cli/rule_options.h"
#include "npu_doctor/cli/saved_faults.h"
#include "npu_doctor/cli/target_options.h"
#include "npu_doctor/diagnose/diagnose.h"

namespace npu_doctor {
namespace {

struct SelftestOptions {
  SelftestRequest request;
  std::string stack;
  std::string saveFolder;
  double budgetMs = 0;
  TargetOptions target;
  RuleOptions rules;
  OutputOptions output;
  BundleOptions bundle;
};

void showProgressOnStderr(SelftestRequest& request) {
  constexpr double kFirstAfterSeconds = 3;
  constexpr double kThenEverySeconds = 15;
  request.showProgress = [limit = request.timeLimit, last = 0.0, next = kFirstAfterSeconds](const std::string& where,
                                                                                            double seconds) mutable {
    const bool isNewTrial = seconds < std::exchange(last, seconds);
    if (isNewTrial) next = kFirstAfterSeconds;
    if (seconds < next) return;
    fmt::print(stderr, "npu-doctor: running on {}, {:.0f} s of at most {:.0f}; a first run may take minutes\n",
               printable(where), seconds, limit);
    next = seconds + kThenEverySeconds;
  };
  request.announce = [](const std::string& step) { fmt::print(stderr, "npu-doctor: {}\n", printable(step)); };
}

int selftest(SelftestOptions& options, const TypedQuestion& typed) {
  SelftestRequest& request = options.request;
  for (const std::string& option : request.options) {
    if (option.find('=') == std::string::npos || option.starts_with('='))
      throw InputError("usage", fmt::format("--option {} must be KEY=VALUE", option));
  }
  if (!options.stack.empty() && !request.delegate.empty())
    throw InputError("usage", "give --stack or --delegate, not both");
  options.output.prepare();
  options.bundle.prepare(options.output);
  options.bundle.choices.keepPrivate = typed.has("--keep-private");
  const RuleSet& ruleSet = options.rules.load();
  SystemParts parts = options.target.open().parts;
  parts.invoker.reset();
  if (parts.account.uid != geteuid() && geteuid() != 0)
    throw InputError("usage", "only root can run it as " + parts.account.name);
  Question question{.model = request.model = pathInTarget(parts, "--model", request.model),
                    .inquiry = Inquiry::Selftest,
                    .typed = typed};
  if (contains(request.delegate, '/')) request.delegate = pathInTarget(parts, "--delegate", request.delegate);
  if (!options.stack.empty())
    requireKnownStack(ruleSet.items(), question.required.emplace_back(lower(options.stack)), "--stack");

  if (typed.has("--max-ms")) request.budgetMs = options.budgetMs;
  std::optional<SavedFaults> saved;
  if (!options.saveFolder.empty()) {
    saved.emplace(options.saveFolder);
    request.locate = true;
    request.save = [&](const Reproducer& reproducer) { return saved->save(reproducer); };
  }
  showProgressOnStderr(request);
  const Observations observed = runSelftest(ruleSet, {parts, question}, request);
  // Another delegate than the stack's own has no operator table.
  if (!request.delegate.empty()) question.model.clear();
  const Judge judge = [&](const Subject& judged) {
    Report report = diagnose(ruleSet, judged);
    if (saved) saved->addPages(report, question);
    return report;
  };
  const Subject subject{.parts = parts, .question = question, .observed = observed, .log = observed.output};
  return options.bundle.diagnoseAndDeliver(ruleSet, subject, judge, options.output);
}

}  // namespace

void addSelftestCommand(Command program) {
  const auto options = std::make_shared<SelftestOptions>();
  Command command = program.subcommand("selftest", "Run a real inference on the NPU and on the CPU, and compare them");
  command.option("--model", "FILE", options->request.model,
                 "Run this model, or each model in this folder, instead of the built-in one");
  command.repeated("--input", "FILE", options->request.inputs,
                   "Raw or .npy data for an input of the model. Give it once for each input");
  command.flag("--locate", options->request.locate, "Search for the fewest operators that show a fault");
  command.option("--save", "DIR", options->saveFolder,
                 "Search as --locate does, and write a small model that shows each fault");
  command.duration("--max-ms", "MS", options->budgetMs, "Fail if an inference takes longer");
  command.option("--stack", "STACK[:RUNTIME]", options->stack, "Test only this stack");
  command.option("--delegate", "LIB", options->request.delegate, "Test this TFLite external delegate");
  command.repeated("--option", "K=V", options->request.options,
                   "Pass this option to the delegate or the execution provider");
  command.duration("--timeout", "SECONDS", options->request.timeLimit,
                   "The time limit for each run. The default is 600");
  command.option("--user", "NAME", options->target.user, "Run as this account");
  command.repeated("--env", "K=V", options->target.variables, "Run with this variable set");
  options->bundle.addTo(command);
  options->output.addTo(command);
  options->output.addBaselineTo(command, Inquiry::Selftest);
  options->rules.addTo(command);
  command.onRun([options, command] { return selftest(*options, {command.typedOptions()}); });
}

}  // namespace npu_doctor
