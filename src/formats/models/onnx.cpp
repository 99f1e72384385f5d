#include <fmt/format.h>

#include <set>

#include "npu_doctor/base/error.h"
#include "npu_doctor/formats/model.h"
#include "npu_doctor/formats/onnx_names.h"
#include "npu_doctor/formats/protobuf.h"

namespace npu_doctor {
namespace {

/// The nodes of the main graph and of the functions. Those of bodies are added as their callers are met.
std::vector<std::string_view> outermostNodesOf(std::string_view file) {
  std::vector<std::string_view> nodes = fields(field(file, kModelGraph), kGraphNode);
  for (const std::string_view function : fields(file, kModelFunction)) append(nodes, fields(function, kFunctionNode));
  return nodes;
}

void addNodesOfBodies(std::string_view node, std::vector<std::string_view>& nodes) {
  for (const std::string_view attribute : fields(node, kNodeAttribute)) {
    for (const std::string_view body : onnxBodiesOf(attribute)) append(nodes, fields(body, kGraphNode));
  }
}

void readGraph(std::string_view file, ModelSummary& model) {
  const std::string_view graph = field(file, kModelGraph);
  std::set<std::pair<std::string_view, std::string_view>> functions;
  for (const std::string_view function : fields(file, kModelFunction))
    functions.emplace(field(function, kFunctionDomain), field(function, kFunctionName));
  model.precision = "float";
  bool quantizesAtRunTime = false;
  std::vector<std::string_view> nodes = outermostNodesOf(file);
  for (size_t at = 0; at < nodes.size(); ++at) {
    const std::string_view node = nodes[at];
    const std::string type(field(node, kNodeOperator));
    const std::string_view domain = field(node, kNodeDomain);
    if (globMatches("QuantizeLinear|DequantizeLinear|QLinear*|*Integer|QGemm", type)) model.precision = "integer";
    quantizesAtRunTime = quantizesAtRunTime || type.starts_with("DynamicQuantize");
    if (type == "If" || type == "Loop" || type == "Scan") {
      model.controlFlow = true;
      addNodesOfBodies(node, nodes);
    }
    if (!domain.empty() && !domain.starts_with("ai.onnx") && !functions.contains({domain, type}))
      addOnce(model.customOperators, type);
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
    readGraph(bytes, model);
  } catch (const protozero::exception& error) {
    throw FormatError(fmt::format("the file is truncated or not ONNX ({})", error.what()));
  }
  return model;
}

}  // namespace npu_doctor
