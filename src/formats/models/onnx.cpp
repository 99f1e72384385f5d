#include <fmt/format.h>

#include "npu_doctor/base/error.h"
#include "npu_doctor/formats/model.h"
#include "npu_doctor/formats/protobuf.h"

namespace npu_doctor {
namespace {

void readGraph(std::string_view graph, ModelSummary& model) {
  model.precision = "float";
  bool quantizesAtRunTime = false;
  for (const std::string_view node : fields(graph, kGraphNode)) {
    const std::string type(field(node, kNodeOperator));
    const std::string_view domain = field(node, kNodeDomain);
    if (globMatches("QuantizeLinear|DequantizeLinear|QLinear*|*Integer|QGemm", type)) model.precision = "integer";
    quantizesAtRunTime = quantizesAtRunTime || type.starts_with("DynamicQuantize");
    model.controlFlow = model.controlFlow || type == "If" || type == "Loop" || type == "Scan";
    if (!domain.empty() && !domain.starts_with("ai.onnx")) addOnce(model.customOperators, type);
  }
  if (quantizesAtRunTime) model.precision = "hybrid";
  // An EPContext node wraps a compiled graph, whose types the file does not show.
  if (model.precision == "float" && contains(model.customOperators, "EPContext")) model.precision.clear();
  std::vector<std::string_view> constants;
  for (const std::string_view tensor : fields(graph, kGraphInitializer))
    constants.push_back(field(tensor, kTensorName));
  for (const std::string_view input : fields(graph, kGraphInput)) {
    const std::string_view shape = field(field(field(input, kValueType), kTypeTensor), kTensorShape);
    const bool dynamic = std::ranges::any_of(fields(shape, kShapeDimension), [](std::string_view dimension) {
      return integerField(dimension, kDimensionSize) < 0;
    });
    if (dynamic && !contains(constants, field(input, kValueName)))
      model.dynamicInputs.emplace_back(field(input, kValueName));
  }
}

}  // namespace

ModelSummary parseOnnx(std::string_view bytes) {
  ModelSummary model;
  model.format = "onnx";
  try {
    if (fields(bytes, kModelGraph).empty()) throw FormatError("the file is truncated or not ONNX: it has no graph");
    // The operator sets follow the graph, and are required from IR version 3.
    if (integerField(bytes, kModelIrVersion) >= 3 && fields(bytes, kModelOpset).empty()) {
      throw FormatError("the file is truncated: it names no operator set");
    }
    model.builtWith = field(bytes, kModelProducer);
    readGraph(field(bytes, kModelGraph), model);
  } catch (const protozero::exception& error) {
    throw FormatError(fmt::format("the file is truncated or not ONNX ({})", error.what()));
  }
  return model;
}

}  // namespace npu_doctor
