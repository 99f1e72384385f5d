// Writing a new model from some operators of another.
#pragma once

#include <functional>

#include "npu_doctor/formats/graph.h"
#include "npu_doctor/rewrite/byte_chain.h"

namespace npu_doctor {

/// Operators that stay connected to one another. The numbers are those of the source's ModelGraph.
struct Section {
  std::vector<size_t> operators;  ///< In ascending order.
  std::vector<int32_t> outputs;   ///< Tensors that these operators compute.
};

/// A model of sections that stand side by side. No section reads what another computes: it reads an input of the piece
/// that stands for that tensor. An operator may be in several sections, and its weights are then stored once.
using Piece = std::vector<Section>;

/// The tensors that the piece takes, in the order of its inputs, which is ascending. They are those that a section
/// reads and does not compute, without constants and variables. Sections share an input.
std::vector<int32_t> inputsOf(const ModelGraph& graph, const Piece& piece);

/// Gives `length` bytes, or all that follow if it is empty, of a file that an ONNX model names. Throws FormatError.
using ReadWeights =
    std::function<std::string(const std::string& location, uint64_t offset, std::optional<uint64_t> length)>;

/// The same without a copy. The bytes must outlive what is written from them.
using ViewWeights =
    std::function<std::string_view(const std::string& location, uint64_t offset, std::optional<uint64_t> length)>;

struct SourceModel {
  std::string_view bytes;
  /// What was read from the bytes. A caller may correct the type and the shape of a tensor that is not constant, or
  /// clear them. ONNX's inputs and outputs are declared from this.
  const ModelGraph* graph = nullptr;
  ReadWeights readWeights = {};
  ViewWeights viewWeights = {};  ///< If it is set, it is used in place of `readWeights`.
};

struct WrittenPiece {
  std::string bytes;
  /// For ONNX, the name of each node, which is unique and not empty. Nodes are in the order of the sections and of
  /// their operators, in both formats. An ONNX section also gets the nodes that compute the constants which it reads,
  /// such as the DequantizeLinear of a weight. They are not listed here unless they are among its operators.
  Strings nodeNames = {};
};

/// The outputs are those of the first section, then those of the second, and so on. The file holds no weights but
/// those of its operators. Throws FormatError.
WrittenPiece writePiece(const SourceModel& source, const Piece& piece);

struct ChainedPiece {
  ByteChain bytes;
  Strings nodeNames = {};
};

/// The same as writePiece, but the weights stay where they are in the source.
ChainedPiece chainPiece(const SourceModel& source, const Piece& piece);

/// A TFLite model with further outputs after its own. Every number and all metadata stay as they are, which a compiled
/// model needs. Throws FormatError.
std::string withMoreOutputs(std::string_view tflite, const std::vector<int32_t>& tensors);

}  // namespace npu_doctor
