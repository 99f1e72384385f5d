#include "npu_doctor/selftest/selftest.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <spdlog/spdlog.h>
#include <sys/mman.h>

#include <cstring>

#include "npu_doctor/base/descriptor.h"
#include "npu_doctor/checks/inspection.h"
#include "npu_doctor/checks/log_hits.h"
#include "npu_doctor/checks/trace_hits.h"
#include "npu_doctor/formats/sample_model.h"
#include "npu_doctor/inference/judge_run.h"
#include "npu_doctor/inference/tensors.h"
#include "npu_doctor/observe/driver_rows.h"
#include "npu_doctor/observe/model_placement.h"
#include "npu_doctor/selftest/recipes.h"
#include "npu_doctor/target/directory.h"
#include "npu_doctor/trace/own_program.h"
#include "npu_doctor/trace/run_result.h"

namespace npu_doctor {
namespace {

struct ModelToRun {
  std::string shown;
  std::string path = {};       ///< Empty for the generated one.
  std::string artifacts = {};  ///< The folder that a compiler made for it.
  std::string bytes = {};
  ModelGraph graph = {};
};

/// Throws InputError.
ModelToRun openModel(const Target& root, const std::string& path) try {
  ModelToRun model{path, path};
  const Read<Model> read = readModel(root, path);
  if (!read || !read->defect.empty())
    throw FormatError(read ? read->defect : read.isUnknown() ? read.unknown().why : "it is not a regular file");
  if (read->tidl) {
    const Strings sources = sourceModelsIn(root, path);
    if (sources.empty()) throw FormatError("the folder lacks the source model, which the runtime needs too");
    model = openModel(root, sources.front());
    model.shown = path;
    model.artifacts = read->tidl->folder;
  } else {
    model.graph = readGraphOf(root, path, *read).valueOr({{.format = read->summary.format}}).graph;
  }
  return model;
} catch (const FormatError& error) {
  throw InputError("unreadable-input", fmt::format("{}: {}", path, error.what()));
}

ModelToRun generatedModel(const std::string& format) {
  ModelToRun model{.shown = kBuiltInModel, .bytes = format == "tflite" ? sampleTflite() : sampleOnnx()};
  model.graph = format == "tflite" ? readTfliteGraph(model.bytes) : readOnnxGraph(model.bytes);
  return model;
}

class Selftest {
 public:
  Selftest(const RuleSet& ruleSet, Inspection& board, const SelftestRequest& request, Observations& observed)
      : ruleSet_(ruleSet), board_(board), request_(request), observed_(observed) {}

  Inference run(const Recipe& recipe, const std::optional<ModelToRun>& given) {
    const Target& root = board_.system->root();
    Inference inference{recipe.stack.substr(0, recipe.stack.find(':')),
                        recipe.stack,
                        given ? given->shown : "",
                        InferenceResult::NotRun,
                        recipe.whyNot,
                        recipe.command};
    const Strings samples = root.glob(recipe.samples);
    if (inference.detail.empty() && recipe.compiledOnly && !given && samples.empty())
      inference.detail =
          "it takes only compiled models, and none of the vendor's samples is installed; give one with --model";
    if (!inference.detail.empty()) return inference;
    const ModelToRun model = given                 ? *given
                             : recipe.compiledOnly ? openModel(root, samples.front())
                                                   : generatedModel(recipe.format);
    inference.model = model.shown;
    if (model.artifacts.empty() && anyStartsWith(recipe.arguments, "artifacts_offset=")) {
      inference.detail = "it takes only compiled models; give --model the folder with the artifacts";
      return inference;
    }
    std::vector<TensorValue> inputs;
    try {
      inputs = inputsFor(model.graph);
    } catch (const FormatError& error) {
      inference.detail = fmt::format("the model cannot be fed: {}", error.what());
      return inference;
    }
    const bool compiled = !model.artifacts.empty() || isCompiled(ruleSet_.items(), model.graph);
    RunnerJob job{recipe.format, recipe.library, model.path, model.bytes, model.artifacts};
    job.timed = true;
    job.feeds.emplace_back();
    for (const TensorValue& input : inputs) job.feeds.front().push_back(&input);
    const std::optional<Finished> cpu = compiled ? std::nullopt : std::optional(start(job, "the CPU"));
    job.npuArguments = recipe.arguments;
    job.options = optionsFor(recipe);
    Finished npu = start(job, recipe.stack);
    judgeInference(model.graph, npu.run, cpu ? &cpu->run : nullptr, inference);
    if (!keptFailure_) {
      observed_.log = std::move(npu.log);
      observed_.command = npu.record;
      keptFailure_ = inference.result != InferenceResult::Ok;
    }
    return inference;
  }

 private:
  struct Finished {
    RunnerRun run;
    ScannedLog log;
    CommandRecord record;
  };

  static bool anyStartsWith(const Strings& words, std::string_view start) {
    return std::ranges::any_of(words, [&](const std::string& word) { return word.starts_with(start); });
  }

  [[nodiscard]] Strings optionsFor(const Recipe& recipe) const {
    Strings options = recipe.options;
    std::erase_if(options, [&](const std::string& own) {
      return !contains(own, '=') || anyStartsWith(request_.options, own.substr(0, own.find('=') + 1));
    });
    append(options, request_.options);
    return options;
  }

  [[nodiscard]] std::vector<TensorValue> inputsFor(const ModelGraph& graph) const {
    if (contains(graph.inputs, kNoTensor)) throw FormatError("it has an input that is no tensor");
    if (request_.inputs.size() > graph.inputs.size())
      throw InputError("usage", fmt::format("--input is given {} times, but the model has {}", request_.inputs.size(),
                                            counted(graph.inputs.size(), "input")));
    std::vector<TensorValue> inputs;
    for (size_t at = 0; at < graph.inputs.size(); ++at) {
      const GraphTensor& tensor = graph.tensors[graph.inputs[at]];
      inputs.push_back({tensor.type, shapeToRun(tensor),
                        at < request_.inputs.size() ? givenInput(request_.inputs[at], tensor) : seededInput(tensor)});
    }
    return inputs;
  }

  static std::string givenInput(const std::string& path, const GraphTensor& tensor) try {
    return inputFromFile(openHostFile(path)->all(), tensor);
  } catch (const FormatError& error) {
    throw InputError("unreadable-input", fmt::format("--input {}: {}", path, error.what()));
  }

  Finished start(const RunnerJob& job, const std::string& where) {
    const System& system = *board_.system;
    RunnerFiles files(job, system.account().uid);
    // The board's loader knows its own C library, wherever that lies and whichever it is.
    const std::string loader = system.root().exists(system.loader().interpreter) ? system.loader().interpreter : "";
    Launch launch{.argv = files.commandLine(),
                  .environment = system.account().environment,
                  .watched = filesToWatch(ruleSet_),
                  .timeLimit = request_.timeLimit};
    for (const DriverRow& driver : driverRows(ruleSet_, board_)) launch.watched.submissions.push_back(driver.rule);
    OwnProgramOptions options{system.account()};
    if (!loader.empty()) launch.argv.insert(launch.argv.begin(), loader);
    launch.program = launch.argv.front();
    if (request_.showProgress) options.whileWaiting = [&](double seconds) { request_.showProgress(where, seconds); };
    SignatureScanner scanner(ruleSet_, "output");
    const Execution execution = runOwnProgram(launch, options, [&](std::string_view output) {
      scanner.feed(output);
      for (const std::string& line : lines(output)) spdlog::debug("{}: {}", where, printable(line));
    });
    if (execution.stoppedBy == StoppedBy::Interrupt) throw InputError("interrupted", "the self-test was interrupted");

    CommandRecord record =
        resultOfRun(execution, {launch.program, launch.argv, "/"}, system.root(), launch.watched).record;
    record.argv = {"the self-test"};
    const bool timedOut = execution.stoppedBy == StoppedBy::Timeout;
    Finished finished{{files.takeResults(), timedOut, record.signal, record.signalLibrary}, scanner.finish(), record};
    // What it could not open matters also where the runtime then went on without the NPU.
    if (finished.run.results.counts.partitions == 0U || timedOut)
      record = {.exitStatus = 1,
                .failedDevices = record.failedDevices,
                .loadedLibraries = record.loadedLibraries,
                .failedCalls = record.failedCalls};
    addTraceHits(ruleSet_, record, {}, finished.log);
    return finished;
  }

  const RuleSet& ruleSet_;
  Inspection& board_;
  const SelftestRequest& request_;
  Observations& observed_;
  bool keptFailure_ = false;
};

}  // namespace

Observations runSelftest(const RuleSet& ruleSet, const Subject& subject, const SelftestRequest& request) {
  const Target& root = subject.parts.root;
  const Strings paths =
      request.model.empty() ? Strings{""} : modelsAt(root, request.model, ruleSet.table("places").column("models"));
  if (paths.empty()) throw InputError("unreadable-input", request.model + " holds no model");
  Observations observed;
  Inspection board(ruleSet, subject);
  Selftest selftest(ruleSet, board, request, observed);
  for (const std::string& path : paths) {
    const std::optional<ModelToRun> given = path.empty() ? std::nullopt : std::optional(openModel(root, path));
    const std::string format = given ? given->graph.format : "";
    if (!request.delegate.empty() && given && format != "tflite")
      throw InputError("usage", "--delegate takes only a TFLite model");
    const std::vector<Recipe> recipes = request.delegate.empty()
                                            ? recipesFor(ruleSet, board, format)
                                            : std::vector{recipeForDelegate(ruleSet, board, request.delegate)};
    for (const Recipe& recipe : recipes) observed.inferences.push_back(selftest.run(recipe, given));
  }
  return observed;
}

}  // namespace npu_doctor
