#include "onnx_copier.h"

#include "message_writer.h"
#include "npu_doctor/formats/onnx_names.h"
#include "npu_doctor/formats/protobuf.h"
#include "size_limit.h"

namespace npu_doctor {
namespace {

/// What a node and the function that it calls have in common.
std::string callKey(std::string_view message, uint32_t domain, uint32_t name, uint32_t overload) {
  std::string key;
  for (const uint32_t number : {domain, name, overload}) addField(key, 1, field(message, number));
  return key;
}

/// A model must not make npu-doctor put any other file into what the user then sends to a vendor.
void checkLocation(const std::string& location) {
  const bool isAbsolute = location.starts_with('/') || location.starts_with('\\');
  if (location.empty() || isAbsolute || contains(location, '\0') || contains(split(location, "/\\"), ".."))
    throw FormatError("the model names weights outside its own folder: " + printable(location));
}

uint64_t externalNumber(std::string_view text) {
  const std::optional<uint64_t> number = parseNumber(text, 10);
  if (!number) throw FormatError("the file is corrupt: the place of external weights is not a number");
  return *number;
}

}  // namespace

std::string OnnxScope::operator()(std::string_view name) const {
  for (const OnnxScope* scope = this; scope != nullptr && !name.empty(); scope = scope->outer) {
    if (const auto found = scope->names.find(name); found != scope->names.end()) return found->second;
  }
  return std::string(name);
}

ByteChain OnnxCopier::externalData(std::string_view message) {
  std::string location;
  uint64_t offset = 0;
  std::optional<uint64_t> length;
  for (const std::string_view entry : fields(message, kTensorExternal)) {
    const std::string_view key = field(entry, kEntryKey);
    if (key == "location") location = field(entry, kEntryValue);
    if (key == "offset") offset = externalNumber(field(entry, kEntryValue));
    if (key == "length") length = externalNumber(field(entry, kEntryValue));
  }
  checkLocation(location);
  checkModelSize(length.value_or(0));
  ByteChain data;
  if (source_.viewWeights) {
    data.borrow(source_.viewWeights(location, offset, length));
  } else if (source_.readWeights) {
    data.copy(source_.readWeights(location, offset, length));
  } else {
    throw FormatError("the model keeps its weights in another file: " + printable(location));
  }
  if (length && data.size() != *length) throw FormatError("the file of weights is truncated: " + printable(location));
  return data;
}

ByteChain OnnxCopier::tensor(std::string_view message, const OnnxScope& scope) {
  constexpr int64_t kExternal = 1;
  ByteChain copy = withoutFields(message, {kTensorName, kTensorDoc, kTensorMetadata, kTensorExternal, kTensorLocation});
  for (const std::string_view name : fields(message, kTensorName)) addField(copy, kTensorName, scope(name));
  if (integerField(message, kTensorLocation) == kExternal) addField(copy, kTensorBytes, externalData(message));
  return copy;
}

ByteChain OnnxCopier::sparseTensor(std::string_view message, const OnnxScope& scope) {
  ByteChain copy = withoutFields(message, {kSparseValues, kSparseIndices});
  for (const uint32_t number : {kSparseValues, kSparseIndices}) {
    for (const std::string_view part : fields(message, number)) addField(copy, number, tensor(part, scope));
  }
  return copy;
}

ByteChain OnnxCopier::value(std::string_view message, const OnnxScope& scope) {
  ByteChain copy = withoutFields(message, {kValueName, kValueDoc, kValueMetadata});
  addField(copy, kValueName, scope(field(message, kValueName)));
  return copy;
}

ByteChain OnnxCopier::attribute(std::string_view message, const OnnxScope& scope) {
  ByteChain copy = withoutFields(message, {kAttributeDoc, kAttributeTensor, kAttributeTensors, kAttributeSparse,
                                           kAttributeSparses, kAttributeGraph, kAttributeGraphs});
  for (const uint32_t number : {kAttributeTensor, kAttributeTensors}) {
    for (const std::string_view part : fields(message, number)) addField(copy, number, tensor(part, {}));
  }
  for (const uint32_t number : {kAttributeSparse, kAttributeSparses}) {
    for (const std::string_view part : fields(message, number)) addField(copy, number, sparseTensor(part, {}));
  }
  for (const uint32_t number : {kAttributeGraph, kAttributeGraphs}) {
    for (const std::string_view part : fields(message, number)) addField(copy, number, body(part, scope));
  }
  return copy;
}

ByteChain OnnxCopier::node(std::string_view message, std::string_view name, const OnnxScope& scope) {
  called_.insert(callKey(message, kNodeDomain, kNodeOperator, kNodeOverload));
  ByteChain copy =
      withoutFields(message, {kNodeInput, kNodeOutput, kNodeName, kNodeAttribute, kNodeDoc, kNodeMetadata});
  for (const uint32_t number : {kNodeInput, kNodeOutput}) {
    for (const std::string_view used : fields(message, number)) addField(copy, number, scope(used));
  }
  if (!name.empty()) addField(copy, kNodeName, name);
  for (const std::string_view part : fields(message, kNodeAttribute))
    addField(copy, kNodeAttribute, attribute(part, scope));
  return copy;
}

ByteChain OnnxCopier::body(std::string_view message, const OnnxScope& outer) {
  if (outer.depth > kDeepestOnnxBody) throw LimitError("the model's branches and loops are nested too deeply");
  OnnxScope scope{.outer = &outer, .depth = outer.depth + 1, .inFunction = outer.inFunction};
  for (const std::string_view name : onnxNamesDefinedIn(message)) {
    if (!scope.inFunction && !scope.names.contains(name)) scope.names[name] = tensorNames_.fresh(name);
  }
  ByteChain copy = withoutFields(message, {kGraphNode, kGraphInitializer, kGraphSparseInitializer, kGraphInput,
                                           kGraphOutput, kGraphValue, kGraphDoc, kGraphMetadata, kGraphAnnotation});
  for (const std::string_view part : fields(message, kGraphNode)) {
    std::string name(field(part, kNodeName));
    if (!name.empty() && !scope.inFunction) name = nodeNames_.fresh(name);
    addField(copy, kGraphNode, node(part, name, scope));
  }
  for (const std::string_view part : fields(message, kGraphInitializer))
    addField(copy, kGraphInitializer, tensor(part, scope));
  for (const std::string_view part : fields(message, kGraphSparseInitializer))
    addField(copy, kGraphSparseInitializer, sparseTensor(part, scope));
  for (const uint32_t number : {kGraphInput, kGraphOutput, kGraphValue}) {
    for (const std::string_view part : fields(message, number)) addField(copy, number, value(part, scope));
  }
  return copy;
}

ByteChain OnnxCopier::function(std::string_view message) {
  const OnnxScope scope{.inFunction = true};
  ByteChain copy =
      withoutFields(message, {kFunctionNode, kFunctionDefault, kFunctionValue, kFunctionDoc, kFunctionMetadata});
  for (const std::string_view part : fields(message, kFunctionNode))
    addField(copy, kFunctionNode, node(part, field(part, kNodeName), scope));
  for (const std::string_view part : fields(message, kFunctionDefault))
    addField(copy, kFunctionDefault, attribute(part, scope));
  for (const std::string_view part : fields(message, kFunctionValue))
    addField(copy, kFunctionValue, value(part, scope));
  return copy;
}

Strings OnnxCopier::calledFunctions(std::string_view model) {
  const std::vector<std::string_view> all = fields(model, kModelFunction);
  Strings copies(all.size());
  // Copying a function finds the calls that it makes itself.
  for (size_t calls = 0; calls != called_.size();) {
    calls = called_.size();
    for (size_t at = 0; at < all.size(); ++at) {
      if (copies[at].empty() && called_.contains(callKey(all[at], kFunctionDomain, kFunctionName, kFunctionOverload)))
        copies[at] = function(all[at]).joined();
    }
  }
  std::erase(copies, "");
  return copies;
}

}  // namespace npu_doctor
