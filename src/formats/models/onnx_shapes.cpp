#include <functional>
#include <stdexcept>

#include "npu_doctor/formats/graph.h"

namespace npu_doctor {
namespace {

/// Thrown where an operator's shape cannot be told.
struct NotInferred {};

using Numbers = std::vector<double>;

/// One operator, with what is known of its inputs.
class Node {
 public:
  Node(const ModelGraph& graph, const GraphOperator& operation) : step(operation), graph_(graph) {}

  [[nodiscard]] const GraphTensor* input(size_t at) const { return graph_.tensorAt(step.inputs, at); }
  [[nodiscard]] Shape shape(size_t at = 0) const {
    if (input(at) == nullptr || !input(at)->shape) throw NotInferred();
    return *input(at)->shape;
  }
  [[nodiscard]] Numbers values(size_t at) const {
    if (input(at) == nullptr || !input(at)->values) throw NotInferred();
    return *input(at)->values;
  }
  [[nodiscard]] int64_t integer(std::string_view name, int64_t fallback) const {
    return wholeNumber(step.number(name, static_cast<double>(fallback)));
  }
  /// A list that older operator sets give as an attribute, and newer ones as an input.
  [[nodiscard]] Shape list(std::string_view name, size_t at, Shape fallback = {}) const {
    const GraphAttribute* attribute = step.attribute(name);
    if (attribute == nullptr && input(at) == nullptr) return fallback;
    Shape whole;
    for (const double number : attribute != nullptr ? attribute->numbers : values(at))
      whole.push_back(wholeNumber(number));
    return whole;
  }
  [[nodiscard]] std::string text(std::string_view name) const {
    return step.attribute(name) == nullptr ? "" : step.attribute(name)->text;
  }

  const GraphOperator& step;

 private:
  const ModelGraph& graph_;
};

constexpr size_t kNoInput = SIZE_MAX;

size_t axisOf(int64_t axis, size_t rank) {
  const int64_t counted = axis < 0 ? axis + static_cast<int64_t>(rank) : axis;
  if (counted < 0 || counted >= static_cast<int64_t>(rank)) throw NotInferred();
  return counted;
}

int64_t productOf(const Shape& shape, size_t from = 0, size_t to = SIZE_MAX) {
  double product = 1;
  for (size_t at = from; at < std::min(to, shape.size()); ++at) {
    if (shape[at] < 0) return kUnknownSize;
    product *= static_cast<double>(shape[at]);
  }
  return wholeNumber(product);
}

Shape broadcast(Shape one, Shape other) {
  if (one.size() < other.size()) std::swap(one, other);
  for (size_t at = 0; at < other.size(); ++at) {
    int64_t& size = one[one.size() - other.size() + at];
    if (size == 1 || (size < 0 && other[at] != 1)) size = other[at];
  }
  return one;
}

Shape ofBroadcast(const Node& node) {
  Shape shape;
  for (size_t at = 0; at < node.step.inputs.size(); ++at) shape = broadcast(shape, node.shape(at));
  return shape;
}

/// A convolution or pooling.
Shape ofWindow(const Node& node) {
  Shape shape = node.shape();
  const bool transposed = node.step.type == "ConvTranspose";
  const size_t spatial = axisOf(2, shape.size()) > 0 ? shape.size() - 2 : 0;
  Shape kernel = node.list("kernel_shape", kNoInput);
  if (hasText(node.step.type, "Conv")) {
    const Shape weights = node.shape(node.step.type == "QLinearConv" ? 3 : 1);
    if (weights.size() != shape.size()) throw NotInferred();
    kernel.assign(weights.begin() + 2, weights.end());
    shape[1] = transposed ? weights[1] * node.integer("group", 1) : weights[0];
  }
  const Shape strides = node.list("strides", kNoInput, Shape(spatial, 1));
  const Shape dilations = node.list("dilations", kNoInput, Shape(spatial, 1));
  const Shape pads = node.list("pads", kNoInput, Shape(2 * spatial, 0));
  const Shape extra = node.list("output_padding", kNoInput, Shape(spatial, 0));
  const Shape given = node.list("output_shape", kNoInput);
  const bool same = node.text("auto_pad").starts_with("SAME");
  for (size_t at = 0; at < spatial; ++at) {
    int64_t& size = shape[at + 2];
    const int64_t stride = std::max<int64_t>(strides.at(at), 1);
    const int64_t reach = (kernel.at(at) - 1) * dilations.at(at) + 1 - pads.at(at) - pads.at(at + spatial);
    if (given.size() == spatial) {
      size = given[at];
    } else if (size >= 0 && transposed) {
      size = same ? size * stride : (size - 1) * stride + reach + extra.at(at);
    } else if (size >= 0 && same) {
      size = (size + stride - 1) / stride;
    } else if (size >= 0 && node.integer("ceil_mode", 0) != 0) {
      // A window that would start after the input's end is left out.
      size = std::min(size - reach + stride - 1, size + pads.at(at) - 1) / stride + 1;
    } else if (size >= 0) {
      size = (size - reach) / stride + 1;
    }
  }
  return shape;
}

Shape ofGlobalPool(const Node& node) {
  Shape shape = node.shape();
  for (size_t at = 2; at < shape.size(); ++at) shape[at] = 1;
  return shape;
}

Shape ofGemm(const Node& node) {
  return {node.shape(0).at(node.integer("transA", 0) != 0 ? 1 : 0),
          node.shape(1).at(node.integer("transB", 0) != 0 ? 0 : 1)};
}

Shape ofMatMul(const Node& node) {
  const Shape left = node.shape(0);
  const Shape right = node.shape(node.step.type == "QLinearMatMul" ? 3 : 1);
  const auto batches = [](const Shape& shape) {
    return shape.size() > 2 ? Shape(shape.begin(), shape.end() - 2) : Shape();
  };
  Shape shape = broadcast(batches(left), batches(right));
  if (left.size() > 1) shape.push_back(left[left.size() - 2]);
  if (right.size() > 1) shape.push_back(right.back());
  return shape;
}

Shape ofReshape(const Node& node) {
  Shape shape = node.list("shape", 1);
  for (size_t at = 0; at < shape.size(); ++at) {
    if (shape[at] == 0 && node.integer("allowzero", 0) == 0) shape[at] = node.shape().at(at);
  }
  if (std::ranges::count(shape, -1) != 1 || node.input(0) == nullptr || !node.input(0)->elements()) return shape;
  int64_t& open = *std::ranges::find(shape, -1);
  open = 1;
  const int64_t others = productOf(shape);
  open = others > 0 ? productOf(node.shape()) / others : kUnknownSize;
  return shape;
}

Shape ofFlatten(const Node& node) {
  const Shape shape = node.shape();
  const int64_t given = node.integer("axis", 1);
  const size_t axis = given < 0 ? axisOf(given, shape.size()) : given;
  return {productOf(shape, 0, axis), productOf(shape, axis)};
}

Shape ofTranspose(const Node& node) {
  const Shape from = node.shape();
  Shape shape;
  for (const int64_t axis : node.list("perm", kNoInput)) shape.push_back(from[axisOf(axis, from.size())]);
  return shape.empty() ? Shape(from.rbegin(), from.rend()) : shape;
}

Shape ofConcat(const Node& node) {
  Shape shape = node.shape();
  const size_t axis = axisOf(node.integer("axis", 0), shape.size());
  for (size_t at = 1; at < node.step.inputs.size(); ++at) {
    const int64_t size = node.shape(at).at(axis);
    shape[axis] = size < 0 || shape[axis] < 0 ? kUnknownSize : shape[axis] + size;
  }
  return shape;
}

struct Range {
  int64_t first;
  int64_t count;
  int64_t stride;
};

Range rangeOfSlice(const Node& node, size_t at, int64_t size) {
  const Shape strides = node.list("steps", 4);
  const int64_t stride = strides.empty() || strides.at(at) == 0 ? 1 : strides[at];
  const auto bound = [&](int64_t place) {
    return std::clamp<int64_t>(place < 0 ? place + size : place, stride > 0 ? 0 : -1, stride > 0 ? size : size - 1);
  };
  const int64_t first = bound(node.list("starts", 1).at(at));
  const int64_t span = bound(node.list("ends", 2).at(at)) - first;
  return {first, std::max<int64_t>(0, (span + stride + (stride > 0 ? -1 : 1)) / stride), stride};
}

Shape ofSlice(const Node& node) {
  Shape shape = node.shape();
  const Shape axes = node.list("axes", 3);
  for (size_t at = 0; at < node.list("starts", 1).size(); ++at) {
    int64_t& size = shape[axisOf(axes.empty() ? static_cast<int64_t>(at) : axes.at(at), shape.size())];
    if (size >= 0) size = rangeOfSlice(node, at, size).count;
  }
  return shape;
}

/// Without these axes, or with a size of one along each.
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
  if (node.integer("noop_with_empty_axes", 0) != 0 && node.list("axes", 1).empty()) return node.shape();
  const bool findsIndex = node.step.type.starts_with("Arg");
  return reduced(node.shape(), findsIndex ? Shape{node.integer("axis", 0)} : node.list("axes", 1),
                 node.integer("keepdims", 1) != 0);
}

Shape ofSqueeze(const Node& node) {
  Shape shape = node.shape();
  if (const Shape axes = node.list("axes", 1); !axes.empty()) return reduced(shape, axes, false);
  if (contains(shape, kUnknownSize)) throw NotInferred();
  std::erase(shape, 1);
  return shape;
}

Shape ofUnsqueeze(const Node& node) {
  const Shape from = node.shape();
  const Shape axes = node.list("axes", 1);
  Shape shape(from.size() + axes.size(), INT64_MIN);
  for (const int64_t axis : axes) shape[axisOf(axis, shape.size())] = 1;
  size_t next = 0;
  for (int64_t& size : shape) size = size == INT64_MIN ? from.at(next++) : size;
  return shape;
}

Shape ofResize(const Node& node) {
  if (node.step.attribute("axes") != nullptr) throw NotInferred();
  if (node.input(3) != nullptr) return node.list("", 3);
  Shape shape = node.shape();
  const GraphAttribute* given = node.step.attribute("scales");
  const Numbers scales = given != nullptr ? given->numbers : node.values(node.step.inputs.size() == 2 ? 1 : 2);
  for (size_t at = 0; at < shape.size(); ++at) {
    if (shape[at] >= 0) shape[at] = wholeNumber(static_cast<double>(shape[at]) * scales.at(at));
  }
  return shape;
}

Shape ofPad(const Node& node) {
  Shape shape = node.shape();
  const Shape pads = node.list("pads", 1);
  for (size_t at = 0; at < shape.size(); ++at)
    shape[at] += shape[at] < 0 ? 0 : pads.at(at) + pads.at(at + shape.size());
  return shape;
}

Shape ofTile(const Node& node) {
  Shape shape = node.shape();
  for (size_t at = 0; at < shape.size(); ++at) shape[at] = productOf({shape[at], node.list("", 1).at(at)});
  return shape;
}

Shape ofGather(const Node& node) {
  Shape shape = node.shape();
  const Shape indices = node.shape(1);
  const auto place = shape.erase(shape.begin() + static_cast<ptrdiff_t>(axisOf(node.integer("axis", 0), shape.size())));
  shape.insert(place, indices.begin(), indices.end());
  return shape;
}

Shape ofBlocks(const Node& node) {
  Shape shape = node.shape();
  const int64_t block = std::clamp<int64_t>(node.integer("blocksize", 1), 1, 1024);
  const auto scale = [&](size_t axis, int64_t factor, bool grows) {
    if (shape.at(axis) >= 0) shape[axis] = grows ? shape[axis] * factor : shape[axis] / factor;
  };
  const bool toSpace = node.step.type == "DepthToSpace";
  scale(1, block * block, !toSpace);
  scale(2, block, toSpace);
  scale(3, block, toSpace);
  return shape;
}

/// The sizes that a Shape node gives, which may be those of a range of axes.
Shape sizesFromShape(const Node& node) {
  const Shape all = node.shape();
  const auto rank = static_cast<int64_t>(all.size());
  const auto bounded = [&](int64_t axis) { return std::clamp<int64_t>(axis < 0 ? axis + rank : axis, 0, rank); };
  const int64_t start = bounded(node.integer("start", 0));
  return {all.begin() + start, all.begin() + std::max(start, bounded(node.integer("end", rank)))};
}

Shape ofShape(const Node& node) { return {static_cast<int64_t>(sizesFromShape(node).size())}; }

using ShapeRule = Shape (*)(const Node&);

ShapeRule shapeRuleFor(const std::string& type) {
  static const std::map<std::string, ShapeRule> kRules = [] {
    const std::vector<std::pair<const char*, ShapeRule>> rows = {
        {"Abs Acos Asin Atan BatchNormalization Cast Ceil Celu Clip Cos CumSum DequantizeLinear Dropout "
         "DynamicQuantizeLinear Elu Erf Exp Floor Gelu GroupNormalization HardSigmoid HardSwish Hardmax Identity "
         "InstanceNormalization IsNaN LRN LayerNormalization LeakyRelu Log LogSoftmax LpNormalization Mish Neg Not "
         "QuantizeLinear Reciprocal Relu Round ScatterElements ScatterND Selu Sigmoid Sign Sin Softmax Softplus "
         "Softsign Sqrt Tan Tanh ThresholdedRelu Trilu",
         [](const Node& node) { return node.shape(); }},
        {"Add And Div Equal Greater GreaterOrEqual Less LessOrEqual Max Mean Min Mod Mul Or PRelu Pow Sub Sum Where "
         "Xor",
         ofBroadcast},
        {"AveragePool Conv ConvInteger ConvTranspose LpPool MaxPool QLinearConv", ofWindow},
        {"GlobalAveragePool GlobalLpPool GlobalMaxPool", ofGlobalPool},
        {"ArgMax ArgMin ReduceL1 ReduceL2 ReduceLogSum ReduceLogSumExp ReduceMax ReduceMean ReduceMin ReduceProd "
         "ReduceSum ReduceSumSquare",
         ofReduction},
        {"MatMul MatMulInteger QLinearMatMul", ofMatMul},
        {"Resize Upsample", ofResize},
        {"DepthToSpace SpaceToDepth", ofBlocks},
        {"ConstantOfShape", [](const Node& node) { return node.list("", 0); }},
        {"Expand", [](const Node& node) { return broadcast(node.shape(), node.list("", 1)); }},
        {"GatherElements", [](const Node& node) { return node.shape(1); }},
        {"Concat", ofConcat},
        {"Flatten", ofFlatten},
        {"Gather", ofGather},
        {"Gemm", ofGemm},
        {"Pad", ofPad},
        {"Reshape", ofReshape},
        {"Shape", ofShape},
        {"Slice", ofSlice},
        {"Squeeze", ofSqueeze},
        {"Tile", ofTile},
        {"Transpose", ofTranspose},
        {"Unsqueeze", ofUnsqueeze}};
    std::map<std::string, ShapeRule> rules;
    for (const auto& [types, rule] : rows) {
      for (const std::string& one : split(types)) rules[one] = rule;
    }
    return rules;
  }();
  const auto found = kRules.find(type);
  return found == kRules.end() ? nullptr : found->second;
}

Shape shapeOfOutput(const Node& node, size_t output) {
  if (node.step.type == "Split") {
    Shape shape = node.shape();
    int64_t& size = shape[axisOf(node.integer("axis", 0), shape.size())];
    const Shape sizes = node.list("split", 1);
    const auto parts = static_cast<int64_t>(node.step.outputs.size());
    const int64_t each = (size + parts - 1) / parts;
    if (!sizes.empty() || size >= 0)
      size = sizes.empty() ? std::min(each, size - each * static_cast<int64_t>(output)) : sizes.at(output);
    return shape;
  }
  const ShapeRule rule = shapeRuleFor(node.step.type);
  if (rule == nullptr || output > 0) throw NotInferred();
  return rule(node);
}

ElementType typeOfOutput(const Node& node, size_t output) {
  static const Strings kGiveFlags = split("And Equal Greater GreaterOrEqual IsNaN Less LessOrEqual Not Or Xor");
  static const Strings kGiveIndices = split("ArgMax ArgMin NonMaxSuppression NonZero Shape Size");
  const std::string& type = node.step.type;
  const auto ofInput = [&](size_t at, ElementType fallback = ElementType::Other) {
    return node.input(at) == nullptr ? fallback : node.input(at)->type;
  };
  if (type == "Cast") return onnxElementType(node.integer("to", 0));
  if (type == "QuantizeLinear") return ofInput(2, ElementType::UInt8);
  if (type == "DequantizeLinear" || type == "Where") return ofInput(1);
  if (type.starts_with("QLinear")) return ofInput(7);
  if (type.ends_with("Integer")) return ElementType::Int32;
  if (contains(kGiveFlags, type)) return ElementType::Bool;
  if (contains(kGiveIndices, type) || (type == "TopK" && output == 1)) return ElementType::Int64;
  const bool keepsType = type == "Split" || (output == 0 && shapeRuleFor(type) != nullptr && type != "ConstantOfShape");
  return keepsType ? ofInput(0) : ElementType::Other;
}

/// Exporters compute sizes from Shape with a few small operators.
Numbers valuesOfOutput(const Node& node, const GraphTensor& output) {
  const std::string& type = node.step.type;
  Numbers values;
  if (type == "Shape" && !contains(node.shape(), kUnknownSize) && output.shape == ofShape(node)) {
    for (const int64_t size : sizesFromShape(node)) values.push_back(static_cast<double>(size));
    return values;
  }
  const Numbers first = node.values(0);
  if (type == "Gather" && node.shape().size() == 1) {
    for (const int64_t index : node.list("", 1)) values.push_back(first[axisOf(index, first.size())]);
  } else if (type == "Slice" && node.shape().size() == 1) {
    const Range range = rangeOfSlice(node, 0, static_cast<int64_t>(first.size()));
    for (int64_t at = 0; at < range.count; ++at) values.push_back(first.at(range.first + at * range.stride));
  } else if (type == "Concat" && node.shape().size() == 1) {
    for (size_t at = 0; at < node.step.inputs.size(); ++at) append(values, node.values(at));
  } else if (globMatches("Add|Sub|Mul|Div", type)) {
    const Numbers second = node.values(1);
    for (size_t at = 0; at < std::max(first.size(), second.size()); ++at) {
      const double left = first.at(first.size() == 1 ? 0 : at);
      const double right = second.at(second.size() == 1 ? 0 : at);
      if (type == "Div" && right == 0) throw NotInferred();
      values.push_back(type == "Add"   ? left + right
                       : type == "Sub" ? left - right
                       : type == "Mul" ? left * right
                                       : left / right);
    }
  } else if (globMatches("Cast|Floor|Identity|Reshape|Squeeze|Unsqueeze", type)) {
    values = first;
  } else {
    throw NotInferred();
  }
  for (double& value : values)
    value = type == "Floor" ? std::floor(value) : output.type == ElementType::Float32 ? value : std::trunc(value);
  return values;
}

/// Runs a step of inference, which may find that it lacks something.
void attempt(const std::function<void()>& step) {
  try {
    step();
  } catch (const NotInferred&) {
    return;
  } catch (const std::out_of_range&) {
    return;
  }
}

/// The integer side of a QuantizeLinear or DequantizeLinear gets that operator's scale and zero point.
void addQuantisation(const Node& node, GraphTensor& tensor) {
  if (node.input(1) == nullptr) return;
  tensor.quantisation = node.input(1)->elements().value_or(1) > 1 ? Quantisation::PerAxis : Quantisation::PerTensor;
  tensor.scales = extremesOf(node.input(1)->values.value_or(Numbers()));
  tensor.zeroPoints = node.input(2) == nullptr ? Numbers{0} : extremesOf(node.input(2)->values.value_or(Numbers()));
}

}  // namespace

void inferOnnxShapes(ModelGraph& graph) {
  constexpr size_t kHighestRank = 32;
  for (const GraphOperator& step : graph.operators) {
    const Node node(graph, step);
    const auto isConstant = [&](int32_t input) { return input == kNoTensor || graph.tensors[input].constant; };
    const bool ofKnownSize = step.type == "Shape" && node.input(0) != nullptr && node.input(0)->elements();
    const bool foldable = shapeRuleFor(step.type) != nullptr || step.type == "Split" || step.type == "Range";
    const bool constant =
        ofKnownSize || (foldable && !step.inputs.empty() && std::ranges::all_of(step.inputs, isConstant));
    for (size_t at = 0; at < step.outputs.size() && step.type != "Constant"; ++at) {
      if (step.outputs[at] == kNoTensor) continue;
      GraphTensor& output = graph.tensors[step.outputs[at]];
      output.constant = constant;
      if (output.type == ElementType::Other) output.type = typeOfOutput(node, at);
      if (!output.elements()) {
        attempt([&] {
          Shape shape = shapeOfOutput(node, at);
          for (int64_t& size : shape) size = std::max(wholeNumber(static_cast<double>(size)), kUnknownSize);
          if (shape.size() <= kHighestRank) output.shape = shape;
        });
      }
      if (constant && output.elements().value_or(kSmallConstant + 1) <= kSmallConstant)
        attempt([&] { output.values = valuesOfOutput(node, output); });
      if (step.type == "QuantizeLinear") addQuantisation(node, output);
    }
    if (step.type == "DequantizeLinear" && node.input(0) != nullptr)
      addQuantisation(node, graph.tensors[step.inputs[0]]);
  }
}

}  // namespace npu_doctor
