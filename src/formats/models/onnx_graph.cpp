#include <fmt/format.h>

#include <array>
#include <bit>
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

GraphTensor constantFrom(std::string_view message) {
  GraphTensor tensor{.type = onnxElementType(integerField(message, kTensorType)), .shape = Shape(), .constant = true};
  for (const double size : numbersIn(message, kTensorDimensions)) tensor.shape->push_back(wholeNumber(size));
  tensor.values = valuesIn(message, tensor);
  return tensor;
}

GraphTensor sparseConstantFrom(std::string_view message) {
  GraphTensor tensor{.type = onnxElementType(integerField(field(message, kSparseValues), kTensorType)),
                     .shape = Shape(),
                     .constant = true};
  for (const double size : numbersIn(message, kSparseDimensions)) tensor.shape->push_back(wholeNumber(size));
  return tensor;
}

class OnnxReader {
 public:
  ModelGraph read(std::string_view file) {
    int version = 1;
    for (const std::string_view set : fields(file, kModelOpset)) {
      if (isStandard(field(set, kOpsetDomain))) version = static_cast<int>(integerField(set, kOpsetVersion));
    }
    const std::string_view main = field(file, kModelGraph);
    for (const std::string_view value : fields(main, kGraphValue)) declare(value);
    for (const std::string_view value : fields(main, kGraphOutput)) graph_.outputs.push_back(declare(value));
    for (const std::string_view value : fields(main, kGraphInput)) graph_.inputs.push_back(declare(value));
    for (const std::string_view tensor : fields(main, kGraphInitializer)) {
      const int32_t number = numbered(field(tensor, kTensorName));
      graph_.tensors[number] = constantFrom(tensor);
    }
    for (const std::string_view sparse : fields(main, kGraphSparseInitializer)) {
      const int32_t number = numbered(field(field(sparse, kSparseValues), kTensorName));
      graph_.tensors[number] = sparseConstantFrom(sparse);
    }
    // Older files list their weights among the inputs.
    std::erase_if(graph_.inputs, [&](int32_t input) { return graph_.tensors[input].constant; });
    const std::vector<std::string_view> nodes = fields(main, kGraphNode);
    graph_.operators.reserve(nodes.size());
    for (const std::string_view node : nodes) addNode(node, version);
    return std::move(graph_);
  }

  /// Of the tensors that `read` found, by their numbers.
  [[nodiscard]] std::vector<std::string_view> names() const {
    std::vector<std::string_view> names(numbers_.size());
    for (const auto& [name, number] : numbers_) names[number] = name;
    return names;
  }

 private:
  static bool isStandard(std::string_view domain) { return domain.empty() || domain == "ai.onnx"; }

  int32_t numbered(std::string_view name) {
    const auto [entry, isNew] = numbers_.try_emplace(name, static_cast<int32_t>(numbers_.size()));
    if (isNew) graph_.tensors.emplace_back();
    return entry->second;
  }

  int32_t declare(std::string_view value) {
    const int32_t number = numbered(field(value, kValueName));
    const std::string_view type = field(field(value, kValueType), kTypeTensor);
    GraphTensor& tensor = graph_.tensors[number];
    tensor.type = onnxElementType(integerField(type, kTensorElement));
    for (const std::string_view shape : fields(type, kTensorShape)) {
      tensor.shape.emplace();
      for (const std::string_view dimension : fields(shape, kShapeDimension))
        tensor.shape->push_back(
            wholeNumber(static_cast<double>(std::max(integerField(dimension, kDimensionSize), kUnknownSize))));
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

  void addNode(std::string_view node, int version) {
    const std::string_view domain = field(node, kNodeDomain);
    const std::string type(field(node, kNodeOperator));
    // ONNX Runtime has its own copies of these two for more types, and treats them alike.
    const bool plain = isStandard(domain) || type == "QuantizeLinear" || type == "DequantizeLinear";
    GraphOperator step{plain ? type : fmt::format("{}.{}", domain, type), std::string(field(node, kNodeName)), version};
    for (const std::string_view name : fields(node, kNodeInput))
      step.inputs.push_back(name.empty() ? kNoTensor : numbered(name));
    for (const std::string_view name : fields(node, kNodeOutput)) {
      step.outputs.push_back(name.empty() ? kNoTensor : numbered(name));
      if (step.name.empty()) step.name = name;
    }
    for (const std::string_view attribute : fields(node, kNodeAttribute)) {
      if (type != "Constant") {
        step.attributes.push_back(attributeFrom(attribute));
      } else if (graph_.tensorAt(step.outputs, 0) != nullptr) {
        graph_.tensors[step.outputs[0]] = constantOf(attribute);
      }
      for (const std::string_view body : onnxBodiesOf(attribute)) addUsesOfBody(body, step);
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
  void addUsesOfBody(std::string_view body, GraphOperator& step) const {
    for (const std::string_view name : onnxOuterNamesOf(body)) {
      if (const auto outer = numbers_.find(name); outer != numbers_.end()) step.inputs.push_back(outer->second);
    }
  }

  ModelGraph graph_{.format = "onnx"};
  std::unordered_map<std::string_view, int32_t> numbers_;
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

}  // namespace npu_doctor
