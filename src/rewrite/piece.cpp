#include "npu_doctor/rewrite/piece.h"

#include "npu_doctor/base/error.h"
#include "writers.h"

namespace npu_doctor {
namespace {

void checkSection(const ModelGraph& graph, const Section& section) {
  if (std::ranges::adjacent_find(section.operators, std::greater_equal()) != section.operators.end())
    throw FormatError("the operators of a section are not in ascending order");
  const std::set<int32_t> computed = tensorsComputedBy(graph, section.operators);
  for (const int32_t output : section.outputs) {
    if (!computed.contains(output)) throw FormatError("a section does not compute one of its outputs");
  }
}

}  // namespace

std::set<int32_t> tensorsComputedBy(const ModelGraph& graph, const std::vector<size_t>& operators) {
  std::set<int32_t> computed;
  for (const size_t number : operators) {
    if (number >= graph.operators.size()) throw FormatError("the model has no operator " + std::to_string(number));
    for (const int32_t output : graph.operators[number].outputs) computed.insert(output);
  }
  computed.erase(kNoTensor);
  return computed;
}

std::vector<int32_t> inputsOf(const ModelGraph& graph, const Piece& piece) {
  std::set<int32_t> inputs;
  for (const Section& section : piece) {
    const std::set<int32_t> computed = tensorsComputedBy(graph, section.operators);
    for (const size_t number : section.operators) {
      for (const int32_t input : graph.operators[number].inputs) {
        if (input == kNoTensor || computed.contains(input)) continue;
        if (!graph.tensors[input].constant && !graph.tensors[input].variable) inputs.insert(input);
      }
    }
  }
  return {inputs.begin(), inputs.end()};
}

ChainedPiece chainPiece(const SourceModel& source, const Piece& piece) {
  for (const Section& section : piece) checkSection(*source.graph, section);
  if (source.graph->format == "tflite") return writeTflitePiece(source, piece);
  if (source.graph->format == "onnx") return writeOnnxPiece(source, piece);
  throw FormatError("only TFLite and ONNX models can be taken apart");
}

WrittenPiece writePiece(const SourceModel& source, const Piece& piece) {
  ChainedPiece chained = chainPiece(source, piece);
  return {chained.bytes.joined(), std::move(chained.nodeNames)};
}

}  // namespace npu_doctor
