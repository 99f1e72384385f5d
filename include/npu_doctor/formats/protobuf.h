#pragma once

#include <protozero/pbf_reader.hpp>

#include <string_view>
#include <vector>

namespace npu_doctor {

/// The strings or nested messages under one field number. Whatever else is there, weights too, is stepped over.
inline std::vector<std::string_view> fields(std::string_view message, uint32_t number) {
  std::vector<std::string_view> found;
  for (protozero::pbf_reader reader(message.data(), message.size());
       reader.next(number, protozero::pbf_wire_type::length_delimited);) {
    const protozero::data_view view = reader.get_view();
    found.emplace_back(view.data(), view.size());
  }
  return found;
}

inline std::string_view field(std::string_view message, uint32_t number) {
  const std::vector<std::string_view> all = fields(message, number);
  return all.empty() ? std::string_view() : all.back();
}

/// -1 if it is not there.
inline int64_t integerField(std::string_view message, uint32_t number) {
  protozero::pbf_reader reader(message.data(), message.size());
  return reader.next(number, protozero::pbf_wire_type::varint) ? reader.get_int64() : -1;
}

/// Field numbers of onnx.proto.
inline constexpr uint32_t kModelIrVersion = 1, kModelProducer = 2, kModelGraph = 7, kModelOpset = 8,
                          kModelFunction = 25, kModelDevices = 26;
inline constexpr uint32_t kOpsetDomain = 1, kOpsetVersion = 2;
inline constexpr uint32_t kFunctionName = 1, kFunctionNode = 7, kFunctionDoc = 8, kFunctionDomain = 10,
                          kFunctionDefault = 11, kFunctionValue = 12, kFunctionOverload = 13, kFunctionMetadata = 14;
inline constexpr uint32_t kGraphNode = 1, kGraphName = 2, kGraphInitializer = 5, kGraphDoc = 10, kGraphInput = 11,
                          kGraphOutput = 12, kGraphValue = 13, kGraphAnnotation = 14, kGraphSparseInitializer = 15,
                          kGraphMetadata = 16;
inline constexpr uint32_t kNodeInput = 1, kNodeOutput = 2, kNodeName = 3, kNodeOperator = 4, kNodeAttribute = 5,
                          kNodeDoc = 6, kNodeDomain = 7, kNodeOverload = 8, kNodeMetadata = 9;
inline constexpr uint32_t kAttributeName = 1, kAttributeFloat = 2, kAttributeInteger = 3, kAttributeText = 4,
                          kAttributeTensor = 5, kAttributeGraph = 6, kAttributeFloats = 7, kAttributeIntegers = 8,
                          kAttributeTensors = 10, kAttributeGraphs = 11, kAttributeDoc = 13, kAttributeType = 20,
                          kAttributeSparse = 22, kAttributeSparses = 23;
inline constexpr uint32_t kTensorDimensions = 1, kTensorType = 2, kTensorFloats = 4, kTensorInt32s = 5,
                          kTensorInt64s = 7, kTensorName = 8, kTensorBytes = 9, kTensorDoc = 12, kTensorExternal = 13,
                          kTensorLocation = 14, kTensorMetadata = 16;
inline constexpr uint32_t kSparseValues = 1, kSparseIndices = 2, kSparseDimensions = 3;
inline constexpr uint32_t kEntryKey = 1, kEntryValue = 2;
inline constexpr uint32_t kValueName = 1, kValueType = 2, kValueDoc = 3, kValueMetadata = 4, kTypeTensor = 1,
                          kTensorElement = 1, kTensorShape = 2, kShapeDimension = 1, kDimensionSize = 1,
                          kDimensionName = 2;

}  // namespace npu_doctor
