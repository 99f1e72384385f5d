#include "npu_doctor/formats/sample_model.h"

#include <fmt/format.h>
#include <protozero/pbf_writer.hpp>

#include <random>

#include "npu_doctor/formats/graph.h"
#include "npu_doctor/formats/protobuf.h"
#include "npu_doctor/formats/tflite_operators.h"
#include "tflite_generated.h"

namespace npu_doctor {
namespace {

// One scale for a whole tensor, a bias and a 3x3 kernel are what every NPU takes.
constexpr int kSide = 32, kChannels = 16, kKernel = 3, kZeroPoint = 128;
constexpr float kActivationScale = 0.02F;
/// This keeps the outputs spread over their range, so that a wrong one cannot hide in saturation.
constexpr float kWeightScale = 0.001F;

std::string sampleWeights(size_t layer) {
  std::mt19937 random(layer);
  std::string weights(size_t{kChannels} * kKernel * kKernel * kChannels, '\0');
  for (char& weight : weights) weight = static_cast<char>(random() >> 24U);
  return weights;
}

std::string sampleBias() {
  std::string bias;
  for (int channel = 0; channel < kChannels; ++channel)
    bias += std::string{'\0', static_cast<char>(channel), '\0', '\0'};
  return bias;
}

using protozero::pbf_writer;
constexpr int kOnnxFloat = 1, kOnnxUInt8 = 2, kOnnxInt32 = 6;

void addOnnxConstant(pbf_writer& graph, const std::string& name, int type, const Shape& shape, std::string_view bytes) {
  pbf_writer tensor(graph, kGraphInitializer);
  for (const int64_t size : shape) tensor.add_int64(kTensorDimensions, size);
  tensor.add_int32(kTensorType, type);
  tensor.add_string(kTensorName, name);
  tensor.add_bytes(kTensorBytes, bytes.data(), bytes.size());
}

void addOnnxNode(pbf_writer& graph, const std::string& type, const Strings& inputs, const std::string& output) {
  constexpr int kIntegers = 7;
  pbf_writer node(graph, kGraphNode);
  for (const std::string& input : inputs) node.add_string(kNodeInput, input);
  node.add_string(kNodeOutput, output);
  node.add_string(kNodeName, output + "_node");
  node.add_string(kNodeOperator, type);
  if (type != "Conv") return;
  for (const auto& [name, values] : {std::pair("pads", Shape(4, 1)), std::pair("kernel_shape", Shape(2, kKernel))}) {
    pbf_writer attribute(node, kNodeAttribute);
    attribute.add_string(kAttributeName, name);
    for (const int64_t value : values) attribute.add_int64(kAttributeIntegers, value);
    attribute.add_int32(kAttributeType, kIntegers);
  }
}

void addOnnxEnd(pbf_writer& graph, uint32_t list, const std::string& name) {
  pbf_writer value(graph, list);
  value.add_string(kValueName, name);
  pbf_writer type(value, kValueType);
  pbf_writer tensor(type, kTypeTensor);
  tensor.add_int32(kTensorElement, kOnnxUInt8);
  pbf_writer shape(tensor, kTensorShape);
  for (const int size : {1, kChannels, kSide, kSide})
    pbf_writer(shape, kShapeDimension).add_int64(kDimensionSize, size);
}

}  // namespace

std::string sampleTflite(const Strings& operators) {
  constexpr int8_t kInt32Type = 2, kUInt8Type = 3;
  flatbuffers::FlatBufferBuilder builder;
  std::vector<flatbuffers::Offset<tflite::Buffer>> buffers = {tflite::CreateBuffer(builder)};
  std::vector<flatbuffers::Offset<tflite::Tensor>> tensors;
  std::vector<flatbuffers::Offset<tflite::OperatorCode>> codes;
  std::vector<flatbuffers::Offset<tflite::Operator>> steps;
  const auto addTensor = [&](const std::vector<int>& shape, int8_t type, float scale, const std::string& data = "") {
    if (!data.empty()) {
      builder.ForceVectorAlignment(data.size(), 1, 16);
      buffers.push_back(tflite::CreateBuffer(
          builder, builder.CreateVector(reinterpret_cast<const uint8_t*>(data.data()), data.size())));
    }
    const std::vector<float> scales = {scale};
    const std::vector<int64_t> zeroPoints = {type == kUInt8Type ? kZeroPoint : 0};
    const auto quantisation = tflite::CreateQuantizationDirect(builder, &scales, &zeroPoints);
    tensors.push_back(tflite::CreateTensorDirect(builder, &shape, type, data.empty() ? 0 : buffers.size() - 1,
                                                 fmt::format("tensor{}", tensors.size()).c_str(), quantisation));
    return static_cast<int>(tensors.size() - 1);
  };
  const auto addActivation = [&] { return addTensor({1, kSide, kSide, kChannels}, kUInt8Type, kActivationScale); };

  const std::vector<int> first = {addActivation()};
  std::vector<int> last = first;
  for (const std::string& type : operators) {
    const int code = tfliteOperatorNumber(type).value_or(kTfliteCustom);
    codes.push_back(tflite::CreateOperatorCodeDirect(builder, static_cast<int8_t>(std::min(code, 127)),
                                                     code == kTfliteCustom ? type.c_str() : nullptr, 1, code));
    std::vector<int> inputs = last;
    flatbuffers::Offset<tflite::Opaque> options;
    if (type == "CONV_2D") {
      inputs.push_back(
          addTensor({kChannels, kKernel, kKernel, kChannels}, kUInt8Type, kWeightScale, sampleWeights(steps.size())));
      inputs.push_back(addTensor({kChannels}, kInt32Type, kActivationScale * kWeightScale, sampleBias()));
      // Conv2DOptions with both strides at one.
      const flatbuffers::uoffset_t start = builder.StartTable();
      builder.AddElement<int32_t>(6, 1, 0);
      builder.AddElement<int32_t>(8, 1, 0);
      options = builder.EndTable(start);
    }
    last = {addActivation()};
    steps.push_back(
        tflite::CreateOperatorDirect(builder, codes.size() - 1, &inputs, &last, options.IsNull() ? 0 : 1, options));
  }
  const std::vector graphs = {tflite::CreateGraphDirect(builder, &tensors, &first, &last, &steps)};
  tflite::FinishModelBuffer(builder, tflite::CreateModelDirect(builder, 3, &codes, &graphs, "npu-doctor", &buffers));
  return {reinterpret_cast<const char*>(builder.GetBufferPointer()), builder.GetSize()};
}

std::string sampleOnnx() {
  std::string bytes;
  pbf_writer model(bytes);
  model.add_int64(kModelIrVersion, 7);
  model.add_string(kModelProducer, "npu-doctor");
  {
    pbf_writer graph(model, kModelGraph);
    graph.add_string(kGraphName, "sample");
    for (const auto& [name, scale] : {std::pair("x_scale", kActivationScale),
                                      {"w_scale", kWeightScale},
                                      {"b_scale", kActivationScale * kWeightScale}})
      addOnnxConstant(graph, name, kOnnxFloat, {}, {reinterpret_cast<const char*>(&scale), sizeof scale});
    addOnnxConstant(graph, "zero", kOnnxUInt8, {}, std::string(1, static_cast<char>(kZeroPoint)));
    addOnnxConstant(graph, "b_zero", kOnnxInt32, {}, std::string(4, '\0'));
    std::string last = "input";
    for (size_t layer = 0; layer < 3; ++layer) {
      const auto named = [&](const char* part) { return fmt::format("{}{}", part, layer); };
      addOnnxConstant(graph, named("weights"), kOnnxUInt8, {kChannels, kChannels, kKernel, kKernel},
                      sampleWeights(layer));
      addOnnxConstant(graph, named("bias"), kOnnxInt32, {kChannels}, sampleBias());
      addOnnxNode(graph, "DequantizeLinear", {last, "x_scale", "zero"}, named("x"));
      addOnnxNode(graph, "DequantizeLinear", {named("weights"), "w_scale", "zero"}, named("w"));
      addOnnxNode(graph, "DequantizeLinear", {named("bias"), "b_scale", "b_zero"}, named("b"));
      addOnnxNode(graph, "Conv", {named("x"), named("w"), named("b")}, named("y"));
      last = named("output");
      addOnnxNode(graph, "QuantizeLinear", {named("y"), "x_scale", "zero"}, last);
    }
    addOnnxEnd(graph, kGraphInput, "input");
    addOnnxEnd(graph, kGraphOutput, last);
  }
  pbf_writer(model, kModelOpset).add_int64(kOpsetVersion, 13);
  return bytes;
}

}  // namespace npu_doctor
