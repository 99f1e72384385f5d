// Convolutions, pooling, products of matrices, recurrent layers and attention.
#include <array>

#include "node.h"
#include "npu_doctor/formats/einsum.h"

namespace npu_doctor::shapes {
namespace {

/// In these quantised operators, a scale and a zero point stand between the input and the weights.
Shape weightsOf(const Node& node) {
  return node.shape(hasText(node.step.type, "QLinear") || node.step.type.ends_with("QGemm") ? 3 : 1);
}

bool hasChannelsLast(const Node& node) { return node.flag("channels_last") || hasText(node.step.type, ".Nhwc"); }

/// The first of an image's spatial axes.
size_t firstSpatialAxis(const Node& node, const Shape& image) {
  if (image.size() < 3) throw NotInferred();
  return hasChannelsLast(node) ? 1 : 2;
}

/// The image after a window of this size has moved over it.
Shape afterWindow(const Node& node, const Shape& kernel) {
  Shape shape = node.shape();
  const size_t first = firstSpatialAxis(node, shape);
  const size_t spatial = shape.size() - 2;
  const Shape strides = node.list("strides", SIZE_MAX, Shape(spatial, 1));
  const Shape dilations = node.list("dilations", SIZE_MAX, Shape(spatial, 1));
  const Shape pads = node.list("pads", SIZE_MAX, Shape(2 * spatial, 0));
  const Shape extra = node.list("output_padding", SIZE_MAX, Shape(spatial, 0));
  const Shape given = node.list("output_shape");
  const bool transposed = node.step.type == "ConvTranspose" || node.step.type == "MaxUnpool";
  const bool same = node.text("auto_pad").starts_with("SAME");
  for (size_t at = 0; at < spatial; ++at) {
    int64_t& size = shape[first + at];
    const int64_t stride = std::max<int64_t>(strides.at(at), 1);
    const int64_t reach = (kernel.at(at) - 1) * dilations.at(at) + 1 - pads.at(at) - pads.at(at + spatial);
    if (given.size() >= spatial) {
      size = given[given.size() - spatial + at];
    } else if (size < 0 || kernel[at] < 0) {
      size = kUnknownSize;
    } else if (transposed) {
      size = same ? size * stride : (size - 1) * stride + reach + extra.at(at);
    } else if (same) {
      size = (size + stride - 1) / stride;
    } else if (node.flag("ceil_mode")) {
      // A window that would start after the input's end is left out.
      size = std::min(size - reach + stride - 1, size + pads.at(at) - 1) / stride + 1;
    } else {
      size = (size - reach) / stride + 1;
    }
  }
  return shape;
}

Shape ofPool(const Node& node) { return afterWindow(node, node.list("kernel_shape")); }

Shape ofUnpool(const Node& node) { return node.input(2) != nullptr ? node.sizes(2) : ofPool(node); }

Shape ofConvolution(const Node& node) {
  const Shape weights = weightsOf(node);
  if (weights.size() < 3 || weights.size() != node.shape().size()) throw NotInferred();
  // Of the operators with channels last, only this one has its weights in that order too.
  const ptrdiff_t first = node.step.type.ends_with(".NhwcConv") ? 1 : 2;
  Shape shape = afterWindow(node, node.list("kernel_shape", SIZE_MAX, Shape(weights.begin() + first, weights.end())));
  const bool transposed = node.step.type == "ConvTranspose";
  shape[hasChannelsLast(node) ? shape.size() - 1 : 1] =
      transposed ? productOf({weights[1], node.integer("group", 1)}) : weights[0];
  return shape;
}

Shape ofGlobalPool(const Node& node) {
  Shape shape = node.shape();
  const size_t first = firstSpatialAxis(node, shape);
  for (size_t at = 0; at + 2 < shape.size(); ++at) shape[first + at] = 1;
  return shape;
}

Shape ofRegions(const Node& node) {
  const Shape pooled =
      node.list("pooled_shape", SIZE_MAX, {node.integer("output_height", 1), node.integer("output_width", 1)});
  return {node.shape(1).at(0), node.shape().at(1), pooled.at(0), pooled.at(1)};
}

Shape ofGridSample(const Node& node) {
  Shape shape = node.shape();
  const Shape grid = node.shape(1);
  for (size_t at = 2; at < shape.size(); ++at) shape[at] = grid.at(at - 1);
  return shape;
}

Shape ofGemm(const Node& node) {
  return {node.shape().at(node.flag("transA") ? 1 : 0), weightsOf(node).at(node.flag("transB") ? 0 : 1)};
}

/// A factor of FusedMatMul, after the transpositions that were fused into it.
Shape asMultiplied(Shape shape, bool batchIsTransposed, bool isTransposed) {
  if (batchIsTransposed && shape.size() > 2) std::rotate(shape.begin(), shape.begin() + 1, shape.end() - 1);
  if (isTransposed && shape.size() > 1) std::swap(shape[shape.size() - 2], shape.back());
  return shape;
}

Shape ofMatMul(const Node& node) {
  const Shape left = asMultiplied(node.shape(), node.flag("transBatchA"), node.flag("transA"));
  const Shape right = asMultiplied(weightsOf(node), node.flag("transBatchB"), node.flag("transB"));
  const auto batches = [](const Shape& shape) {
    return shape.size() > 2 ? Shape(shape.begin(), shape.end() - 2) : Shape();
  };
  Shape shape = broadcast(batches(left), batches(right));
  if (left.size() > 1) shape.push_back(left[left.size() - 2]);
  if (right.size() > 1) shape.push_back(right.back());
  return shape;
}

/// The weights are packed into blocks, so an attribute gives their columns.
Shape ofPackedMatMul(const Node& node) {
  Shape shape = node.shape();
  shape[axisOf(-1, shape.size())] = node.integer("N", kUnknownSize);
  return shape;
}

Shape ofEinsum(const Node& node) {
  std::optional<EinsumSizes> sizes = einsumSizes(node.graph, node.step);
  if (!sizes) throw NotInferred();
  return std::move(sizes->output);
}

/// The first output has every step, and the others the last state.
Shape ofRecurrence(const Node& node) {
  const Shape input = node.shape();
  const int64_t directions = node.text("direction") == "bidirectional" ? 2 : 1;
  const int64_t hidden = node.integer("hidden_size", kUnknownSize);
  if (node.flag("layout"))
    return node.output == 0 ? Shape{input.at(0), input.at(1), directions, hidden}
                            : Shape{input.at(0), directions, hidden};
  return node.output == 0 ? Shape{input.at(0), directions, input.at(1), hidden}
                          : Shape{directions, input.at(1), hidden};
}

int64_t fractionOf(int64_t size, int64_t numerator, int64_t denominator) {
  return size < 0 || denominator <= 0 ? kUnknownSize : size * numerator / denominator;
}

/// One matrix of weights makes the queries, the keys and the values.
Shape ofProjectingAttention(const Node& node) {
  const Shape input = node.shape();
  const Shape widths = node.list("qkv_hidden_sizes");
  return {input.at(0), input.at(1), widths.empty() ? fractionOf(node.shape(1).at(1), 1, 3) : widths.at(2)};
}

Shape ofMultiHeadAttention(const Node& node) {
  const Shape query = node.shape();
  int64_t width = query.at(2);
  if (query.size() == 5) {
    width = productOf({query[2], query[4]});
  } else if (node.input(2) != nullptr) {
    const Shape value = node.shape(2);
    width = value.size() == 4 ? productOf({value[1], value[3]}) : value.at(2);
  }
  return {query[0], query[1], width};
}

/// Without an input for the keys, the first holds the keys and the values too.
Shape ofGroupQueryAttention(const Node& node) {
  Shape shape = node.shape();
  const int64_t heads = node.integer("num_heads", 0);
  if (node.input(1) == nullptr)
    shape.at(2) = fractionOf(shape.at(2), heads, heads + 2 * node.integer("kv_num_heads", 0));
  return shape;
}

Shape ofStandardAttention(const Node& node) {
  Shape shape = node.shape();
  const int64_t width = node.shape(2).at(axisOf(-1, shape.size()));
  const bool headsAreJoined = shape.size() == 3;
  shape.back() =
      headsAreJoined ? fractionOf(width, node.integer("q_num_heads", 0), node.integer("kv_num_heads", 0)) : width;
  return shape;
}

/// The second output has the length of each sentence.
Shape ofEmbedding(const Node& node) {
  const Shape words = node.shape();
  return node.output == 1 ? Shape{words.at(0)} : Shape{words.at(0), words.at(1), node.shape(2).at(1)};
}

constexpr std::array kLayerRules = {
    ShapeRule{"Conv ConvTranspose DeformConv", "FusedConv NhwcConv NhwcFusedConv", ofConvolution},
    ShapeRule{"ConvInteger", "", ofConvolution, kGivesSums},
    ShapeRule{"QLinearConv", "QLinearConv", ofConvolution, {7}},
    ShapeRule{"AveragePool LpPool MaxPool", "NhwcMaxPool QLinearAveragePool", ofPool},
    ShapeRule{"MaxPool", "", ofPool, kGivesIndices, Outputs::Later},
    ShapeRule{"MaxUnpool", "", ofUnpool},
    ShapeRule{"GlobalAveragePool GlobalLpPool GlobalMaxPool", "QLinearGlobalAveragePool", ofGlobalPool},
    ShapeRule{"MaxRoiPool RoiAlign", "", ofRegions},
    ShapeRule{"GridSample", "GridSample", ofGridSample},
    ShapeRule{"Gemm", "FusedGemm", ofGemm},
    ShapeRule{"", "QGemm", ofGemm, {8, ElementType::Float32}},
    ShapeRule{"MatMul", "DynamicQuantizeMatMul FusedMatMul GemmFastGelu TransposeMatMul", ofMatMul},
    ShapeRule{"MatMulInteger", "MatMulInteger16", ofMatMul, kGivesSums},
    ShapeRule{"", "MatMulIntegerToFloat", ofMatMul, {2}},
    ShapeRule{"QLinearMatMul", "", ofMatMul, {7}},
    ShapeRule{"", "MatMulBnb4 MatMulNBits", ofPackedMatMul},
    ShapeRule{"Einsum", "", ofEinsum},
    ShapeRule{"GRU LSTM RNN", "DynamicQuantizeLSTM", ofRecurrence, {}, Outputs::All},
    ShapeRule{"Attention", "", ofStandardAttention},
    ShapeRule{"", "Attention", ofProjectingAttention},
    ShapeRule{"", "QAttention", ofProjectingAttention, {2}},
    ShapeRule{"", "MultiHeadAttention", ofMultiHeadAttention},
    ShapeRule{"", "GroupQueryAttention", ofGroupQueryAttention},
    ShapeRule{"", "EmbedLayerNormalization", ofEmbedding, {2}},
    ShapeRule{"", "EmbedLayerNormalization", ofEmbedding, {kNoInput}, Outputs::Later}};

}  // namespace

std::span<const ShapeRule> rulesOfLayers() { return kLayerRules; }

}  // namespace npu_doctor::shapes
