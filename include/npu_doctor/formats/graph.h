// A model's graph, in one form for every format. Weights are never read.
#pragma once

#include <cmath>
#include <cstdint>

#include "npu_doctor/formats/model.h"

namespace npu_doctor {

// Bundles store these by number, so new ones go at the end.
enum class ElementType {
  Other,
  Bool,
  Int4,
  Int8,
  UInt8,
  Int16,
  UInt16,
  Int32,
  UInt32,
  Int64,
  UInt64,
  Float16,
  BFloat16,
  Float32,
  Float64,
  String
};
inline const Strings kElementTypes = {"other",    "bool",    "int4",    "int8",  "uint8",  "int16",
                                      "uint16",   "int32",   "uint32",  "int64", "uint64", "float16",
                                      "bfloat16", "float32", "float64", "string"};
enum class Quantisation { None, PerTensor, PerAxis };

using Shape = std::vector<int64_t>;
inline constexpr int64_t kUnknownSize = -1;
inline constexpr int32_t kNoTensor = -1;
/// Of a constant with more elements than this, no values are read.
inline constexpr size_t kSmallConstant = 64;

/// No runtime takes a tensor of more dimensions, so a file that has one is refused as damaged.
inline constexpr size_t kMostDimensions = 64;

struct GraphTensor {
  ElementType type = ElementType::Other;
  std::optional<Shape> shape = {};  ///< Empty if not even the rank is known.
  bool resizable = false;           ///< TFLite stores a default for such a size, which is in `shape`.
  bool constant = false;
  bool variable = false;  ///< It keeps its values from one run to the next.
  bool sparse = false;
  Quantisation quantisation = Quantisation::None;
  /// With one for each channel, only the least and the greatest are kept.
  std::vector<double> scales = {};
  std::vector<double> zeroPoints = {};
  std::optional<std::vector<double>> values = {};  ///< Of a small constant such as axes or pads.

  /// Empty unless every size is known.
  [[nodiscard]] std::optional<double> elements() const;
};

struct GraphAttribute {
  std::string name;
  std::vector<double> numbers = {};
  std::string text = {};
  bool isList = false;
};

struct GraphOperator {
  std::string type;  ///< The format's own name.
  std::string name = {};
  int version = 1;  ///< The TFLite operator's, or the ONNX operator set's.
  std::vector<int32_t> inputs = {};
  std::vector<int32_t> outputs = {};
  std::vector<GraphAttribute> attributes = {};

  /// Null if there is none.
  [[nodiscard]] const GraphAttribute* attribute(std::string_view wanted) const;
  [[nodiscard]] double number(std::string_view wanted, double fallback) const;
};

/// A graph beside the main one: another signature or model in the same file, or a body that operators call.
struct FurtherGraph {
  std::string name;
  uint32_t first = 0;                  ///< The index of its first operator. It ends where the next graph starts.
  std::vector<uint32_t> callers = {};  ///< The operators that run it. It is empty for a signature.
};

struct ModelGraph {
  std::string format;  ///< tflite, onnx or dlc.
  std::vector<GraphTensor> tensors = {};
  std::vector<GraphOperator> operators = {};
  std::vector<int32_t> inputs = {};
  std::vector<int32_t> outputs = {};
  bool hasFurtherGraphs = false;  ///< Other signatures, or the bodies of branches and loops.
  /// Only a whole model has these. Their tensors, operators, inputs and outputs follow those of the main graph.
  std::vector<FurtherGraph> furtherGraphs = {};
  /// True if the numbers are not the file's own, because functions were inlined or the file is an archive of models.
  bool isRenumbered = false;

  /// The index after the last operator of a graph. The main graph is number 0, and the further ones count from 1.
  [[nodiscard]] size_t endOfGraph(size_t number) const;
  /// The tensor at a place in such a list; null if the list is shorter or leaves it out.
  [[nodiscard]] const GraphTensor* tensorAt(const std::vector<int32_t>& list, size_t place) const;
  /// Throws FormatError if an index is out of range.
  void validate() const;
};

/// The least and the greatest of several; a single one as it is.
std::vector<double> extremesOf(const std::vector<double>& numbers);

/// Each gives the main graph with the file's own numbers, and throws FormatError on a truncated or corrupt file.
ModelGraph readTfliteGraph(std::string_view bytes);
ModelGraph readOnnxGraph(std::string_view bytes);
ModelGraph readDlcGraph(std::string_view bytes);
/// For the format that parseModel found. Empty for one that has no graph to read.
std::optional<ModelGraph> readGraph(std::string_view bytes, const ModelSummary& summary);

/// These give all that a runtime would run: every signature and body, with ONNX functions inlined.
ModelGraph readWholeTflite(std::string_view bytes);
ModelGraph readWholeOnnx(std::string_view bytes);
std::optional<ModelGraph> readWholeModel(std::string_view bytes, const ModelSummary& summary);
/// Puts a graph, with any further ones that it has, after those of `whole`.
void appendGraph(ModelGraph& whole, ModelGraph added, FurtherGraph place);

ElementType onnxElementType(int64_t number);
/// A size or index from a file, kept so small that sums and products of a few cannot overflow.
inline int64_t wholeNumber(double number) {
  constexpr double kLimit = 1U << 30U;
  return std::isnan(number) ? kUnknownSize : static_cast<int64_t>(std::clamp(number, -kLimit, kLimit));
}
/// Fills in the types, shapes and small values that an ONNX file leaves out, as far as the common operators tell.
void inferOnnxShapes(ModelGraph& graph);

}  // namespace npu_doctor
