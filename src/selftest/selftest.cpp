#include "npu_doctor/selftest/selftest.h"

#include <fmt/format.h>

#include "npu_doctor/base/pattern.h"
#include "npu_doctor/formats/archive.h"
#include "npu_doctor/selftest/artifacts.h"
#include "npu_doctor/selftest/examine.h"
#include "npu_doctor/selftest/recipes.h"
#include "npu_doctor/selftest/runner_process.h"
#include "npu_doctor/system/files/models.h"
#include "npu_doctor/trace/own_program.h"

namespace npu_doctor {
namespace {

std::string keyOfOption(const std::string& option) { return option.substr(0, option.find('=')); }

/// The recipe's options, unless the user gives others of the same name.
Strings optionsFor(const Recipe& recipe, const Strings& given) {
  Strings options = recipe.options;
  std::erase_if(options, [&](const std::string& own) {
    return !contains(own, '=') || std::ranges::count(given, keyOfOption(own), keyOfOption) > 0;
  });
  append(options, given);
  return options;
}

/// In bytes. A container's limit counts too.
std::optional<double> availableMemory(const System& system) {
  // Without these files the usual size of a group is used.
  const Target state = system.state().ignoringErrors();
  const auto free = Pattern(R"(MemAvailable: *(?P<kilobytes>\d+))").search(state.text("/proc/meminfo").valueOr());
  if (!free) return std::nullopt;
  const uint64_t bytes = parseNumber(free->captures.at("kilobytes")).value_or(0) * 1024;
  return std::min(bytes, parseNumber(state.line("/sys/fs/cgroup/memory.max").valueOr()).value_or(bytes));
}

/// Outputs can be held against those of another run only if these two are the same.
void addChecksums(const Target& root, const ModelUnderTest& model, const std::vector<TensorValue>& input,
                  OutputSummary& summary) {
  std::string ofFiles = hex(crc32Of(model.file->all()));
  for (const std::string& path : model.artifacts.empty() ? Strings() : root.glob({model.artifacts + "/*.bin"})) {
    if (const Read<FilePtr> file = root.open(path)) ofFiles += hex(crc32Of((*file)->all()));
  }
  std::string ofInputs;
  for (const TensorValue& value : input) ofInputs += hex(crc32Of(value.bytes));
  summary.modelChecksum = hex(crc32Of(ofFiles));
  summary.inputChecksum = hex(crc32Of(ofInputs));
}

class Selftest {
 public:
  Selftest(const RuleSet& ruleSet, Inspection& board, const SelftestRequest& request, Observations& observed)
      : ruleSet_(ruleSet), board_(board), request_(request), observed_(observed) {}

  [[nodiscard]] bool wasInterrupted() const { return wasInterrupted_; }

  Inference run(const Recipe& recipe, const std::optional<ModelUnderTest>& given) {
    Inference inference{.accelerator = recipe.stack.substr(0, recipe.stack.find(':')),
                        .stack = recipe.stack,
                        .model = given ? given->shown : "",
                        .detail = recipe.whyNot,
                        .insteadTry = recipe.command,
                        .budgetMs = request_.budgetMs};
    if (!inference.detail.empty()) return inference;
    inference.runtime = baseName(board_.system->root().resolve(recipe.library).valueOr(recipe.library));
    const std::optional<ModelUnderTest> model = given ? given : defaultModel(recipe);
    if (!model) {
      inference.detail =
          "it takes only compiled models, and none of the vendor's samples is installed; give one with --model";
      return inference;
    }
    inference.model = model->shown;
    if (model->artifacts.empty() && recipe.needsArtifacts) {
      inference.detail = "it takes only compiled models; give --model the folder with the artifacts";
      return inference;
    }
    std::vector<TensorValue> input;
    try {
      input = inputFor(model->graph, request_.inputs);
    } catch (const FormatError& error) {
      inference.detail = fmt::format("the model cannot be fed: {}", error.what());
      return inference;
    }
    examineOn(recipe, *model, input, inference);
    if (inference.outputs) addChecksums(board_.system->root().ignoringErrors(), *model, input, *inference.outputs);
    return inference;
  }

 private:
  [[nodiscard]] std::optional<ModelUnderTest> defaultModel(const Recipe& recipe) const {
    if (!recipe.compiledOnly) return builtInModel(recipe.format);
    const Target& root = board_.system->root();
    const Strings samples = root.glob(recipe.samples);
    return samples.empty() ? std::nullopt : std::optional(openModelUnderTest(ruleSet_, root, samples.front()));
  }

  void examineOn(const Recipe& recipe, const ModelUnderTest& model, const std::vector<TensorValue>& input,
                 Inference& inference) {
    std::optional<FinishedRunner> realGraph;
    const RunTrial runTrial = [&](const Trial& trial) {
      FinishedRunner finished = start(recipe, model, trial);
      RunnerRun run = std::move(finished.run);
      if (trial.on == Processor::Npu && !realGraph) realGraph = std::move(finished);
      return run;
    };
    const ExamineOptions options{request_.locate, availableMemory(*board_.system), request_.save, request_.announce};
    try {
      examine({model, input, runTrial, options, inference});
    } catch (const TrialsStopped& stop) {
      if (stop.byUser) throw InputError("interrupted", "the self-test was interrupted");
      inference.result = InferenceResult::NotRun;
      inference.detail = stop.why;
    }
    // What a runtime prints as it turns a provider down is no fault of the board.
    if (!realGraph || keptFailure_ || inference.result == InferenceResult::NotRun) return;
    observed_.log = std::move(realGraph->log);
    observed_.output = std::move(realGraph->output);
    observed_.events = std::move(realGraph->events);
    observed_.command = realGraph->record;
    keptFailure_ = inference.wentWrong();
  }

  /// Throws TrialsStopped.
  FinishedRunner start(const Recipe& recipe, const ModelUnderTest& model, const Trial& trial) {
    const bool onNpu = trial.on == Processor::Npu;
    if (onNpu && isStuck_) throw TrialsStopped{"a process is stuck in the NPU's driver, so the board needs a reboot"};
    RunnerJob job{.format = recipe.format,
                  .library = recipe.library,
                  .bytes = trial.piece.empty() ? model.file->all() : trial.piece,
                  .feeds = trial.feeds,
                  .timed = trial.timed,
                  .optimisation = trial.optimisation};
    RunnerSettings settings{onNpu ? recipe.stack : "the CPU",
                            std::min(request_.timeLimit, trial.timeLimit.value_or(request_.timeLimit))};
    if (trial.piece.empty()) job.path = model.path;
    if (onNpu) {
      job.artifacts = model.artifacts;
      if (!model.artifacts.empty())
        job.optimisation = optimisationOfArtifacts(board_.system->root(), model.artifacts, model.graph);
      job.npuArguments = recipe.arguments;
      job.options = optionsFor(recipe, request_.options);
    }
    if (!trial.piece.empty()) leaveGraphCachesAlone(job, settings);
    if (request_.showProgress)
      settings.whileWaiting = [&](double seconds) { request_.showProgress(settings.where, seconds); };
    FinishedRunner finished = startRunner(ruleSet_, board_, job, settings);
    isStuck_ = isStuck_ || finished.isStuck;
    wasInterrupted_ = wasInterrupted_ || finished.wasInterrupted;
    if (finished.wasInterrupted) throw TrialsStopped{"the search was interrupted", true};
    return finished;
  }

  /// A piece must neither be given the cached graph of the whole model, nor replace it.
  void leaveGraphCachesAlone(RunnerJob& job, RunnerSettings& settings) const {
    const Table& caches = ruleSet_.table("graph-caches");
    const Strings keys = caches.column("options");
    std::erase_if(job.options, [&](const std::string& option) { return anyGlobMatches(keys, keyOfOption(option)); });
    settings.unsetVariables = caches.column("variables");
  }

  const RuleSet& ruleSet_;
  Inspection& board_;
  const SelftestRequest& request_;
  Observations& observed_;
  bool keptFailure_ = false;
  bool isStuck_ = false;
  bool wasInterrupted_ = false;
};

}  // namespace

Observations runSelftest(const RuleSet& ruleSet, const Subject& subject, const SelftestRequest& request) {
  const Target& root = subject.parts.root;
  const Strings paths =
      request.model.empty() ? Strings{""} : modelsAt(root, request.model, ruleSet.table("places").column("models"));
  if (paths.empty()) throw InputError("unreadable-input", request.model + " holds no model");
  // A Ctrl-C between two trials waits for the next one, which ends the search in good order.
  const HeldInterrupts held;
  Observations observed;
  Inspection board(ruleSet, subject);
  Selftest selftest(ruleSet, board, request, observed);
  for (const std::string& path : paths) {
    const std::optional<ModelUnderTest> given =
        path.empty() ? std::nullopt : std::optional(openModelUnderTest(ruleSet, root, path));
    const std::string format = given ? given->graph.format : "";
    if (!request.delegate.empty() && given && format != "tflite")
      throw InputError("usage", "--delegate takes only a TFLite model");
    const std::vector<Recipe> recipes = request.delegate.empty()
                                            ? recipesFor(ruleSet, board, format)
                                            : std::vector{recipeForDelegate(ruleSet, board, request.delegate)};
    for (const Recipe& recipe : recipes) {
      observed.inferences.push_back(selftest.run(recipe, given));
      if (selftest.wasInterrupted()) return observed;
    }
  }
  return observed;
}

}  // namespace npu_doctor
