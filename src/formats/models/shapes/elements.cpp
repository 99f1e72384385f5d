// Operators that work on each element, or reduce or normalise along some axes.
#include <array>

#include "node.h"

namespace npu_doctor::shapes {
namespace {

/// The scales and zero points of a quantised operator are scalars, so they change nothing here.
Shape ofBroadcast(const Node& node) {
  // Before operator set 7, the second input was fitted to the first.
  if (node.flag("broadcast")) return node.shape();
  Shape shape;
  for (size_t at = 0; at < node.step.inputs.size(); ++at) {
    if (node.input(at) != nullptr) shape = broadcast(shape, node.shape(at));
  }
  return shape;
}

/// Without these axes, or with a size of one along each. No axes means all.
Shape reduced(const Shape& from, const Shape& axes, bool keep) {
  Shape shape;
  for (size_t at = 0; at < from.size(); ++at) {
    const bool named =
        axes.empty() || std::ranges::any_of(axes, [&](int64_t axis) { return axisOf(axis, from.size()) == at; });
    if (!named || keep) shape.push_back(named ? 1 : from[at]);
  }
  return shape;
}

Shape ofReduction(const Node& node) {
  const Shape axes = node.step.type.ends_with("QLinearReduceMean") ? node.list("axes") : node.list("axes", 1);
  if (axes.empty() && node.flag("noop_with_empty_axes")) return node.shape();
  return reduced(node.shape(), axes, node.integer("keepdims", 1) != 0);
}

Shape ofIndexOfExtreme(const Node& node) {
  return reduced(node.shape(), {node.integer("axis", 0)}, node.integer("keepdims", 1) != 0);
}

Shape ofSqueeze(const Node& node) {
  Shape shape = node.shape();
  if (const Shape axes = node.list("axes", 1); !axes.empty()) return reduced(shape, axes, false);
  if (contains(shape, kUnknownSize)) throw NotInferred();
  std::erase(shape, 1);
  return shape;
}

Shape ofTopK(const Node& node) {
  Shape shape = node.shape();
  const bool isGiven = node.input(1) == nullptr || node.hasValues(1);
  shape[axisOf(node.integer("axis", -1), shape.size())] = isGiven ? node.list("k", 1).at(0) : kUnknownSize;
  return shape;
}

Shape ofLayerStatistics(const Node& node) {
  Shape shape = node.shape();
  for (size_t at = axisOf(node.integer("axis", -1), shape.size()); at < shape.size(); ++at) shape[at] = 1;
  return shape;
}

/// The outputs 1 and 2 are statistics, and the last is the sum before it is normalised.
Shape ofSkipNormalisation(const Node& node) {
  return node.output == 1 || node.output == 2 ? ofLayerStatistics(node) : node.shape();
}

Shape ofLoss(const Node& node) { return node.text("reduction") == "none" ? node.shape(1) : Shape(); }

Shape ofDeterminant(const Node& node) { return reduced(node.shape(), {-2, -1}, false); }

Shape ofGatedHalf(const Node& node) {
  Shape shape = node.shape();
  int64_t& size = shape[axisOf(-1, shape.size())];
  if (size > 0) size /= 2;
  return shape;
}

constexpr std::array kElementRules = {
    ShapeRule{"Abs Acos Acosh Asin Asinh Atan Atanh BatchNormalization Bernoulli BitwiseNot Cast Ceil Celu Clip Cos "
              "Cosh CumSum Elu Erf Exp EyeLike Floor Gelu GroupNormalization HardSigmoid HardSwish Hardmax Identity "
              "InstanceNormalization LRN LayerNormalization LeakyRelu Log LogSoftmax LpNormalization "
              "MeanVarianceNormalization Mish Neg PRelu RMSNormalization RandomNormalLike RandomUniformLike Reciprocal "
              "Relu ReverseSequence RotaryEmbedding Round Scatter ScatterElements ScatterND Selu Shrink Sigmoid Sign "
              "SimplifiedLayerNormalization Sin Sinh Softmax Softplus Softsign Sqrt Swish Tan Tanh TensorScatter "
              "ThresholdedRelu Trilu Dropout",
              "BiasAdd BiasGelu BiasSoftmax FastGelu Gelu GroupNorm Inverse QLinearLeakyRelu QLinearSigmoid "
              "QLinearSoftmax QuickGelu RotaryEmbedding SkipGroupNorm Trilu",
              ofFirstInput},
    ShapeRule{"CastLike DequantizeLinear", "", ofFirstInput, {1}},
    ShapeRule{"QuantizeLinear DynamicQuantizeLinear", "", ofFirstInput, {2, ElementType::UInt8}},
    ShapeRule{"DynamicQuantizeLinear", "", ofScalar, kGivesFloats, Outputs::Later},
    ShapeRule{"IsInf IsNaN Not", "", ofFirstInput, kGivesFlags},
    ShapeRule{"Dropout", "", ofFirstInput, kGivesFlags, Outputs::Later},
    ShapeRule{"Add BitShift BitwiseAnd BitwiseOr BitwiseXor Div Max Mean Min Mod Mul Pow Sub Sum",
              "QLinearAdd QLinearMul", ofBroadcast},
    ShapeRule{"And Equal Greater GreaterOrEqual Less LessOrEqual Or Xor", "", ofBroadcast, kGivesFlags},
    ShapeRule{"Where", "QLinearWhere", ofBroadcast, {1}},
    ShapeRule{"ReduceL1 ReduceL2 ReduceLogSum ReduceLogSumExp ReduceMax ReduceMean ReduceMin ReduceProd ReduceSum "
              "ReduceSumSquare",
              "QLinearReduceMean", ofReduction},
    ShapeRule{"ArgMax ArgMin", "", ofIndexOfExtreme, kGivesIndices},
    ShapeRule{"Squeeze", "", ofSqueeze},
    ShapeRule{"TopK", "", ofTopK},
    ShapeRule{"TopK", "", ofTopK, kGivesIndices, Outputs::Later},
    ShapeRule{"LayerNormalization", "", ofLayerStatistics, kGivesFloats, Outputs::Later},
    ShapeRule{"BatchNormalization", "", [](const Node& node) { return node.shape(3); }, {3}, Outputs::Later},
    ShapeRule{"", "SkipLayerNormalization SkipSimplifiedLayerNormalization", ofSkipNormalisation, {}, Outputs::All},
    ShapeRule{"NegativeLogLikelihoodLoss SoftmaxCrossEntropyLoss", "", ofLoss},
    ShapeRule{"SoftmaxCrossEntropyLoss", "", ofFirstInput, {}, Outputs::Later},
    ShapeRule{"Det", "", ofDeterminant},
    ShapeRule{"", "BiasSplitGelu", ofGatedHalf}};

}  // namespace

std::span<const ShapeRule> rulesOfElements() { return kElementRules; }

}  // namespace npu_doctor::shapes
