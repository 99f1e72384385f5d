// What the files of ONNX shape inference share.
#pragma once

#include <span>
#include <unordered_map>

#include "npu_doctor/formats/graph.h"

namespace npu_doctor::shapes {

/// Thrown where an operator's shape cannot be told.
struct NotInferred {};

using Numbers = std::vector<double>;
/// The values of tensors that hold sizes, of which some are only known at run time. Those are NaN.
using OpenValues = std::unordered_map<int32_t, Numbers>;

inline constexpr size_t kHighestInferredRank = 32;
inline constexpr uint8_t kNoInput = UINT8_MAX;

/// One output of an operator, with what is known of the inputs. What is asked for and not known throws NotInferred.
struct Node {
  const ModelGraph& graph;
  const OpenValues& openValues;
  const GraphOperator& step;
  size_t output = 0;

  [[nodiscard]] const GraphTensor* input(size_t at) const { return graph.tensorAt(step.inputs, at); }
  [[nodiscard]] Shape shape(size_t at = 0) const;
  [[nodiscard]] bool hasValues(size_t at) const;
  /// These may be open.
  [[nodiscard]] const Numbers& values(size_t at) const;
  /// The values as a shape, in which the open ones are unknown sizes.
  [[nodiscard]] Shape sizes(size_t at) const;
  [[nodiscard]] int64_t integer(std::string_view name, int64_t fallback) const;
  [[nodiscard]] bool flag(std::string_view name) const { return integer(name, 0) != 0; }
  /// A list that older operator sets give as an attribute, and newer ones as the input `at`.
  [[nodiscard]] Shape list(std::string_view name, size_t at = SIZE_MAX, Shape fallback = {}) const;
  [[nodiscard]] std::string_view text(std::string_view name) const;
};

/// The type of the input `like`, or `otherwise` if there is no such input.
struct OutputType {
  uint8_t like = 0;
  ElementType otherwise = ElementType::Other;
};
inline constexpr OutputType kGivesFlags{kNoInput, ElementType::Bool};
inline constexpr OutputType kGivesIndices{kNoInput, ElementType::Int64};
inline constexpr OutputType kGivesSums{kNoInput, ElementType::Int32};
inline constexpr OutputType kGivesFloats{kNoInput, ElementType::Float32};

enum class Outputs : uint8_t { First, Later, All };

struct ShapeRule {
  const char* standard;   ///< The operators of ONNX itself.
  const char* microsoft;  ///< Those of ONNX Runtime's domain com.microsoft.
  Shape (*shape)(const Node&);
  OutputType type = {};
  Outputs outputs = Outputs::First;
};

std::span<const ShapeRule> rulesOfElements();
std::span<const ShapeRule> rulesOfLayers();
std::span<const ShapeRule> rulesOfLayout();

/// Exporters compute sizes from Shape with a few small operators. Empty for any other operator.
std::optional<Numbers> valuesOfOutput(const Node& node, const GraphTensor& output);

/// Counts a negative axis from the end.
size_t axisOf(int64_t axis, size_t rank);
int64_t productOf(const Shape& shape, size_t from = 0, size_t to = SIZE_MAX);
Shape broadcast(Shape one, Shape other);
Shape ofFirstInput(const Node& node);
Shape ofScalar(const Node& node);

struct SliceRange {
  int64_t first;
  int64_t count;
  int64_t stride;
};
/// What the entry `at` of a Slice's lists takes from an axis of this size.
SliceRange rangeOfSlice(const Node& node, size_t at, int64_t size);
/// The sizes that a Shape node gives, which may be those of a range of axes.
Shape sizesFromShape(const Node& node);

}  // namespace npu_doctor::shapes
