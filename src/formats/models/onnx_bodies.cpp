#include <unordered_set>

#include "npu_doctor/base/error.h"
#include "npu_doctor/base/text.h"
#include "npu_doctor/formats/onnx_names.h"
#include "npu_doctor/formats/protobuf.h"

namespace npu_doctor {

std::vector<std::string_view> onnxBodiesOf(std::string_view attribute) {
  std::vector<std::string_view> bodies;
  // This runs for every attribute of a model, so it looks for both fields in one pass.
  for (protozero::pbf_reader reader(attribute.data(), attribute.size()); reader.next();) {
    const bool isBody = reader.tag() == kAttributeGraph || reader.tag() == kAttributeGraphs;
    if (isBody && reader.wire_type() == protozero::pbf_wire_type::length_delimited) {
      const protozero::data_view body = reader.get_view();
      bodies.emplace_back(body.data(), body.size());
    } else {
      reader.skip();
    }
  }
  return bodies;
}

std::vector<std::string_view> onnxNamesDefinedIn(std::string_view graph) {
  std::vector<std::string_view> names;
  for (const std::string_view value : fields(graph, kGraphInput)) names.push_back(field(value, kValueName));
  for (const std::string_view tensor : fields(graph, kGraphInitializer)) names.push_back(field(tensor, kTensorName));
  for (const std::string_view sparse : fields(graph, kGraphSparseInitializer))
    names.push_back(field(field(sparse, kSparseValues), kTensorName));
  for (const std::string_view node : fields(graph, kGraphNode)) append(names, fields(node, kNodeOutput));
  return names;
}

std::vector<std::string_view> onnxOuterNamesOf(std::string_view body, int depth) {
  if (depth > kDeepestOnnxBody) throw LimitError("the model's branches and loops are nested too deeply");
  std::vector<std::string_view> used;
  for (const std::string_view node : fields(body, kGraphNode)) {
    append(used, fields(node, kNodeInput));
    for (const std::string_view attribute : fields(node, kNodeAttribute)) {
      for (const std::string_view inner : onnxBodiesOf(attribute)) append(used, onnxOuterNamesOf(inner, depth + 1));
    }
  }
  for (const std::string_view value : fields(body, kGraphOutput)) used.push_back(field(value, kValueName));
  const std::vector<std::string_view> defined = onnxNamesDefinedIn(body);
  const std::unordered_set<std::string_view> own(defined.begin(), defined.end());
  std::erase_if(used, [&](std::string_view name) { return name.empty() || own.contains(name); });
  return used;
}

}  // namespace npu_doctor
