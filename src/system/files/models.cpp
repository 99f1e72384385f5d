#include "npu_doctor/system/files/models.h"

#include <fmt/format.h>

#include "npu_doctor/base/bytes.h"
#include "npu_doctor/formats/elf.h"
#include "npu_doctor/formats/tidl_nodes.h"
#include "npu_doctor/formats/yaml.h"
#include "npu_doctor/system/files/binaries.h"
#include "npu_doctor/system/files/digest.h"

namespace npu_doctor {
namespace {

constexpr std::string_view kNetworkSuffix = "_tidl_net.bin";
constexpr std::string_view kIoSuffix = "_tidl_io_1.bin";

std::string sessionSetting(const Target& root, const std::string& folder, std::string_view name) {
  return std::string(parseYaml(root.text(folder + "/param.yaml").valueOr())["session"][name].scalar());
}

/// The runtimes name a subgraph's files X_tidl_net.bin and X_tidl_io_1.bin; the stand-alone importer, tidl_net_X.bin.
void readSubgraphs(const Target& root, TidlArtifacts& artifacts) {
  const Strings names = root.list(artifacts.folder).valueOr();
  for (const std::string& name : names) {
    const std::string path = joinPath(artifacts.folder, name);
    for (const auto& [own, other] : {std::pair(kNetworkSuffix, kIoSuffix), std::pair(kIoSuffix, kNetworkSuffix)}) {
      const std::string twin = replaceAll(name, own, other);
      if (name.ends_with(own) && !contains(names, twin)) artifacts.missing.push_back(twin);
    }
    if (globMatches("*_tidl_io_1.bin|tidl_io_*.bin", name))
      addOnce(artifacts.ioSizes, std::to_string(root.stat(path).valueOr().size));
    const Read<FilePtr> network = globMatches("*_tidl_net.bin|tidl_net_*.bin", name) ? root.open(path) : Absent{};
    if (!network) continue;
    const std::string_view header = (*network)->read(0, 12);
    if (header.size() < 12) throw FormatError(name + " is truncated");
    addOnce(artifacts.stamps, hex(littleEndian32(header, 0)));
    // A bundle of networks has a marker where a single one names its device.
    if (littleEndian32(header, 4) != 0xff00ff00)
      addOnce(artifacts.devices, std::to_string(littleEndian32(header, 4) & 0xffU));
  }
  if (artifacts.missing.empty() && root.glob({artifacts.folder + "/*tidl_net*.bin"}).empty())
    artifacts.missing.push_back(fmt::format("*{}", kNetworkSuffix));
}

/// Throws FormatError.
std::optional<ModelSummary> summaryOf(const File& file, const std::string& path) {
  const Digest* digest = file.digest();
  if (digest != nullptr && !digest->modelDefect.empty()) throw FormatError(digest->modelDefect);
  return digest != nullptr ? digest->model : parseModel(file.all(), path);
}

/// The runtime opens the original model too, for the operators that stay on the CPU. Throws FormatError.
void requireValidSource(const Target& root, const std::string& folder) {
  for (const std::string& path : sourceModelsIn(root, folder)) {
    try {
      if (const Read<FilePtr> file = root.open(path)) summaryOf(**file, path);
    } catch (const FormatError& error) {
      throw FormatError(fmt::format("{}: {}", baseName(path), error.what()));
    }
  }
}

std::optional<TidlArtifacts> readTidlArtifacts(const Target& root, const std::string& folder) {
  TidlArtifacts artifacts;
  const std::string named = joinPath(folder, baseName(sessionSetting(root, folder, "artifacts_folder")));
  artifacts.session = sessionSetting(root, folder, "session_name");
  artifacts.folder = named != joinPath(folder, "") ? named
                     : root.exists(folder + "/artifacts") && root.glob({folder + "/*tidl_net*.bin"}).empty()
                         ? folder + "/artifacts"
                         : folder;
  const auto has = [&](const std::string& pattern) {
    return !root.glob({joinPath(artifacts.folder, pattern)}).empty();
  };
  if (artifacts.session.empty() &&
      !has("*tidl_net*.bin|*tidl_io*.bin|allowedNode.txt|deploy_lib.so*|onnxrtMetaData.txt"))
    return std::nullopt;
  if (has("deploy_lib.so*")) artifacts.session = "tvmdlr";
  if (artifacts.session.empty() && has("onnxrtMetaData.txt")) artifacts.session = "onnxrt";
  const bool tvm = artifacts.session.starts_with("tvm");
  for (const std::string& name :
       tvm ? Strings{"deploy_lib.so", "deploy_graph.json", "*.params"} : Strings{"allowedNode.txt"}) {
    if (!has(name) && !has("tidl_net_*.bin")) artifacts.missing.push_back(name);
  }
  // TVM compiles the networks into its library.
  if (!tvm) readSubgraphs(root, artifacts);
  const Binaries binaries(root);
  if (const Read<const Binary*> library = binaries.at(artifacts.folder + "/deploy_lib.so")) {
    if (!(*library)->defect.empty()) throw FormatError((*library)->defect);
    artifacts.libraryMachine = machineName((*library)->elf.machine);
  }
  return artifacts;
}

/// A bundle holds the graph in place of the file.
Read<GraphOfModel> graphInFile(const Target& root, const std::string& path, const Model& model,
                               std::optional<ModelGraph> (*read)(std::string_view, const ModelSummary&)) {
  const Read<FilePtr> file = root.open(path);
  if (!file) return file.gap();
  const Digest* digest = (*file)->digest();
  std::optional<ModelGraph> graph = digest != nullptr ? digest->graph : read((*file)->all(), model.summary);
  if (!graph) return Absent{};
  graph->validate();
  return GraphOfModel{*std::move(graph)};
}

}  // namespace

Strings sourceModelsIn(const Target& root, const std::string& folder) {
  return root.glob({folder + "/model/[!.]*.onnx|[!.]*.tflite", folder + "/[!.]*.onnx|[!.]*.tflite"});
}

Read<Model> readModel(const Target& root, const std::string& path) {
  Model model;
  try {
    const bool partOfArtifacts = globMatches("*tidl_net*.bin|*tidl_io*.bin|param.yaml", baseName(path));
    if (partOfArtifacts || root.is(FileKind::Directory, path)) {
      model.summary.format = "tidl";
      model.tidl = readTidlArtifacts(root, partOfArtifacts ? dirName(path) : path);
      if (model.tidl && !partOfArtifacts) requireValidSource(root, path);
      if (model.tidl) return model;
      return Unknown{fmt::format("{} is a folder that holds no model", path), "give --model the model's file"};
    }
    const Read<FilePtr> file = root.open(path);
    if (!file) return file.gap();
    const std::optional<ModelSummary> summary = summaryOf(**file, path);
    if (!summary) return Unknown{fmt::format("{} is not a TFLite, ONNX, DLC or QNN model", path)};
    model.summary = *summary;
  } catch (const FormatError& error) {
    model.defect = error.what();
  }
  return model;
}

Strings modelsAt(const Target& root, const std::string& path, const Strings& names) {
  if (!root.is(FileKind::Directory, path) || readModel(root, path)) return {path};
  Strings models;
  for (const std::string& name : root.list(path).valueOr()) {
    const std::string entry = joinPath(path, name);
    if (name.starts_with('.') || globMatches("/proc|/sys|/dev", entry)) continue;
    if (root.is(FileKind::Directory, entry)) {
      // A link to a folder could lead in a circle.
      if (!root.readLink(entry)) append(models, modelsAt(root, entry, names));
    } else if (globMatches("*.tflite|*.onnx|*.dlc", lower(name))) {
      models.push_back(entry);
    } else if (anyGlobMatches(names, lower(name))) {
      const Read<Model> model = readModel(root, entry);
      // An empty or unknown .bin file is more likely data than a damaged model.
      if (model && (model->defect.empty() || root.stat(entry).valueOr().size > 0)) models.push_back(entry);
    }
  }
  return models;
}

std::optional<Unknown> explainWrapper(const ModelSummary& summary) {
  static const std::map<std::string, Unknown> kWrappers = {
      {"ort",
       {"it is in ONNX Runtime's own ORT format, whose operators are not read",
        "give the .onnx file from which it was converted"}},
      {"task",
       {"it is a MediaPipe task bundle, in which no uncompressed TFLite model was found",
        "unpack it with unzip, and give the models in it"}},
      {"litertlm",
       {"it is a LiteRT-LM bundle of a language model, whose operators are not read",
        "give the .tflite file from which it was built"}}};
  const auto found = kWrappers.find(summary.format);
  return found == kWrappers.end() ? std::nullopt : std::optional(found->second);
}

Read<GraphOfModel> readWholeModelOf(const Target& root, const std::string& path, const Model& model) {
  // The lists in TIDL's artifacts count the nodes of the main graph.
  return model.tidl ? readGraphOf(root, path, model) : graphInFile(root, path, model, readWholeModel);
}

Read<GraphOfModel> readGraphOf(const Target& root, const std::string& path, const Model& model) {
  if (!model.tidl) return graphInFile(root, path, model, readGraph);
  const Read<std::string> list = root.text(model.tidl->folder + "/allowedNode.txt");
  if (!list) return list.gap();
  GraphOfModel result{{.format = model.tidl->session.starts_with("tflite") ? "tflite" : "onnx"},
                      parseAllowedNodes(*list)};
  result.offloadedFrom = model.tidl->folder + "/allowedNode.txt";
  size_t highest = 0;
  for (const std::vector<size_t>& subgraph : *result.offloaded) {
    for (const size_t index : subgraph) highest = std::max(highest, index);
  }
  // The indices are those of the graph as the runtime optimised it, so the compiler's own list of nodes comes first.
  if (const Read<std::string> listed = root.text(model.tidl->folder + "/tempDir/graphvizInfo.txt")) {
    TidlNodes nodes = parseGraphvizInfo(*listed);
    result.graph.tensors = std::move(nodes.graph.tensors);
    result.graph.operators = std::move(nodes.graph.operators);
    result.remarks = std::move(nodes.remarks);
  }
  const auto counted = Pattern(R"(numGraphNodes=(?P<count>\d+))")
                           .search(root.text(model.tidl->folder + "/onnxrtMetaData.txt").valueOr());
  for (const std::string& source : result.graph.operators.empty() ? sourceModelsIn(root, path) : Strings()) {
    const Read<Model> original = readModel(root, source);
    Read<GraphOfModel> read = original && original->defect.empty() ? readGraphOf(root, source, *original) : Absent{};
    if (read && (!counted || counted->captures.at("count") == std::to_string(read->graph.operators.size())))
      result.graph = std::move(read).valueOr().graph;
  }
  if (!result.offloaded->empty() && highest >= result.graph.operators.size())
    return Unknown{"the artifacts do not come with the graph that allowedNode.txt counts in",
                   "keep the source model, or tempDir/graphvizInfo.txt, beside them"};
  return result;
}

}  // namespace npu_doctor
