#include <fmt/format.h>

#include <array>
#include <bit>
#include <deque>
#include <unordered_map>

#include "npu_doctor/base/bytes.h"
#include "npu_doctor/base/error.h"
#include "npu_doctor/base/half.h"
#include "npu_doctor/formats/graph.h"
#include "npu_doctor/formats/onnx_names.h"
#include "npu_doctor/formats/protobuf.h"

namespace npu_doctor {
namespace {

constexpr size_t kMostOfAList = 4096;

/// A repeated field, packed or not. It is cut short past kMostOfAList.
std::vector<double> numbersIn(std::string_view message, uint32_t number, bool areFloats = false) {
  using protozero::pbf_wire_type;
  std::vector<double> found;
  const auto addAll = [&](const auto& packed) {
    for (auto one = packed.begin(); one != packed.end() && found.size() < kMostOfAList; ++one)
      found.push_back(static_cast<double>(*one));
  };
  for (protozero::pbf_reader reader(message.data(), message.size());
       found.size() < kMostOfAList && reader.next(number);) {
    if (reader.wire_type() == pbf_wire_type::varint) {
      found.push_back(static_cast<double>(reader.get_int64()));
    } else if (reader.wire_type() == pbf_wire_type::fixed32) {
      found.push_back(reader.get_float());
    } else if (reader.wire_type() != pbf_wire_type::length_delimited) {
      reader.skip();
    } else if (areFloats) {
      addAll(reader.get_packed_float());
    } else {
      addAll(reader.get_packed_int64());
    }
  }
  return found;
}

std::optional<std::vector<double>> valuesIn(std::string_view message, const GraphTensor& tensor) {
  const std::map<ElementType, size_t> widths = {
      {ElementType::Bool, 1},  {ElementType::Int8, 1},    {ElementType::UInt8, 1},  {ElementType::Int32, 4},
      {ElementType::Int64, 8}, {ElementType::Float32, 4}, {ElementType::Float16, 2}};
  const double count = tensor.elements().value_or(kSmallConstant + 1);
  // Sizes and axes are 64-bit. Of other types, only bounds and scale factors matter, and they are few.
  if (!widths.contains(tensor.type) || count > (tensor.type == ElementType::Int64 ? double{kSmallConstant} : 8))
    return std::nullopt;
  const bool isFloat = tensor.type == ElementType::Float32;
  std::vector<double> values = numbersIn(message,
                                         isFloat                             ? kTensorFloats
                                         : tensor.type == ElementType::Int64 ? kTensorInt64s
                                                                             : kTensorInt32s,
                                         isFloat);
  const std::string_view raw = field(message, kTensorBytes);
  const size_t width = widths.at(tensor.type);
  for (size_t at = 0; at + width <= raw.size() && values.size() <= kSmallConstant; at += width) {
    uint32_t low = width < 4 ? static_cast<uint8_t>(raw[at]) : littleEndian32(raw, at);
    if (width == 2) low |= uint32_t{static_cast<uint8_t>(raw[at + 1])} << 8U;
    if (isFloat) {
      values.push_back(std::bit_cast<float>(low));
    } else if (width == 8) {
      values.push_back(static_cast<double>(static_cast<int64_t>(uint64_t{littleEndian32(raw, at + 4)} << 32U | low)));
    } else {
      values.push_back(tensor.type == ElementType::Int8 ? static_cast<int8_t>(low) : static_cast<int32_t>(low));
    }
  }
  if (tensor.type == ElementType::Float16) {
    for (double& bits : values) bits = fromHalf(static_cast<uint16_t>(wholeNumber(bits)));
  }
  // They are missing if they lie in another file.
  return static_cast<double>(values.size()) == count ? std::optional(values) : std::nullopt;
}

void requirePossibleRank(const Shape& shape) {
  if (shape.size() > kMostDimensions)
    throw FormatError(fmt::format("the file is corrupt: a tensor has over {} dimensions", kMostDimensions));
}

GraphTensor constantFrom(std::string_view message) {
  GraphTensor tensor{.type = onnxElementType(integerField(message, kTensorType)), .shape = Shape(), .constant = true};
  for (const double size : numbersIn(message, kTensorDimensions)) tensor.shape->push_back(wholeNumber(size));
  requirePossibleRank(*tensor.shape);
  tensor.values = valuesIn(message, tensor);
  return tensor;
}

GraphTensor sparseConstantFrom(std::string_view message) {
  GraphTensor tensor{.type = onnxElementType(integerField(field(message, kSparseValues), kTensorType)),
                     .shape = Shape(),
                     .constant = true};
  for (const double size : numbersIn(message, kSparseDimensions)) tensor.shape->push_back(wholeNumber(size));
  requirePossibleRank(*tensor.shape);
  return tensor;
}

/// The names of one graph, or of one call of a function.
struct OnnxScope {
  std::unordered_map<std::string_view, int32_t> numbers = {};
  const OnnxScope* outer = nullptr;  ///< A body sees the names around it, and a function does not.
  const OnnxScope* call = nullptr;   ///< The call of the function in which it lies, which may be itself.
  std::map<std::string_view, std::string_view> attributes = {};  ///< Those of that call, by name.
  std::string prefix = {};                                       ///< It goes before the names of inlined nodes.
  int depth = 0;

  [[nodiscard]] std::optional<int32_t> find(std::string_view name) const {
    for (const OnnxScope* scope = this; scope != nullptr; scope = scope->outer) {
      if (const auto found = scope->numbers.find(name); found != scope->numbers.end()) return found->second;
    }
    return std::nullopt;
  }
};

class OnnxReader {
 public:
  /// The main graph alone, with a node for each call of a function.
  ModelGraph read(std::string_view file) {
    readMainGraph(file);
    return std::move(graph_);
  }

  /// Functions are inlined, bodies follow the main graph, and shapes are inferred.
  ModelGraph readWhole(std::string_view file) {
    isWhole_ = true;
    for (const std::string_view function : fields(file, kModelFunction)) {
      functions_[{field(function, kFunctionDomain), field(function, kFunctionName),
                  field(function, kFunctionOverload)}] = function;
    }
    readMainGraph(file);
    // Reading a body adds those within it to the list.
    for (size_t at = 0; at < bodies_.size(); ++at) readBody(bodies_[at]);  // NOLINT(modernize-loop-convert)
    scopes_.clear();
    constexpr int kMostRounds = 8;
    inferOnnxShapes(graph_);
    for (int round = 1; round < kMostRounds && takeShapesFromBranches(); ++round) inferOnnxShapes(graph_);
    return std::move(graph_);
  }

  /// Of the tensors that `read` found, by their numbers.
  [[nodiscard]] std::vector<std::string_view> names() const {
    std::vector<std::string_view> names(scopes_.front().numbers.size());
    for (const auto& [name, number] : scopes_.front().numbers) names[number] = name;
    return names;
  }

 private:
  struct Body {
    std::string_view graph;
    std::string_view role;
    uint32_t caller;
    const OnnxScope* outer;
    std::vector<int32_t> outputs = {};
  };

  /// Field numbers of onnx.proto.
  static constexpr uint32_t kFunctionInput = 4, kFunctionOutput = 5, kAttributeReference = 21;
  /// So much text counts like one node or tensor against the limit on inlining.
  static constexpr size_t kBytesInAnItem = 100;

  static bool isStandard(std::string_view domain) { return domain.empty() || domain == "ai.onnx"; }

  void readMainGraph(std::string_view file) {
    for (const std::string_view set : fields(file, kModelOpset)) {
      if (isStandard(field(set, kOpsetDomain))) version_ = static_cast<int>(integerField(set, kOpsetVersion));
    }
    const std::string_view main = field(file, kModelGraph);
    OnnxScope& scope = scopes_.emplace_back();
    for (const std::string_view value : fields(main, kGraphValue)) declare(scope, value);
    for (const std::string_view value : fields(main, kGraphOutput)) graph_.outputs.push_back(declare(scope, value));
    for (const std::string_view value : fields(main, kGraphInput)) graph_.inputs.push_back(declare(scope, value));
    addInitializers(scope, main);
    // Older files list their weights among the inputs.
    std::erase_if(graph_.inputs, [&](int32_t input) { return graph_.tensors[input].constant; });
    const std::vector<std::string_view> nodes = fields(main, kGraphNode);
    graph_.operators.reserve(nodes.size());
    for (const std::string_view node : nodes) addNode(scope, node);
  }

  void addInitializers(OnnxScope& scope, std::string_view graph) {
    for (const std::string_view tensor : fields(graph, kGraphInitializer)) {
      const int32_t number = numbered(scope, field(tensor, kTensorName));
      graph_.tensors[number] = constantFrom(tensor);
    }
    for (const std::string_view sparse : fields(graph, kGraphSparseInitializer)) {
      const int32_t number = numbered(scope, field(field(sparse, kSparseValues), kTensorName));
      graph_.tensors[number] = sparseConstantFrom(sparse);
    }
  }

  OnnxScope& openScope(const OnnxScope& from) {
    if (from.depth >= kDeepestOnnxBody) throw LimitError("the model's functions and bodies are nested too deeply");
    return scopes_.emplace_back(OnnxScope{.depth = from.depth + 1});
  }

  /// Functions that call each other twice double at each level, so a small file could fill the memory.
  void spendOnInlining(const OnnxScope& scope, size_t items) {
    constexpr size_t kMostItems = 2'000'000;
    if (scope.call != nullptr) inlinedItems_ += items;
    if (inlinedItems_ > kMostItems) throw LimitError("the model is too large once its functions are inlined");
  }

  void readBody(Body& body) {
    OnnxScope& scope = openScope(*body.outer);
    scope.outer = body.outer;
    scope.call = body.outer->call;
    scope.prefix = body.outer->prefix;
    graph_.furtherGraphs.push_back(
        {fmt::format("the {} of node {}", replaceAll(std::string(body.role), "_", " "), body.caller),
         static_cast<uint32_t>(graph_.operators.size()),
         {body.caller}});
    const std::vector<std::string_view> own = onnxNamesDefinedIn(body.graph);
    spendOnInlining(scope, own.size() + 1);
    for (const std::string_view name : own) scope.numbers[name] = newTensor();
    for (const uint32_t list : {kGraphValue, kGraphOutput, kGraphInput}) {
      for (const std::string_view value : fields(body.graph, list)) {
        spendOnInlining(scope, 1);
        const std::string_view name = field(value, kValueName);
        const int32_t number = scope.numbers.contains(name) ? declare(scope, value) : numbered(scope, name);
        if (list == kGraphOutput) body.outputs.push_back(number);
        if (list == kGraphInput) graph_.inputs.push_back(number);
      }
    }
    append(graph_.outputs, body.outputs);
    addInitializers(scope, body.graph);
    for (const std::string_view node : fields(body.graph, kGraphNode)) addNode(scope, node);
  }

  /// An If gives what both its branches give. True if that told of a shape that was not known.
  bool takeShapesFromBranches() {
    bool learnt = false;
    for (size_t at = 1; at < bodies_.size(); ++at) {
      const GraphOperator& caller = graph_.operators[bodies_[at].caller];
      if (caller.type != "If" || bodies_[at - 1].caller != bodies_[at].caller) continue;
      for (size_t place = 0; place < caller.outputs.size(); ++place) {
        const GraphTensor* one = graph_.tensorAt(bodies_[at - 1].outputs, place);
        const GraphTensor* other = graph_.tensorAt(bodies_[at].outputs, place);
        if (caller.outputs[place] == kNoTensor || one == nullptr || other == nullptr) continue;
        GraphTensor& output = graph_.tensors[caller.outputs[place]];
        if (output.elements() || !one->elements() || one->shape != other->shape) continue;
        output.type = one->type;
        output.shape = one->shape;
        learnt = true;
      }
    }
    return learnt;
  }

  /// The attribute that counts for a node. In a function it may be the call's, and is empty if the call gives none.
  static std::string_view resolved(const OnnxScope& scope, std::string_view attribute) {
    const std::string_view reference = scope.call == nullptr ? "" : field(attribute, kAttributeReference);
    if (reference.empty()) return attribute;
    const auto given = scope.call->attributes.find(reference);
    return given == scope.call->attributes.end() ? std::string_view() : given->second;
  }

  /// Puts the function's nodes in the place of the call, as ONNX Runtime does before any provider sees the graph.
  void inlineCall(const OnnxScope& caller, std::string_view node, const GraphOperator& call,
                  std::string_view function) {
    constexpr size_t kLongestPrefix = 200;
    graph_.isRenumbered = true;
    OnnxScope& scope = openScope(caller);
    scope.call = &scope;
    scope.prefix = call.name.substr(0, kLongestPrefix) + "/";
    for (const std::string_view attribute : fields(function, kFunctionDefault))
      scope.attributes[field(attribute, kAttributeName)] = attribute;
    for (const std::string_view attribute : fields(node, kNodeAttribute)) {
      if (const std::string_view given = resolved(caller, attribute); !given.empty())
        scope.attributes[field(attribute, kAttributeName)] = given;
    }
    const std::vector<std::string_view> inputs = fields(function, kFunctionInput);
    const std::vector<std::string_view> outputs = fields(function, kFunctionOutput);
    const std::vector<std::string_view> values = fields(function, kFunctionValue);
    spendOnInlining(scope, 1 + inputs.size() + outputs.size() + values.size() + scope.attributes.size());
    for (const std::string_view value : values) declare(scope, value);
    for (size_t at = 0; at < inputs.size(); ++at)
      scope.numbers[inputs[at]] = at < call.inputs.size() ? call.inputs[at] : kNoTensor;
    for (size_t at = 0; at < std::min(outputs.size(), call.outputs.size()); ++at) {
      if (call.outputs[at] != kNoTensor) scope.numbers[outputs[at]] = call.outputs[at];
    }
    for (const std::string_view inner : fields(function, kFunctionNode)) addNode(scope, inner);
  }

  int32_t newTensor() {
    graph_.tensors.emplace_back();
    return static_cast<int32_t>(graph_.tensors.size() - 1);
  }

  /// It is kNoTensor for an input of a function that the call leaves out.
  int32_t numbered(OnnxScope& scope, std::string_view name) {
    if (const std::optional<int32_t> known = scope.outer == nullptr ? std::nullopt : scope.find(name)) return *known;
    const auto [entry, isNew] = scope.numbers.try_emplace(name);
    if (isNew) entry->second = newTensor();
    return entry->second;
  }

  int32_t declare(OnnxScope& scope, std::string_view value) {
    const int32_t number = numbered(scope, field(value, kValueName));
    const std::string_view type = field(field(value, kValueType), kTypeTensor);
    GraphTensor& tensor = graph_.tensors[number];
    tensor.type = onnxElementType(integerField(type, kTensorElement));
    for (const std::string_view shape : fields(type, kTensorShape)) {
      tensor.shape.emplace();
      for (const std::string_view dimension : fields(shape, kShapeDimension))
        tensor.shape->push_back(
            wholeNumber(static_cast<double>(std::max(integerField(dimension, kDimensionSize), kUnknownSize))));
      requirePossibleRank(*tensor.shape);
    }
    return number;
  }

  static GraphAttribute attributeFrom(std::string_view message) {
    constexpr int64_t kFloats = 6;
    constexpr int64_t kIntegers = 7;
    constexpr size_t kLongestText = 100;
    GraphAttribute attribute{std::string(field(message, kAttributeName)), numbersIn(message, kAttributeIntegers),
                             std::string(field(message, kAttributeText).substr(0, kLongestText))};
    append(attribute.numbers, numbersIn(message, kAttributeFloats, true));
    attribute.isList =
        !attribute.numbers.empty() || contains(std::array{kFloats, kIntegers}, integerField(message, kAttributeType));
    append(attribute.numbers, numbersIn(message, kAttributeInteger));
    append(attribute.numbers, numbersIn(message, kAttributeFloat, true));
    if (const std::string_view stored = field(message, kAttributeTensor); !stored.empty()) {
      const GraphTensor filling = constantFrom(stored);
      attribute.text = kElementTypes[static_cast<size_t>(filling.type)];
      if (filling.values && filling.values->size() == 1) attribute.numbers = *filling.values;
    }
    // A writer may leave out a value of zero.
    if (!attribute.isList && attribute.numbers.empty() && attribute.text.empty()) attribute.numbers = {0};
    attribute.numbers.resize(std::min(attribute.numbers.size(), kSmallConstant));
    return attribute;
  }

  void addNode(OnnxScope& scope, std::string_view node) {
    const std::string_view domain = field(node, kNodeDomain);
    const std::string type(field(node, kNodeOperator));
    // ONNX Runtime has its own copies of these two for more types, and treats them alike.
    const bool plain = isStandard(domain) || type == "QuantizeLinear" || type == "DequantizeLinear";
    GraphOperator step{plain ? type : fmt::format("{}.{}", domain, type), std::string(field(node, kNodeName)),
                       version_};
    for (const std::string_view name : fields(node, kNodeInput))
      step.inputs.push_back(name.empty() ? kNoTensor : numbered(scope, name));
    for (const std::string_view name : fields(node, kNodeOutput)) {
      step.outputs.push_back(name.empty() ? kNoTensor : numbered(scope, name));
      if (step.name.empty()) step.name = name;
    }
    step.name.insert(0, scope.prefix);
    const std::vector<std::string_view> attributes = fields(node, kNodeAttribute);
    spendOnInlining(scope, 1 + step.inputs.size() + step.outputs.size() + attributes.size() +
                               (step.name.size() + step.type.size()) / kBytesInAnItem);
    if (!functions_.empty() && !isStandard(domain)) {
      const auto function = functions_.find({domain, type, field(node, kNodeOverload)});
      if (function != functions_.end()) return inlineCall(scope, node, step, function->second);
    }
    for (const std::string_view written : attributes) {
      const std::string_view attribute = resolved(scope, written);
      if (attribute.empty()) continue;
      if (type != "Constant") {
        step.attributes.push_back(attributeFrom(attribute));
        if (scope.call != nullptr) step.attributes.back().name = field(written, kAttributeName);
      } else if (graph_.tensorAt(step.outputs, 0) != nullptr) {
        graph_.tensors[step.outputs[0]] = constantOf(attribute);
      }
      for (const std::string_view body : onnxBodiesOf(attribute)) {
        addUsesOfBody(scope, body, step);
        if (isWhole_)
          bodies_.push_back(
              {body, field(written, kAttributeName), static_cast<uint32_t>(graph_.operators.size()), &scope});
      }
    }
    if (type == "If" || type == "Loop" || type == "Scan") graph_.hasFurtherGraphs = true;
    graph_.operators.push_back(std::move(step));
  }

  static GraphTensor constantOf(std::string_view attribute) {
    if (const std::string_view tensor = field(attribute, kAttributeTensor); !tensor.empty())
      return constantFrom(tensor);
    if (const std::string_view sparse = field(attribute, kAttributeSparse); !sparse.empty())
      return sparseConstantFrom(sparse);
    const GraphAttribute plain = attributeFrom(attribute);
    const bool isInteger = plain.name.starts_with("value_int");
    return {.type = isInteger ? ElementType::Int64 : ElementType::Float32,
            .shape = plain.isList ? Shape{static_cast<int64_t>(plain.numbers.size())} : Shape(),
            .constant = true,
            .values = isInteger || !plain.isList ? std::optional(plain.numbers) : std::nullopt};
  }

  /// The body of a branch or loop may use tensors of the main graph without listing them as inputs.
  void addUsesOfBody(const OnnxScope& scope, std::string_view body, GraphOperator& step) {
    for (const std::string_view name : onnxOuterNamesOf(body)) {
      spendOnInlining(scope, 1);
      if (const std::optional<int32_t> outer = scope.find(name)) step.inputs.push_back(*outer);
    }
  }

  ModelGraph graph_{.format = "onnx"};
  int version_ = 1;
  bool isWhole_ = false;
  size_t inlinedItems_ = 0;
  /// These two are deques because their items are referred to while more are added. The main graph's scope is first.
  std::deque<OnnxScope> scopes_;
  std::deque<Body> bodies_;
  std::map<std::array<std::string_view, 3>, std::string_view> functions_;  ///< By domain, name and overload.
};

/// A tiny layer's weights are as small as a list of scale factors, and must not stay in the graph.
void forgetSmallWeights(ModelGraph& graph) {
  for (const GraphOperator& step : graph.operators) {
    const bool quantises = step.type.ends_with("uantizeLinear");
    const bool takesSettings = globMatches("Resize|Upsample|Clip|Pad|Range|Pow|Dropout|NonMaxSuppression", step.type);
    for (size_t at = 0; at < step.inputs.size() && !takesSettings; ++at) {
      if (step.inputs[at] == kNoTensor) continue;
      GraphTensor& input = graph.tensors[step.inputs[at]];
      const bool isIndex = input.type == ElementType::Int64 ||
                           (input.type == ElementType::Int32 && !quantises && !hasText(step.type, "Conv"));
      if (!isIndex && input.values && (input.values->size() > 1 || (at > 0 && hasText(step.type, "Conv"))))
        input.values.reset();
    }
  }
}

}  // namespace

ElementType onnxElementType(int64_t number) {
  using enum ElementType;
  static const std::vector<ElementType> kTypes = {Other,    Float32, UInt8,   Int8,    UInt16, Int16,  Int32, Int64,
                                                  String,   Bool,    Float16, Float64, UInt32, UInt64, Other, Other,
                                                  BFloat16, Other,   Other,   Other,   Other,  Int4,   Int4};
  return number >= 0 && static_cast<size_t>(number) < kTypes.size() ? kTypes[number] : Other;
}

std::vector<std::string_view> onnxTensorNames(std::string_view file) {
  OnnxReader reader;
  reader.read(file);
  return reader.names();
}

ModelGraph readOnnxGraph(std::string_view bytes) try {
  ModelGraph graph = OnnxReader().read(bytes);
  inferOnnxShapes(graph);
  forgetSmallWeights(graph);
  return graph;
} catch (const protozero::exception& error) {
  throw FormatError(fmt::format("the file is truncated or not ONNX ({})", error.what()));
}

ModelGraph readWholeOnnx(std::string_view bytes) try {
  ModelGraph graph = OnnxReader().readWhole(bytes);
  forgetSmallWeights(graph);
  return graph;
} catch (const protozero::exception& error) {
  throw FormatError(fmt::format("the file is truncated or not ONNX ({})", error.what()));
}

}  // namespace npu_doctor
