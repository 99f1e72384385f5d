// Operators that make, move, pick or repeat elements.
#include <array>

#include "node.h"

namespace npu_doctor::shapes {
namespace {

/// The shape that an input holds. If its values come at run time, its length still gives the rank.
Shape shapeHeldBy(const Node& node, size_t at) {
  if (node.hasValues(at)) return node.sizes(at);
  const int64_t rank = node.shape(at).at(0);
  if (rank < 0 || rank > static_cast<int64_t>(kHighestInferredRank)) throw NotInferred();
  Shape open(rank, kUnknownSize);
  return open;
}

/// The axes that a list of an operator is about, which are all unless it names some.
std::vector<size_t> namedAxes(const Shape& named, size_t rank) {
  std::vector<size_t> axes(named.empty() ? rank : named.size());
  for (size_t at = 0; at < axes.size(); ++at) axes[at] = named.empty() ? at : axisOf(named[at], rank);
  return axes;
}

Shape ofReshape(const Node& node) {
  Shape shape = node.input(1) != nullptr ? shapeHeldBy(node, 1) : node.list("shape");
  for (size_t at = 0; at < shape.size(); ++at) {
    if (shape[at] == 0 && !node.flag("allowzero")) shape[at] = node.shape().at(at);
  }
  if (std::ranges::count(shape, -1) != 1 || node.input(0) == nullptr) return shape;
  const double elements = node.input(0)->elements().value_or(NAN);
  int64_t& open = *std::ranges::find(shape, -1);
  open = 1;
  const int64_t others = productOf(shape);
  open = others > 0 ? wholeNumber(elements / static_cast<double>(others)) : kUnknownSize;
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
  for (const int64_t axis : node.list("perm")) shape.push_back(from[axisOf(axis, from.size())]);
  return shape.empty() ? Shape(from.rbegin(), from.rend()) : shape;
}

/// Joins the inputs from `first` on, which are `stride` apart.
Shape joined(const Node& node, size_t first, size_t stride) {
  Shape shape = node.shape(first);
  const size_t axis = axisOf(node.integer("axis", 0), shape.size());
  for (size_t at = first + stride; at < node.step.inputs.size(); at += stride) {
    const int64_t size = node.shape(at).at(axis);
    shape[axis] = size < 0 || shape[axis] < 0 ? kUnknownSize : shape[axis] + size;
  }
  return shape;
}

Shape ofSplit(const Node& node) {
  Shape shape = node.shape();
  int64_t& size = shape[axisOf(node.integer("axis", 0), shape.size())];
  if (const Shape sizes = node.list("split", 1); !sizes.empty()) {
    size = sizes.at(node.output);
  } else if (size >= 0) {
    const auto parts = static_cast<int64_t>(node.step.outputs.size());
    const int64_t each = (size + parts - 1) / parts;
    size = std::min(each, size - each * static_cast<int64_t>(node.output));
  }
  return shape;
}

/// Whether some value of an input is only known at run time.
bool isOpen(const Node& node, size_t at) {
  if (node.input(at) == nullptr) return false;
  return !node.hasValues(at) || std::ranges::any_of(node.values(at), [](double value) { return std::isnan(value); });
}

Shape ofSlice(const Node& node) {
  Shape shape = node.shape();
  const bool boundsAreOpen = isOpen(node, 1) || isOpen(node, 2);
  const size_t count = boundsAreOpen ? shapeHeldBy(node, 1).size() : node.list("starts", 1).size();
  const std::vector<size_t> axes = namedAxes(node.list("axes", 3), shape.size());
  for (size_t at = 0; at < count; ++at) {
    int64_t& size = shape[axes.at(at)];
    size = size < 0 || boundsAreOpen ? kUnknownSize : rangeOfSlice(node, at, size).count;
  }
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

Shape resizedTo(const Node& node, const Shape& sizes) {
  Shape shape = node.shape();
  const std::vector<size_t> axes = namedAxes(node.list("axes"), shape.size());
  const bool keepsRatio = node.text("keep_aspect_ratio_policy").starts_with("not_");
  for (size_t at = 0; at < axes.size(); ++at) shape[axes[at]] = keepsRatio ? kUnknownSize : sizes.at(at);
  return shape;
}

Shape ofResize(const Node& node) {
  if (node.input(3) != nullptr && node.input(3)->elements() != 0.0) return resizedTo(node, shapeHeldBy(node, 3));
  Shape shape = node.shape();
  const GraphAttribute* given = node.step.attribute("scales");
  const Numbers& scales =
      given != nullptr ? given->numbers : node.values(std::min<size_t>(node.step.inputs.size() - 1, 2));
  const std::vector<size_t> axes = namedAxes(node.list("axes"), shape.size());
  for (size_t at = 0; at < axes.size(); ++at) {
    int64_t& size = shape[axes[at]];
    // The runtimes multiply in single precision, in which ten times 0.7 is seven.
    if (size >= 0) size = wholeNumber(static_cast<float>(size) * static_cast<float>(scales.at(at)));
  }
  return shape;
}

Shape ofPad(const Node& node) {
  Shape shape = node.shape();
  const Shape pads = node.list("pads", 1);
  const std::vector<size_t> axes = namedAxes(node.list("", 3), shape.size());
  for (size_t at = 0; at < axes.size(); ++at) {
    if (shape[axes[at]] >= 0) shape[axes[at]] += pads.at(at) + pads.at(at + axes.size());
  }
  return shape;
}

Shape ofTile(const Node& node) {
  Shape shape = node.shape();
  const Shape repeats = shapeHeldBy(node, 1);
  for (size_t at = 0; at < shape.size(); ++at) shape[at] = productOf({shape[at], repeats.at(at)});
  return shape;
}

Shape ofGather(const Node& node) {
  Shape shape = node.shape();
  const Shape indices = node.shape(1);
  const auto place = shape.erase(shape.begin() + static_cast<ptrdiff_t>(axisOf(node.integer("axis", 0), shape.size())));
  shape.insert(place, indices.begin(), indices.end());
  return shape;
}

Shape ofGatherNd(const Node& node) {
  const Shape data = node.shape();
  Shape shape = node.shape(1);
  const int64_t indexed = shape[axisOf(-1, shape.size())];
  if (indexed < 0) throw NotInferred();
  shape.pop_back();
  for (size_t at = node.integer("batch_dims", 0) + indexed; at < data.size(); ++at) shape.push_back(data[at]);
  return shape;
}

Shape ofOneHot(const Node& node) {
  Shape shape = node.shape();
  const size_t axis = axisOf(node.integer("axis", -1), shape.size() + 1);
  shape.insert(shape.begin() + static_cast<ptrdiff_t>(axis), node.hasValues(1) ? node.sizes(1).at(0) : kUnknownSize);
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

Shape ofRange(const Node& node) {
  if (!node.hasValues(0) || !node.hasValues(1) || !node.hasValues(2) || node.values(2).at(0) == 0)
    return {kUnknownSize};
  const double steps = std::ceil((node.values(1).at(0) - node.values(0).at(0)) / node.values(2).at(0));
  return {steps < 0 ? 0 : wholeNumber(steps)};
}

Shape ofShape(const Node& node) { return {static_cast<int64_t>(sizesFromShape(node).size())}; }

Shape ofNonZero(const Node& node) { return {static_cast<int64_t>(node.shape().size()), kUnknownSize}; }

Shape ofSelectedBoxes(const Node& /*node*/) { return {kUnknownSize, 3}; }

constexpr std::array kLayoutRules = {
    ShapeRule{"Concat", "", [](const Node& node) { return joined(node, 0, 1); }},
    ShapeRule{"", "QLinearConcat", [](const Node& node) { return joined(node, 2, 3); }, {2}},
    ShapeRule{"ConstantOfShape", "", [](const Node& node) { return shapeHeldBy(node, 0); }, kGivesFloats},
    ShapeRule{
        "BlackmanWindow HammingWindow HannWindow", "", [](const Node& node) { return node.sizes(0); }, {kNoInput}},
    ShapeRule{"Expand", "", [](const Node& node) { return broadcast(node.shape(), shapeHeldBy(node, 1)); }},
    ShapeRule{"GatherElements", "", [](const Node& node) { return node.shape(1); }},
    ShapeRule{"DepthToSpace SpaceToDepth", "", ofBlocks},
    ShapeRule{"Flatten", "", ofFlatten},
    ShapeRule{"Gather", "", ofGather},
    ShapeRule{"GatherND", "GatherND", ofGatherNd},
    ShapeRule{"NonMaxSuppression", "", ofSelectedBoxes, kGivesIndices},
    ShapeRule{"NonZero", "", ofNonZero, kGivesIndices},
    ShapeRule{"OneHot", "", ofOneHot, {2}},
    ShapeRule{"Pad", "", ofPad},
    ShapeRule{"Range", "", ofRange},
    ShapeRule{"Reshape", "", ofReshape},
    ShapeRule{"Resize Upsample", "", ofResize},
    ShapeRule{"Shape", "", ofShape, kGivesIndices},
    ShapeRule{"SequenceLength Size", "", ofScalar, kGivesIndices},
    ShapeRule{"Slice", "", ofSlice},
    ShapeRule{"Split", "", ofSplit, {}, Outputs::All},
    ShapeRule{"Tile", "", ofTile},
    ShapeRule{"Transpose", "", ofTranspose},
    ShapeRule{"Unsqueeze", "", ofUnsqueeze}};

}  // namespace

SliceRange rangeOfSlice(const Node& node, size_t at, int64_t size) {
  const Shape strides = node.list("steps", 4);
  const int64_t stride = strides.empty() || strides.at(at) == 0 ? 1 : strides[at];
  const int64_t backwards = stride < 0 ? 1 : 0;
  const auto bound = [&](int64_t place) {
    return std::clamp<int64_t>(place < 0 ? place + size : place, -backwards, size - backwards);
  };
  const int64_t first = bound(node.list("starts", 1).at(at));
  const int64_t span = bound(node.list("ends", 2).at(at)) - first;
  return {first, std::max<int64_t>(0, (span + stride + (stride > 0 ? -1 : 1)) / stride), stride};
}

Shape sizesFromShape(const Node& node) {
  const Shape all = node.shape();
  const auto rank = static_cast<int64_t>(all.size());
  const auto bounded = [&](int64_t axis) { return std::clamp<int64_t>(axis < 0 ? axis + rank : axis, 0, rank); };
  const int64_t start = bounded(node.integer("start", 0));
  return {all.begin() + start, all.begin() + std::max(start, bounded(node.integer("end", rank)))};
}

std::span<const ShapeRule> rulesOfLayout() { return kLayoutRules; }

}  // namespace npu_doctor::shapes
