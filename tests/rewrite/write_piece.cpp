// Lets tests/selftest/test_pieces.py use the layer `rewrite`. It answers each line of JSON on stdin with one on stdout.
#include <nlohmann/json.hpp>

#include <fstream>
#include <iostream>
#include <sstream>

#include "npu_doctor/base/bytes.h"
#include "npu_doctor/formats/sample_model.h"
#include "npu_doctor/rewrite/piece.h"

namespace npu_doctor {
namespace {

using nlohmann::json;

std::string contentOf(const std::string& path) {
  std::ostringstream content;
  content << std::ifstream(path, std::ios::binary).rdbuf();
  return content.str();
}

void save(const json& request, const std::string& bytes) {
  std::ofstream(request.at("to").get<std::string>(), std::ios::binary) << bytes;
}

json describe(const ModelGraph& graph) {
  json answer = {{"inputs", graph.inputs}, {"outputs", graph.outputs}, {"operators", json::array()}};
  for (const GraphOperator& step : graph.operators)
    answer["operators"].push_back({{"type", step.type}, {"inputs", step.inputs}, {"outputs", step.outputs}});
  return answer;
}

json answerTo(const json& request) {
  if (request.contains("sample")) {
    save(request, request["sample"] == "onnx" ? sampleOnnx() : sampleTflite());
    return json::object();
  }
  const std::string path = request.at("model");
  const std::string bytes = contentOf(path);
  if (request.contains("more")) {
    save(request, withMoreOutputs(bytes, request["more"]));
    return json::object();
  }
  ModelGraph graph = path.ends_with(".onnx") ? readOnnxGraph(bytes) : readTfliteGraph(bytes);
  if (!request.contains("piece")) return describe(graph);
  // The types that a run has shown, each a tensor's number and ONNX's number for the type.
  for (const json& known : request.value("types", json::array()))
    graph.tensors.at(known[0]).type = onnxElementType(known[1]);
  Piece piece;
  for (const json& section : request["piece"]) piece.push_back({section[0], section[1]});
  const ReadWeights readWeights = [&](const std::string& location, uint64_t offset, std::optional<uint64_t> length) {
    const std::string all = contentOf(joinPath(dirName(path), location));
    return std::string(bytesAt(all, offset, length.value_or(all.size() - offset)));
  };
  const WrittenPiece written = writePiece({bytes, &graph, readWeights}, piece);
  save(request, written.bytes);
  return {{"inputs", inputsOf(graph, piece)}, {"nodes", written.nodeNames}};
}

}  // namespace
}  // namespace npu_doctor

int main() try {
  for (std::string line; std::getline(std::cin, line);)
    std::cout << npu_doctor::answerTo(nlohmann::json::parse(line)) << std::endl;
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
