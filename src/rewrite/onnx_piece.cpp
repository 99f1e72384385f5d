#include "message_writer.h"
#include "npu_doctor/base/error.h"
#include "npu_doctor/formats/onnx_names.h"
#include "npu_doctor/formats/protobuf.h"
#include "onnx_copier.h"
#include "onnx_declaration.h"
#include "writers.h"

namespace npu_doctor {
namespace {

using MessagesByName = std::map<std::string_view, std::string_view>;

/// The parts of the source's main graph, ready to be looked up.
struct OnnxParts {
  explicit OnnxParts(const SourceModel& source) : names(onnxTensorNames(source.bytes)) {
    const std::string_view main = field(source.bytes, kModelGraph);
    nodes = fields(main, kGraphNode);
    if (names.size() != source.graph->tensors.size() || nodes.size() != source.graph->operators.size())
      throw FormatError("the graph was not read from this file");
    for (const std::string_view tensor : fields(main, kGraphInitializer)) dense[field(tensor, kTensorName)] = tensor;
    for (const std::string_view tensor : fields(main, kGraphSparseInitializer))
      sparse[field(field(tensor, kSparseValues), kTensorName)] = tensor;
    for (const uint32_t list : {kGraphValue, kGraphOutput, kGraphInput}) {
      for (const std::string_view value : fields(main, list))
        types[field(value, kValueName)] = field(value, kValueType);
    }
    producers.resize(names.size());
    for (size_t number = 0; number < nodes.size(); ++number) {
      for (const int32_t output : source.graph->operators[number].outputs) {
        if (output != kNoTensor) producers[output] = number;
      }
    }
  }

  std::vector<std::string_view> names;  ///< By the tensor's number, as `producers` is.
  std::vector<std::optional<size_t>> producers;
  std::vector<std::string_view> nodes;
  MessagesByName dense, sparse, types;
};

struct PlannedSection {
  /// The new name of each node. Those that only compute a constant for the section's operators are among them.
  std::map<size_t, std::string> nodes;
  /// The new names of what these nodes compute.
  OnnxScope results;
};

bool isConstantNode(const GraphOperator& step) {
  return step.type == "Constant" && step.outputs.size() == 1 && step.outputs[0] != kNoTensor;
}

/// It first names everything, because who keeps a name depends on the whole piece, and then copies the nodes.
class OnnxPieceWriter {
 public:
  OnnxPieceWriter(const SourceModel& source, const Piece& piece)
      : source_(source),
        graph_(*source.graph),
        piece_(piece),
        parts_(source),
        copier_(source, tensorNames_, nodeNames_) {}

  ChainedPiece write() {
    for (const std::string_view name : parts_.names) tensorNames_.reserve(name);
    for (const GraphOperator& step : graph_.operators) nodeNames_.reserve(step.name);
    ChainedPiece written;
    for (const Section& section : piece_) {
      sections_.push_back(planSection(section));
      for (const size_t number : section.operators) written.nodeNames.push_back(sections_.back().nodes[number]);
    }
    addField(main_, kGraphName, "piece");
    for (const int32_t input : inputsOf(graph_, piece_)) addInput(input);
    for (const int32_t constant : initializers_) addInitializer(constant);
    for (size_t at = 0; at < piece_.size(); ++at) addSection(piece_[at], sections_[at]);
    written.bytes = model();
    return written;
  }

 private:
  /// The node that a section must have to read a constant. Empty if an initializer gives it instead.
  [[nodiscard]] std::optional<size_t> nodeForConstant(int32_t tensor) const {
    const std::optional<size_t> producer = parts_.producers[tensor];
    if (!producer || graph_.operators[*producer].type != "Shape") return producer;
    // The result of Shape is constant even though its input need not be.
    const GraphTensor* measured = graph_.tensorAt(graph_.operators[*producer].inputs, 0);
    const bool mustMeasure = !graph_.tensors[tensor].values && measured != nullptr && measured->constant;
    return mustMeasure ? producer : std::nullopt;
  }

  /// Adds the nodes that compute the constants which these read, such as the DequantizeLinear of a weight.
  void planConstants(const Section& section, PlannedSection& plan) {
    const std::set<int32_t> computed = tensorsComputedBy(graph_, section.operators);
    std::vector<size_t> pending = section.operators;
    while (!pending.empty()) {
      const size_t reader = pending.back();
      pending.pop_back();
      for (const int32_t input : graph_.operators[reader].inputs) {
        if (input == kNoTensor || !graph_.tensors[input].constant || computed.contains(input)) continue;
        const std::optional<size_t> producer = nodeForConstant(input);
        if (!producer) {
          initializers_.insert(input);
        } else if (!constantResults_.contains(input) && plan.nodes.try_emplace(*producer).second) {
          pending.push_back(*producer);
        }
      }
    }
  }

  PlannedSection planSection(const Section& section) {
    PlannedSection plan{.results = {.outer = &shared_}};
    for (const size_t number : section.operators) plan.nodes.try_emplace(number);
    planConstants(section, plan);
    for (auto& [number, name] : plan.nodes) {
      const GraphOperator& step = graph_.operators[number];
      name = nodeNames_.claim(step.name.empty() ? "node" : step.name);
      for (const int32_t output : step.outputs) {
        if (output != kNoTensor) plan.results.names[parts_.names[output]] = tensorNames_.claim(parts_.names[output]);
      }
      if (isConstantNode(step) && constantResults_.insert(step.outputs[0]).second)
        shared_.names[parts_.names[step.outputs[0]]] = plan.results(parts_.names[step.outputs[0]]);
    }
    return plan;
  }

  [[nodiscard]] std::string typeOf(int32_t tensor) const {
    const auto declared = parts_.types.find(parts_.names[tensor]);
    return onnxTypeOf(graph_.tensors[tensor], declared == parts_.types.end() ? "" : declared->second);
  }

  void declare(uint32_t list, int32_t tensor, const OnnxScope& scope) {
    std::string value;
    addField(value, kValueName, scope(parts_.names[tensor]));
    if (const std::string type = typeOf(tensor); !type.empty()) addField(value, kValueType, type);
    addField(main_, list, value);
  }

  void addInput(int32_t tensor) {
    const std::string_view name = parts_.names[tensor];
    if (typeOf(tensor).empty())
      throw FormatError("the type of " + printable(name) + " is not known, so it cannot be an input");
    shared_.names[name] = tensorNames_.claim(name);
    declare(kGraphInput, tensor, shared_);
  }

  /// An initializer that stands for the result of a Shape node.
  [[nodiscard]] std::string knownSizes(int32_t tensor) const {
    constexpr int64_t kInt64 = 7;
    const std::optional<std::vector<double>>& sizes = graph_.tensors[tensor].values;
    if (!sizes) throw FormatError("the values of " + printable(parts_.names[tensor]) + " are not known");
    std::string message;
    addIntegerField(message, kTensorDimensions, static_cast<int64_t>(sizes->size()));
    addIntegerField(message, kTensorType, kInt64);
    for (const double size : *sizes) addIntegerField(message, kTensorInt64s, wholeNumber(size));
    addField(message, kTensorName, shared_(parts_.names[tensor]));
    return message;
  }

  void addInitializer(int32_t tensor) {
    constexpr int64_t kFirstWithoutListing = 4;
    const std::string_view name = parts_.names[tensor];
    shared_.names[name] = tensorNames_.claim(name);
    if (const auto dense = parts_.dense.find(name); dense != parts_.dense.end()) {
      addField(main_, kGraphInitializer, copier_.tensor(dense->second, shared_));
    } else if (const auto sparse = parts_.sparse.find(name); sparse != parts_.sparse.end()) {
      addField(main_, kGraphSparseInitializer, copier_.sparseTensor(sparse->second, shared_));
    } else {
      addField(main_, kGraphInitializer, knownSizes(tensor));
    }
    // Old versions of the format require every initializer to be an input too.
    if (integerField(source_.bytes, kModelIrVersion) < kFirstWithoutListing) declare(kGraphInput, tensor, shared_);
  }

  void addIdentity(std::string_view name, std::string_view input, std::string_view output) {
    std::string node;
    addField(node, kNodeInput, input);
    addField(node, kNodeOutput, output);
    addField(node, kNodeName, name);
    addField(node, kNodeOperator, "Identity");
    addField(main_, kGraphNode, node);
  }

  void addSection(const Section& section, const PlannedSection& plan) {
    OnnxScope scope = plan.results;
    for (const auto& [number, name] : plan.nodes) {
      const GraphOperator& step = graph_.operators[number];
      const std::string_view constant = isConstantNode(step) ? parts_.names[step.outputs[0]] : "";
      if (scope(constant) == shared_(constant)) {
        addField(main_, kGraphNode, copier_.node(parts_.nodes[number], name, scope));
        continue;
      }
      // An earlier section holds this Constant's value. Readers take that directly, so that it stays a constant to
      // them.
      addIdentity(name, shared_(constant), scope(constant));
      scope.names.erase(constant);
    }
    for (const int32_t output : section.outputs) declare(kGraphOutput, output, plan.results);
  }

  ByteChain model() {
    std::string start;
    if (const int64_t version = integerField(source_.bytes, kModelIrVersion); version >= 0)
      addIntegerField(start, kModelIrVersion, version);
    ByteChain bytes;
    bytes.copy(start);
    addField(bytes, kModelProducer, "npu-doctor");
    addField(bytes, kModelGraph, main_);
    for (const uint32_t number : {kModelOpset, kModelDevices}) {
      for (const std::string_view part : fields(source_.bytes, number)) addField(bytes, number, part);
    }
    for (const std::string& function : copier_.calledFunctions(source_.bytes))
      addField(bytes, kModelFunction, function);
    return bytes;
  }

  const SourceModel& source_;
  const ModelGraph& graph_;
  const Piece& piece_;
  const OnnxParts parts_;
  UniqueNames tensorNames_, nodeNames_;
  OnnxCopier copier_;
  OnnxScope shared_;  ///< The inputs, the initializers and the results of Constant nodes.
  std::set<int32_t> initializers_;
  std::set<int32_t> constantResults_;  ///< Those of the Constant nodes that some section has by now.
  std::vector<PlannedSection> sections_;
  ByteChain main_;
};

}  // namespace

ChainedPiece writeOnnxPiece(const SourceModel& source, const Piece& piece) try {
  return OnnxPieceWriter(source, piece).write();
} catch (const protozero::exception& error) {
  throw FormatError(std::string("the file is truncated or not ONNX (") + error.what() + ")");
}

}  // namespace npu_doctor
