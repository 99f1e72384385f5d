#include <fmt/format.h>

#include <filesystem>

#include "npu_doctor/base/error.h"
#include "npu_doctor/cli/command.h"
#include "npu_doctor/cli/output.h"
#include "npu_doctor/cli/rule_options.h"
#include "npu_doctor/cli/split_files.h"
#include "npu_doctor/cli/target_options.h"
#include "npu_doctor/diagnose/diagnose.h"
#include "npu_doctor/system/files/models.h"
#include "npu_doctor/target/directory.h"

namespace npu_doctor {
namespace {

namespace fs = std::filesystem;

struct ModelOptions {
  Strings files;
  std::string splitInto;
  Question question;
  TargetOptions target;
  RuleOptions rules;
  OutputOptions output;
};

/// Its folder is without links, but the file keeps its own name, which tells its format.
std::string absoluteHostPath(const fs::path& path) {
  if (fs::is_directory(path)) return fs::canonical(path);
  return fs::canonical(fs::absolute(path).parent_path()) / path.filename();
}

std::vector<NamedModel> modelsNamed(const RuleSet& ruleSet, const Strings& paths) {
  if (paths.empty())
    throw InputError("usage", "name a model's file or a folder of them, or give --root for all the models in an image");
  const Target machine(openDirectory("/"));
  std::vector<NamedModel> models;
  for (const std::string& path : paths) {
    if (!fs::is_directory(path)) openHostFile(path);
    const std::string absolute = absoluteHostPath(path);
    const Strings found = modelsAt(machine, absolute, ruleSet.table("places").column("models"));
    if (!machine.reads().errors().empty()) throw InputError("unreadable-input", machine.reads().errors().front().why);
    if (found.empty())
      throw InputError("unreadable-input", path + " holds no .tflite, .onnx or .dlc file, and no other model");
    for (const std::string& model : found)
      models.push_back(
          {model, model == absolute ? path : (fs::path(path) / fs::path(model).lexically_relative(absolute)).string()});
  }
  return models;
}

std::vector<NamedModel> modelsInside(const RuleSet& ruleSet, const Target& root, const std::string& target) {
  std::vector<NamedModel> models;
  for (const std::string& path : modelsAt(root, "/", ruleSet.table("places").column("models")))
    models.push_back({path, path});
  // A folder that cannot be read may hold the one model that has got worse.
  if (!root.reads().errors().empty()) throw InputError("unreadable-input", root.reads().errors().front().why);
  if (models.empty())
    throw InputError("unreadable-input", target + " holds no .tflite, .onnx or .dlc file, and no other model");
  return models;
}

/// The target's checks read a model through the target, so the model is laid over it at its own path.
Target withModel(Target target, const fs::path& model) {
  // A file of compiled artifacts stands for its whole folder.
  const Read<Model> read = readModel(Target(openDirectory("/")), model);
  const fs::path path = read && read->tidl && !fs::is_directory(model) ? model.parent_path() : model;
  target = target.withMount(path, openDirectory(fs::canonical(path)));
  if (!fs::is_directory(path)) return target;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path)) {
    if (entry.is_symlink() && entry.exists())
      target = target.withMount(entry.path(), openDirectory(fs::canonical(entry)));
  }
  return target;
}

/// The target's files are closed when this returns, so a split does not have the model in memory twice.
Report judgeModels(const RuleSet& ruleSet, ModelOptions& options) {
  Question& question = options.question;
  Subject subject = options.target.open();
  const bool areInside = question.models.empty();
  if (areInside) question.models = modelsInside(ruleSet, subject.parts.root, options.target.root);
  subject.question = question;
  subject.parts.invoker.reset();
  // A bundle's outcomes are about the model that it was captured with.
  if (subject.kept.ofBundle) {
    for (const Check& check : ruleSet.items().checks) {
      if (check.stage == Stage::Model) subject.kept.ofBundle->erase(check.id);
    }
  }
  for (const NamedModel& one : question.models) {
    if (!areInside && !subject.parts.thisMachine) subject.parts.root = withModel(subject.parts.root, one.path);
  }
  return diagnose(ruleSet, subject);
}

void requireOneModelAndStack(const ModelOptions& options) {
  if (options.splitInto.empty()) throw InputError("usage", "--split needs the name of a folder");
  if (options.question.stack.empty())
    throw InputError("usage", "--split needs --stack, since the place of the cut depends on it");
  if (options.files.empty()) throw InputError("usage", "--split needs the model's file on this machine");
  if (options.question.models.size() != 1) throw InputError("usage", "--split takes one model at a time");
}

void splitModel(const ModelOptions& options, Report& report) {
  const NamedModel& named = options.question.models.front();
  if (report.placements.empty()) {
    throw InputError("usage", named.shown +
                                  " was not split: it is not known which of its operators this stack takes. "
                                  "The same command without --split says why");
  }
  if (report.placements.size() > 1) {
    Strings stacks;
    for (const Placement& placement : report.placements) stacks.push_back(placement.stack);
    throw InputError("usage", "--split needs one runtime, so give --stack one of " + join(stacks, ", "));
  }
  Placement& placement = report.placements.front();
  placement.split = writeSplit(placement, named.path, options.splitInto);
}

int model(ModelOptions& options, const TypedQuestion& typed) try {
  options.output.prepare();
  const RuleSet& ruleSet = options.rules.load();
  Question& question = options.question;
  question.inquiry = Inquiry::Model;
  question.typed = typed;
  if (!options.files.empty() || options.target.root.empty()) question.models = modelsNamed(ruleSet, options.files);
  if (typed.has("--split")) requireOneModelAndStack(options);
  Report report = judgeModels(ruleSet, options);
  if (typed.has("--split")) splitModel(options, report);
  return options.output.deliver(ruleSet, std::move(report));
} catch (const fs::filesystem_error& error) {
  throw InputError("unreadable-input",
                   fmt::format("cannot read {}: {}", error.path1().string(), error.code().message()));
}

}  // namespace

void addModelCommand(Command program) {
  const auto options = std::make_shared<ModelOptions>();
  Command command =
      program.subcommand("model", "Predict which operators of a model will run on the NPU, and why others will not");
  command.repeated("FILE", "", options->files, "TFLite, ONNX or DLC files, TIDL artifacts, or folders of them");
  command.option("--stack", "STACK[:RUNTIME]", options->question.stack,
                 "The NPU stack. The default is the board's own; without a board, all stacks are compared");
  command.option("--soc", "NAME", options->question.soc, "The SoC that will run the model");
  command.option("--sdk", "VERSION", options->question.release,
                 "The vendor's release. The default is the board's own, or else the newest that is known");
  command.option("--root", "TARGET", options->target.root,
                 "Take the stack and the release from this directory, image or bundle. Without FILE, "
                 "judge all the models in it");
  command.option("--split", "DIR", options->splitInto,
                 "Write two models: the first part, which is one NPU partition, and the rest");
  options->output.addTo(command);
  options->output.addBaselineTo(command, Inquiry::Model);
  options->rules.addTo(command);
  command.onRun([options, command] { return model(*options, {command.typedOptions(), options->files}); });
}

}  // namespace npu_doctor
