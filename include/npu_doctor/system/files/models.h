#pragma once

#include <optional>
#include <string>

#include "npu_doctor/formats/graph.h"
#include "npu_doctor/formats/model.h"
#include "npu_doctor/target/target.h"

namespace npu_doctor {

/// A folder of TIDL artifacts.
struct TidlArtifacts {
  std::string folder;
  std::string session;  ///< onnxrt, tflitert or tvmdlr, if param.yaml or the files tell.
  Strings missing;
  Strings stamps;  ///< Of each network file, in hexadecimal.
  Strings devices;
  Strings ioSizes;             ///< Of each I/O descriptor, in bytes.
  std::string libraryMachine;  ///< Of TVM's deploy_lib.so.
};

struct Model {
  ModelSummary summary;
  std::string defect;  ///< Why the file cannot be a valid model.
  std::optional<TidlArtifacts> tidl;
};

/// A model file, or a folder of TIDL artifacts or one above it. Unknown if it is of no known format.
Read<Model> readModel(const Target& root, const std::string& path);

struct GraphOfModel {
  ModelGraph graph;
  /// For TIDL's artifacts: the operators of each subgraph, and what the compiler said of others.
  std::optional<std::vector<std::vector<size_t>>> offloaded = {};
  std::map<size_t, std::string> remarks = {};
  std::string offloadedFrom = {};  ///< The file that lists those subgraphs.
};

/// The main graph. Absent for a format that has no graph to read. Throws FormatError.
Read<GraphOfModel> readGraphOf(const Target& root, const std::string& path, const Model& model);
/// The same with every signature and body, as placement needs it.
Read<GraphOfModel> readWholeModelOf(const Target& root, const std::string& path, const Model& model);

/// For a file that wraps a model in a form that is not read: what it is, and what to give in its place.
std::optional<Unknown> explainWrapper(const ModelSummary& summary);

/// The models that a path stands for: itself, or those below a folder. A folder of compiled artifacts is one model.
/// A file that matches one of `names` counts if it is a model; one that is named .tflite, .onnx or .dlc always counts.
Strings modelsAt(const Target& root, const std::string& path, const Strings& names);

/// The models from which the TIDL artifacts in or below a folder were compiled.
Strings sourceModelsIn(const Target& root, const std::string& folder);

}  // namespace npu_doctor
