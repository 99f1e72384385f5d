#include "npu_doctor/bundle/capture.h"

#include <fmt/format.h>

#include <algorithm>

#include "npu_doctor/bundle/file_filter.h"
#include "npu_doctor/bundle/measurements.h"
#include "npu_doctor/bundle/secret_names.h"
#include "npu_doctor/checks/kernel_drivers.h"
#include "npu_doctor/checks/log_excerpt.h"
#include "npu_doctor/diagnose/diagnose.h"
#include "npu_doctor/rules/references.h"
#include "npu_doctor/survey/survey.h"

namespace npu_doctor {

namespace {

SourceText keptOfLog(const RuleSet& ruleSet, const std::vector<KernelDriver>& drivers, SourceText log,
                     const Scrubber& scrubber, const NeededSettings& settings) {
  if (!hasText(log.text, kLinesLeftOut)) {
    LogExcerpt excerpt(ruleSet, log.source, drivers);
    excerpt.feed(log.text);
    log = excerpt.finish().first;
  }
  if (scrubber.isActive()) log.text = scrubber.scrubbedLog(settings.withCommandLinesCut(log.text));
  return log;
}

Account keptOfAccount(Account account, const Strings& variables, const Scrubber& scrubber) {
  if (!scrubber.isActive()) return account;
  if (account.knownVariables.empty()) account.knownVariables = variables;
  std::erase_if(account.environment, [&](const auto& variable) { return !anyGlobMatches(variables, variable.first); });
  for (auto& [name, value] : account.environment) value = scrubber.scrubbedValue(name, value);
  return account;
}

/// Those that decide the diagnosis itself, and those that any rule names.
Strings variablesToKeep(const RuleSet& ruleSet, Strings variables) {
  append(variables, {"PATH", "HOME", "PWD", "container", "KUBERNETES_SERVICE_HOST"});
  for (const std::string& name : variablesNamedIn(ruleSet)) addOnce(variables, name);
  return variables;
}

SystemParts recordedInto(Bundle& bundle, SystemParts parts) {
  const auto record = [&](const std::string& name, const Target& tree) {
    return Target(recording(tree.fileSystem(), bundle.trees[name] = std::make_shared<TreeRecord>()));
  };
  const bool oneTree = parts.state.fileSystem() == parts.root.fileSystem();
  parts.root = record("root", parts.root);
  parts.state = oneTree ? parts.root : record("state", parts.state);
  if (parts.host) parts.host = record("host", *parts.host);
  if (!parts.udev) return parts;
  parts.udev = [&bundle, ask = parts.udev](uint32_t major, uint32_t minor) {
    std::optional<UdevState> state = ask(major, minor);
    if (state) bundle.udev[fmt::format("{}:{}", major, minor)] = *state;
    return state;
  };
  return parts;
}

/// Reads what a later rule may ask for: every runtime's checks, and the files that the survey table names.
void readWidely(const RuleSet& ruleSet, const Subject& subject) {
  Inspection detected(ruleSet, subject);
  for (ActiveAccelerator& active : detected.accelerators.active) {
    for (const Runtime& runtime : active.accelerator->runtimes) addOnce(active.runtimes, runtime.id);
  }
  for (const Check& check : ruleSet.items().checks) {
    if (detected.accelerators.applies(check)) detected.checks.resultsOf(check);
  }
  const System& system = *detected.system;
  for (const Target& tree : {system.root(), system.state(), *system.kernel().files().valueOr(&system.root())}) {
    for (const std::string& path : tree.glob(surveyed(ruleSet, "texts"))) static_cast<void>(tree.text(path));
    static_cast<void>(tree.glob(surveyed(ruleSet, "paths")));
  }
  for (const std::string& folder : system.process().searchPath(std::nullopt))
    static_cast<void>(system.root().glob({folder + "/*.so*"}));
}

/// The outcomes of all the probes. With them, a diagnosis reads only the few files that it needs besides.
std::shared_ptr<KeptOutcomes::ById> allOutcomes(Subject subject, const Judge& judge) {
  subject.parts.invoker.reset();
  subject.kept.collectsAll = true;
  subject.kept.ofBundle = std::make_shared<KeptOutcomes::ById>(*subject.kept.ofBundle);
  judge(subject);
  return subject.kept.ofBundle;
}

/// Of a long log, the lines that were recognised.
void keepRecognisedLines(const RuleSet& ruleSet, const std::vector<KernelDriver>& drivers, SourceText& log) {
  SignatureScanner scanner(ruleSet, log.source, drivers);
  scanner.feed(log.text);
  const ScannedLog scanned = scanner.finish();
  std::map<uint64_t, Strings> kept;
  for (const LogLine& line : linesBehind(scanned)) addOnce(kept[line.number], line.text);
  log.text.clear();
  uint64_t next = 1;
  for (const auto& [number, messages] : kept) {
    if (number > next) log.text += fmt::format("{}{}\n", kLinesLeftOut, number - next);
    log.text += join(messages, "\r") + "\n";
    next = number + 1;
  }
}

/// What goes is unknown on replay.
void dropWhatIsLarge(const RuleSet& ruleSet, const std::vector<KernelDriver>& drivers, Bundle& bundle) {
  constexpr size_t kLargestFile = 1500;
  constexpr size_t kLargestGraph = 100;
  constexpr size_t kMostNames = 24;
  for (std::optional<SourceText>* log : {&bundle.kernelLog, &bundle.log}) {
    if (*log && (*log)->text.size() > 2 * kLargestFile) keepRecognisedLines(ruleSet, drivers, **log);
  }
  bundle.packageManifest.reset();
  bundle.givenDtb.reset();
  for (const auto& [name, tree] : bundle.trees) {
    std::erase_if(tree->files, [](const auto& file) {
      const Digest* digest = file.second->digest();
      const bool isSmallModel = digest != nullptr && digest->graph && digest->graph->operators.size() < kLargestGraph;
      return digest != nullptr ? !isSmallModel
                               : file.second->all().size() > kLargestFile || hasText(file.first, "/devicetree/base/");
    });
    std::set<std::string> needed;
    for (const auto& [path, entry] : tree->entries) {
      const bool counts =
          tree->files.contains(path) || entry.info.kind == FileKind::CharDevice || split(path, "/").size() <= 2;
      for (std::string above = path; counts && above != "/" && !above.empty(); above = dirName(above))
        needed.insert(above);
    }
    std::erase_if(tree->entries,
                  [&](const auto& entry) { return entry.first != "/" && !needed.contains(entry.first); });
    std::erase_if(tree->absent, [](const std::string& path) { return split(path, "/").size() > 2; });
    for (auto& [path, entry] : tree->entries) {
      if (!entry.names) continue;
      // Whether /proc and /sys hold anything tells a running system from an image.
      if (entry.names->size() > kMostNames && split(path, "/").size() > 1) entry.names.reset();
      entry.pruned = entry.pruned || (entry.names && entry.names->size() > kMostNames);
      if (entry.names && entry.names->size() > kMostNames) entry.names->resize(kMostNames);
    }
  }
}

/// The DTBs that could boot, and the same board's others, which a fix may name.
Strings dtbsOfBoard(const System& system) {
  const Read<const NextBoot*> boot = system.nextBoot();
  if (!boot) return {};
  const Target& files = (*boot)->files();
  Strings paths = {files.resolve((*boot)->selection().dtb).valueOr()};
  for (const PredictedTree& tree : (*boot)->trees()) {
    paths.push_back(files.resolve(tree.dtb).valueOr());
    for (const std::string& other : (*boot)->dtbsThatSatisfy(tree, [](const DeviceTree&) { return true; }))
      paths.push_back(files.resolve(other).valueOr());
  }
  return paths;
}

}  // namespace

Recording::Recording(const Subject& original) : subject(original), unrecorded(original.parts) {
  if (!subject.kept.ofBundle) subject.kept.ofBundle = std::make_shared<KeptOutcomes::ById>();
  subject.parts = recordedInto(*bundle, original.parts);
}

Bundle capture(const RuleSet& ruleSet, const Subject& subject, const CaptureChoices& choices, const Judge& judge) {
  Recording recording(subject);
  if (choices.outcomesOnly) {
    Subject unrecorded = recording.subject;
    unrecorded.parts = subject.parts;
    recording.subject.kept.ofBundle = allOutcomes(unrecorded, judge);
    recording.subject.parts.invoker.reset();
  }
  const Report report = judge(recording.subject);
  return finishRecording(ruleSet, std::move(recording), report, choices);
}

Bundle finishRecording(const RuleSet& ruleSet, Recording recording, const Report& report,
                       const CaptureChoices& choices) {
  Subject& recorded = recording.subject;
  const Question& question = recorded.question;
  SystemParts& parts = recorded.parts;
  Bundle& bundle = *recording.bundle;
  bundle.toolVersion = kToolVersion;
  bundle.rulesVersion = versionOfRules(ruleSet.files());
  bundle.time = report.time;
  bundle.label = report.label;
  bundle.privateDataKept = choices.keepPrivate;
  parts.active = false;

  Inspection detected(ruleSet, recorded);
  const NpuParts npu = npuPartsOf(ruleSet, {&detected});
  if (!choices.outcomesOnly) survey(detected, npu);
  const Read<const NextBoot*> boot = detected.system->nextBoot();
  const NeededSettings settings{npu.arguments, npu.modules, npu.bootVariables,
                                boot ? (*boot)->selection().included : Strings()};
  if (!choices.compact) readWidely(ruleSet, recorded);

  SecretFilter secrets = filterKnowingSecretsOf(recorded);
  secrets.learnFromEnvironment(choices.startEnvironment);
  const Scrubber scrubber = choices.keepPrivate ? Scrubber() : Scrubber(recording.unrecorded, secrets);
  const Strings variables = variablesToKeep(ruleSet, surveyed(ruleSet, "variables"));
  bundle.account = keptOfAccount(parts.account, variables, scrubber);
  if (parts.invoker) bundle.invoker = keptOfAccount(*parts.invoker, variables, scrubber);
  bundle.container = parts.container;
  bundle.app = parts.app;
  bundle.tracedLibraries = parts.tracedLibraries;
  bundle.packageManifest = parts.manifest;
  if (parts.dtb)
    bundle.givenDtb = {parts.dtb->path,
                       withoutProperties(parts.dtb->content->all(), choices.keepPrivate ? "" : kIdentifyingNames)};
  const std::vector<KernelDriver> drivers = kernelDriversOf(ruleSet, detected);
  const Read<SourceText>& kernelLog = detected.system->kernel().log();
  if (kernelLog) bundle.kernelLog = keptOfLog(ruleSet, drivers, *kernelLog, scrubber, settings);
  if (kernelLog.isUnknown()) bundle.kernelLogRefusal = kernelLog.unknown();
  // The host name, which is left out, may have been what told the SoC.
  bundle.soc = report.soc;
  bundle.model = question.model;
  bundle.backend = question.backend;
  bundle.required = question.required;
  if (recorded.log) bundle.log = keptOfLog(ruleSet, drivers, *recorded.log, scrubber, settings);
  bundle.measurements = measurementsToKeep(recorded, scrubber);
  if (bundle.measurements && recorded.observed.kernelLogOfRun)
    bundle.measurements->observed.kernelLogOfRun =
        keptOfLog(ruleSet, drivers, *recorded.observed.kernelLogOfRun, scrubber, settings);
  bundle.trials = *recorded.kept.ofBundle;
  for (auto& [check, outcome] : bundle.trials) {
    for (Evidence& evidence : outcome.evidence) evidence.text = scrubber.scrubbed(evidence.text);
    outcome.detail = scrubber.scrubbed(outcome.detail);
    for (auto [name, values] : Facts(outcome.facts)) {
      for (Value& value : values) value.text = scrubber.scrubbed(value.text);
      outcome.facts.set(name, values);
    }
  }

  const FileFilter filter{scrubber,
                          settings,
                          {parts.account, parts.invoker.value_or(parts.account)},
                          parts.app,
                          question.model,
                          dtbsOfBoard(*detected.system),
                          choices.compact ? Strings() : surveyed(ruleSet, "libraries")};
  std::vector<std::shared_ptr<TreeRecord>> trees;
  for (const auto& [name, tree] : bundle.trees) {
    tree->files.erase("/var/log/dmesg");
    trees.push_back(tree);
  }
  filter.applyTo(trees);
  scrubPaths(scrubber, bundle);
  if (choices.outcomesOnly) dropWhatIsLarge(ruleSet, drivers, bundle);
  return bundle;
}

}  // namespace npu_doctor
