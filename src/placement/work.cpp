#include "npu_doctor/placement/work.h"

#include <array>

#include "npu_doctor/formats/einsum.h"
#include "npu_doctor/formats/onnx_operators.h"
#include "npu_doctor/formats/tflite_operators.h"

namespace npu_doctor {
namespace {

/// Whatever is not known is NaN here, which every sum and product passes on.
constexpr double kUnknownWork = NAN;
constexpr int kFirstOutput = -1;

/// The sizes of the tensors of one operator.
struct Operands {
  const ModelGraph& graph;
  const GraphOperator& step;

  [[nodiscard]] const GraphTensor* tensor(int at) const {
    return at == kFirstOutput ? graph.tensorAt(step.outputs, 0) : graph.tensorAt(step.inputs, at);
  }
  [[nodiscard]] const Shape* shape(int at) const {
    const GraphTensor* found = tensor(at);
    return found != nullptr && found->shape ? &*found->shape : nullptr;
  }
  [[nodiscard]] int rank(int at) const { return shape(at) == nullptr ? 0 : static_cast<int>(shape(at)->size()); }

  /// The product of a range of sizes, with Python's negative indices. An end of 0 is after the last.
  [[nodiscard]] double sizes(int at, int from, int to) const {
    if (shape(at) == nullptr) return kUnknownWork;
    const int end = std::min(rank(at), to > 0 ? to : to + rank(at));
    double product = 1;
    for (int axis = std::max(0, from < 0 ? from + rank(at) : from); axis < end; ++axis) {
      const int64_t size = (*shape(at))[axis];
      product *= size < 0 ? kUnknownWork : static_cast<double>(size);
    }
    return product;
  }
  /// An open batch size is the same factor for every layer, so it is left out.
  [[nodiscard]] double elements(int at) const { return sizes(at, rank(at) > 0 && shape(at)->front() < 0 ? 1 : 0, 0); }
};

/// Each element of the output is a sum over the weights of one channel, which is the weights' first axis.
double workOfConvolution(const Operands& of) { return of.elements(kFirstOutput) * of.sizes(1, 1, 0); }

double workOfProduct(const Operands& of) {
  int summed = of.step.number("transA", 0) != 0 || of.step.number("adj_x", 0) != 0 ? -2 : -1;
  if (summed == -2 && of.step.number("transBatchA", 0) != 0) summed = 0;
  return of.elements(kFirstOutput) * of.sizes(0, summed, summed + 1);
}

/// Every step of every sequence meets all the weights.
double workOfRecurrence(const Operands& of) {
  double weights = 0;
  for (int at = 1; at < static_cast<int>(of.step.inputs.size()); ++at) {
    if (of.tensor(at) != nullptr && of.tensor(at)->constant) weights += of.sizes(at, 0, 0);
  }
  return weights > 0 ? of.elements(0) / of.sizes(0, -1, 0) * weights : kUnknownWork;
}

double workOfEinsum(const Operands& of) {
  const std::optional<EinsumSizes> sizes = einsumSizes(of.graph, of.step);
  if (!sizes) return kUnknownWork;
  return of.elements(kFirstOutput) * GraphTensor{.shape = sizes->summed}.elements().value_or(kUnknownWork);
}

/// Each query meets each key, and each element of the output each value. The input `past` has the earlier keys.
double workOfAttention(const Operands& of, int keys, int past) {
  if (of.tensor(keys) == nullptr) keys = 0;
  const int axis = of.rank(keys) == 4 ? 2 : 1;
  const double earlier = of.tensor(past) == nullptr ? 0 : of.sizes(past, -2, -1);
  return 2 * of.elements(kFirstOutput) * (of.sizes(keys, axis, axis + 1) + earlier);
}

double workOfProjectingAttention(const Operands& of, int past) {
  return of.elements(0) * of.sizes(1, 1, 0) + workOfAttention(of, 0, past);
}

struct WorkRule {
  const char* types;
  const char* microsoft;  ///< Those of ONNX Runtime's domain com.microsoft.
  double (*work)(const Operands&);
};

constexpr std::array kWorkRules = {
    WorkRule{"CONV_2D FULLY_CONNECTED Conv ConvInteger DeformConv FullyConnected", "FusedConv NhwcConv NhwcFusedConv",
             workOfConvolution},
    WorkRule{"QLinearConv", "QLinearConv",
             [](const Operands& of) { return of.elements(kFirstOutput) * of.sizes(3, 1, 0); }},
    WorkRule{"DEPTHWISE_CONV_2D", "", [](const Operands& of) { return of.elements(kFirstOutput) * of.sizes(1, 1, 3); }},
    WorkRule{"CONV_3D Conv2d Conv3d DepthWiseConv2d", "",
             [](const Operands& of) { return of.elements(kFirstOutput) * of.sizes(1, 0, -1); }},
    WorkRule{"TRANSPOSE_CONV CONV_3D_TRANSPOSE", "",
             [](const Operands& of) { return of.elements(2) * of.sizes(1, 0, -1); }},
    WorkRule{"Convolution2DTransposeBias", "", [](const Operands& of) { return of.elements(0) * of.sizes(1, 0, 3); }},
    WorkRule{"TransposeConv2d", "",
             [](const Operands& of) { return of.elements(0) * of.sizes(1, 0, 2) * of.sizes(1, -1, 0); }},
    WorkRule{"ConvTranspose", "", [](const Operands& of) { return of.elements(0) * of.sizes(1, 1, 0); }},
    WorkRule{"BATCH_MATMUL Gemm MatMul MatMulInteger QLinearMatMul",
             "DynamicQuantizeMatMul FusedGemm FusedMatMul GemmFastGelu MatMulBnb4 MatMulInteger16 MatMulIntegerToFloat "
             "MatMulNBits QGemm TransposeMatMul",
             workOfProduct},
    WorkRule{"BIDIRECTIONAL_SEQUENCE_LSTM BIDIRECTIONAL_SEQUENCE_RNN GRU LSTM RNN SVDF UNIDIRECTIONAL_SEQUENCE_LSTM "
             "UNIDIRECTIONAL_SEQUENCE_RNN",
             "DynamicQuantizeLSTM", workOfRecurrence},
    WorkRule{"Einsum", "", workOfEinsum},
    WorkRule{"Attention", "", [](const Operands& of) { return workOfAttention(of, 1, 4); }},
    WorkRule{"", "GroupQueryAttention", [](const Operands& of) { return workOfAttention(of, 1, 3); }},
    WorkRule{"", "MultiHeadAttention", [](const Operands& of) { return workOfAttention(of, 1, 6); }},
    WorkRule{"", "Attention", [](const Operands& of) { return workOfProjectingAttention(of, 4); }},
    WorkRule{"", "QAttention", [](const Operands& of) { return workOfProjectingAttention(of, 8); }},
    // These belong to their formats, but may hold any amount of work.
    WorkRule{"CALL CUSTOM DELEGATE ImageDecoder PLACEHOLDER_FOR_GREATER_OP_CODES STABLEHLO_COMPOSITE "
             "STABLEHLO_CONVOLUTION STABLEHLO_CUSTOM_CALL STABLEHLO_DOT_GENERAL SequenceMap",
             "", [](const Operands& /*of*/) { return kUnknownWork; }}};

double noWork(const Operands& /*of*/) { return 0; }

/// The operators of ONNX and TFLite themselves are light unless a rule above has them. These are light too.
constexpr std::array kLightOperators = {
    // The custom operators of TFLite, MediaPipe and Coral.
    WorkRule{"AudioMicrofrontend AudioSpectrogram FlexErf Landmarks2TransformMatrix MaxPoolingWithArgmax2D "
             "MaxUnpooling2D Mfcc PosenetDecoderOp Resampler TFLite_Detection_PostProcess TransformLandmarks "
             "TransformTensorBilinear",
             "", noWork},
    // ONNX Runtime's.
    WorkRule{
        "SimplifiedLayerNormalization",
        "BiasAdd BiasGelu BiasSoftmax BiasSplitGelu EmbedLayerNormalization FastGelu GatherBlockQuantized GatherND "
        "Gelu GridSample GroupNorm NhwcMaxPool QLinearAdd QLinearAveragePool QLinearConcat "
        "QLinearGlobalAveragePool QLinearLeakyRelu QLinearMul QLinearReduceMean QLinearSigmoid QLinearSoftmax "
        "QLinearWhere QuickGelu RotaryEmbedding SkipGroupNorm SkipLayerNormalization "
        "SkipSimplifiedLayerNormalization Trilu",
        noWork},
    // Those of DLC files that ONNX has not under the same name.
    WorkRule{"Argmax Argmin BatchToSpace Batchnorm ChannelShuffle Convert CumulativeSum Dequantize DetectionOutput "
             "ExpandDims "
             "GatherNd InstanceNorm L2Norm L2Pool2d LayerNorm Lrn MultiClassNms Neuron Pack Pool PoolAvg2d PoolAvg3d "
             "PoolMax2d PoolMax3d Prelu Quantize Reduce Relu1 Relu6 ReluMinMax ResizeBilinear ResizeNearestNeighbor "
             "RmsNorm ScatterNd SpaceToBatch StridedSlice UnPack",
             "", noWork}};

using WorkFunction = double (*)(const Operands&);

/// Null for a type that is not known.
WorkFunction workFunctionFor(const std::string& type) {
  static const std::map<std::string, WorkFunction> kByType = [] {
    std::map<std::string, WorkFunction> byType;
    const auto add = [&](const WorkRule& rule) {
      for (const std::string& name : split(rule.types)) byType[name] = rule.work;
      for (const std::string& name : split(rule.microsoft)) byType["com.microsoft." + name] = rule.work;
    };
    for (const std::string& name : onnxOperatorNames()) byType[name] = noWork;
    for (const std::string& name : tfliteOperatorNames()) byType[name] = noWork;
    std::ranges::for_each(kLightOperators, add);
    std::ranges::for_each(kWorkRules, add);
    return byType;
  }();
  // A DLC file has dozens of types with these beginnings.
  if (type.starts_with("ElementWise") || type.starts_with("Eltwise_")) return noWork;
  const auto found = kByType.find(type);
  return found == kByType.end() ? nullptr : found->second;
}

}  // namespace

bool isLightOperator(const std::string& type) { return workFunctionFor(type) == noWork; }

std::optional<double> multiplyAccumulates(const ModelGraph& graph, const GraphOperator& step) {
  const WorkFunction function = workFunctionFor(step.type);
  const double work = function == nullptr ? kUnknownWork : function({graph, step});
  return std::isfinite(work) ? std::optional(work) : std::nullopt;
}

}  // namespace npu_doctor
