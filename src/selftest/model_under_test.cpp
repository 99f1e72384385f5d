#include "npu_doctor/selftest/model_under_test.h"

#include <fmt/format.h>

#include "npu_doctor/formats/sample_model.h"
#include "npu_doctor/inference/inputs.h"
#include "npu_doctor/inference/tensors.h"
#include "npu_doctor/observe/model_placement.h"
#include "npu_doctor/system/files/models.h"
#include "npu_doctor/target/directory.h"

namespace npu_doctor {
namespace {

ReadWeights weightsBeside(const Target& root, const std::string& path) {
  return [root, folder = dirName(path)](const std::string& location, uint64_t offset, std::optional<uint64_t> length) {
    const Read<FilePtr> file = root.open(joinPath(folder, location));
    if (!file) throw FormatError(fmt::format("its weights in {} cannot be read", location));
    return std::string((*file)->read(offset, length.value_or(UINT64_MAX)));
  };
}

TensorValue givenInput(const std::string& path, const GraphTensor& tensor) try {
  return inputFromFile(openHostFile(path)->all(), tensor);
} catch (const FormatError& error) {
  throw InputError("unreadable-input", fmt::format("--input {}: {}", path, error.what()));
}

}  // namespace

ModelUnderTest openModelUnderTest(const RuleSet& ruleSet, const Target& root, const std::string& path) try {
  const Read<Model> read = readModel(root, path);
  if (read.isUnknown()) throw FormatError(read.unknown().why);
  if (!read) throw FormatError("it is not a regular file");
  if (!read->defect.empty()) throw FormatError(read->defect);
  if (read->tidl) {
    const Strings sources = sourceModelsIn(root, path);
    if (sources.empty()) throw FormatError("the folder lacks the source model, which the runtime needs too");
    ModelUnderTest model = openModelUnderTest(ruleSet, root, sources.front());
    model.shown = path;
    model.artifacts = read->tidl->folder;
    return model;
  }
  const Read<FilePtr> file = root.open(path);
  if (!file) throw FormatError("it cannot be opened");
  ModelUnderTest model{.shown = path, .path = path, .file = *file, .readWeights = weightsBeside(root, path)};
  model.graph = readGraphOf(root, path, *read).valueOr({{.format = read->summary.format}}).graph;
  model.isCompiled = isCompiled(ruleSet.items(), model.graph);
  return model;
} catch (const FormatError& error) {
  throw InputError("unreadable-input", fmt::format("{}: {}", path, error.what()));
}

ModelUnderTest builtInModel(const std::string& format) {
  const bool isTflite = format == "tflite";
  ModelUnderTest model{.shown = kBuiltInModel, .file = fileHolding(isTflite ? sampleTflite() : sampleOnnx())};
  model.graph = isTflite ? readTfliteGraph(model.file->all()) : readOnnxGraph(model.file->all());
  return model;
}

std::vector<TensorValue> inputFor(const ModelGraph& graph, const Strings& files) {
  if (contains(graph.inputs, kNoTensor)) throw FormatError("one of its inputs is no tensor");
  if (files.size() > graph.inputs.size())
    throw InputError("usage", fmt::format("--input is given {} times, but the model has {}", files.size(),
                                          counted(graph.inputs.size(), "input")));
  std::vector<TensorValue> values;
  for (size_t at = 0; at < graph.inputs.size(); ++at) {
    const GraphTensor& tensor = graph.tensors[graph.inputs[at]];
    values.push_back(at < files.size() ? givenInput(files[at], tensor) : seededInput(tensor));
  }
  return values;
}

Feed feedOf(const std::vector<TensorValue>& values) {
  Feed feed;
  for (const TensorValue& value : values) feed.push_back(&value);
  return feed;
}

}  // namespace npu_doctor
