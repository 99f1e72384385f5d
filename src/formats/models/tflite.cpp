#include <fmt/format.h>

#include "flatbuffer.h"
#include "npu_doctor/base/error.h"
#include "npu_doctor/formats/model.h"
#include "tflite_reading.h"

namespace npu_doctor {
namespace {

enum Type { kFloat32 = 0, kFloat16 = 1, kUInt8 = 3, kInt16 = 7, kInt8 = 9, kInt4 = 17 };
enum Code {
  kConv = 3,
  kDepthwise = 4,
  kDense = 9,
  kCustom = 32,
  kTransposeConv = 67,
  kIf = 118,
  kWhile = 119,
  kConv3d = 132
};

bool isQuantized(const tflite::Tensor& tensor) {
  return contains(std::initializer_list<int>{kUInt8, kInt8, kInt16, kInt4}, tensor.type());
}

template <class Item>
const Item& indexInto(const std::vector<const Item*>& items, int64_t index) {
  if (index < 0 || static_cast<size_t>(index) >= items.size())
    throw FormatError("the file is corrupt: an index is out of range");
  return *items[index];
}

template <class List>
size_t lengthOf(const List* list) {
  return list == nullptr ? 0 : list->size();
}

void requirePossibleShape(const tflite::Tensor& tensor) {
  constexpr double kMostElements = 0x1p62;
  const size_t rank = std::max(lengthOf(tensor.shape()), lengthOf(tensor.shape_signature()));
  if (rank > kMostDimensions) throw FormatError(fmt::format("the file is corrupt: a tensor has {} dimensions", rank));
  double elements = 1;
  for (uint32_t axis = 0; axis < lengthOf(tensor.shape()); ++axis) elements *= tensor.shape()->Get(axis);
  if (std::abs(elements) > kMostElements) throw FormatError("the file is corrupt: a tensor is larger than any memory");
}

/// Tables may share a list, so a small file can stand for a huge model. In a file that a converter wrote, each item
/// of a list takes several bytes.
void requireSizeInProportion(const tflite::Model& file, size_t fileSize) {
  constexpr size_t kAllowance = 4096;
  size_t left = fileSize + kAllowance;
  const auto spend = [&](size_t items) {
    if (items > left) throw FormatError("the file is corrupt: its lists are longer than the file itself");
    left -= items;
  };
  for (const tflite::Graph* graph : itemsOf(file.graphs())) {
    spend(lengthOf(graph->inputs()) + lengthOf(graph->outputs()));
    for (const tflite::Tensor* tensor : itemsOf(graph->tensors())) {
      requirePossibleShape(*tensor);
      spend(1);
      if (const tflite::Quantization* quantisation = tensor->quantization())
        spend(lengthOf(quantisation->scale()) + lengthOf(quantisation->zero_point()));
    }
    for (const tflite::Operator* step : itemsOf(graph->operators()))
      spend(1 + lengthOf(step->inputs()) + lengthOf(step->outputs()));
  }
}

}  // namespace

std::string shortText(const flatbuffers::String* text) {
  constexpr size_t kLongest = 200;
  return text == nullptr ? "" : std::string(text->c_str(), std::min<size_t>(text->size(), kLongest));
}

const tflite::Model& verifiedTflite(std::string_view bytes) {
  const auto& file = verifiedRoot<tflite::Model>(bytes, tflite::ModelIdentifier());
  requireSizeInProportion(file, bytes.size());
  return file;
}

ModelSummary parseTflite(std::string_view bytes) {
  const auto& file = verifiedTflite(bytes);
  ModelSummary model;
  model.format = "tflite";
  if (file.version() != 3) {
    model.unreadableAs = std::to_string(file.version());
    return model;
  }
  for (const tflite::Buffer* buffer : itemsOf(file.buffers())) {
    if (buffer->offset() > 1 && buffer->offset() + buffer->size() > bytes.size())
      throw FormatError("the file is truncated: weights are missing");
  }
  model.builtWith = flatbuffers::GetString(file.description());
  const auto codes = itemsOf(file.operator_codes());
  const auto graphs = itemsOf(file.graphs());
  std::map<std::string, size_t> layersByPrecision;
  for (const tflite::Graph* graph : graphs) {
    const auto tensors = itemsOf(graph->tensors());
    for (const int index : graph == graphs.front() ? itemsOf(graph->inputs()) : std::vector<int>()) {
      // A free batch size takes its default of one.
      const std::vector<int> shape = itemsOf(indexInto(tensors, index).shape_signature());
      if (shape.size() > 1 && std::find(shape.begin() + 1, shape.end(), -1) != shape.end()) {
        model.dynamicInputs.push_back(shortText(tensors[index]->name()));
      }
    }
    for (const tflite::Operator* step : itemsOf(graph->operators())) {
      const tflite::OperatorCode& entry = indexInto(codes, step->code_index());
      const int code = std::max<int>(entry.short_code(), entry.code());
      if (code == kCustom) addOnce(model.customOperators, shortText(entry.custom_code()));
      model.controlFlow = model.controlFlow || code == kIf || code == kWhile;
      const std::vector<int> inputs = itemsOf(step->inputs());
      const size_t dataAt = code == kTransposeConv ? 2 : 0;
      const bool hasWeights =
          contains(std::initializer_list<int>{kConv, kDepthwise, kDense, kTransposeConv, kConv3d}, code);
      if (!hasWeights || inputs.size() <= std::max<size_t>(dataAt, 1)) continue;
      const tflite::Tensor& weights = indexInto(tensors, inputs[1]);
      ++layersByPrecision[isQuantized(indexInto(tensors, inputs[dataAt])) ? "integer"
                          : isQuantized(weights)                          ? "hybrid"
                                                                          : "float"];
      const auto* scales = weights.quantization() == nullptr ? nullptr : weights.quantization()->scale();
      model.perChannel = model.perChannel || (scales != nullptr && scales->size() > 1);
    }
  }
  // Converters leave small layers of a hybrid model as they are, and a few of an integer one.
  const size_t hybrid = layersByPrecision["hybrid"];
  const size_t floating = layersByPrecision["float"] + hybrid;
  const size_t integer = layersByPrecision["integer"];
  if (floating + integer > 0) model.precision = integer >= floating ? "integer" : hybrid > 0 ? "hybrid" : "float";
  return model;
}

}  // namespace npu_doctor
