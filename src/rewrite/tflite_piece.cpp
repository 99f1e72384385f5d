#include "flat_writer.h"
#include "npu_doctor/base/bytes.h"
#include "tflite_layouts.h"
#include "writers.h"

namespace npu_doctor {
namespace {

namespace schema = tflite_layout;

/// The section of a tensor that belongs to none: a constant, or an input.
constexpr int32_t kSharedBySections = -1;

/// Gives new numbers in the order of the old ones. So zero stays zero, and a field that leaves it out needs no change.
class Renumbering {
 public:
  struct Key {
    int32_t source;
    int32_t section = kSharedBySections;
    bool operator<(const Key& other) const {
      return std::pair(source, section) < std::pair(other.source, other.section);
    }
  };

  /// False if it was there already.
  bool add(Key key) { return numbers_.emplace(key, 0).second; }
  void settle() {
    int32_t next = 0;
    for (auto& [key, number] : numbers_) number = next++;
  }
  [[nodiscard]] bool has(Key key) const { return numbers_.contains(key); }
  /// That of the section's own copy, or else of the shared one.
  [[nodiscard]] int32_t numberOf(Key key) const {
    auto found = numbers_.find(key);
    if (found == numbers_.end()) found = numbers_.find({key.source});
    // Only fields that overlap make a copy differ from the table that was planned for.
    if (found == numbers_.end()) throw FormatError("the file is corrupt: its fields overlap");
    return found->second;
  }
  [[nodiscard]] const std::map<Key, int32_t>& all() const { return numbers_; }

 private:
  std::map<Key, int32_t> numbers_;
};

struct PlannedGraph {
  FlatTable source;
  std::vector<Renumbering::Key> operators = {};
  Renumbering tensors = {};
  std::vector<int32_t> inputs = {};  ///< The new numbers.
  std::vector<int32_t> outputs = {};
};

/// Data that a table finds by its offset in the file, and by its size in the next slot. The offset 1 stands for none.
std::string_view dataOutside(const FlatTable& table, size_t offsetSlot) {
  const uint64_t offset = table.number(offsetSlot, 8);
  return offset > 1 ? bytesAt(table.file(), offset, table.number(offsetSlot + 1, 8)) : std::string_view();
}

std::vector<std::string_view> allDataOutside(const FlatTable& model) {
  std::vector<std::string_view> all;
  const auto addFrom = [&](const FlatTable& owner, size_t list, size_t offsetSlot) {
    for (size_t index = 0; index < owner.count(list); ++index) {
      if (const std::string_view data = dataOutside(owner.tableAt(list, index), offsetSlot); !data.empty())
        all.push_back(data);
    }
  };
  addFrom(model, schema::kBuffers, schema::kDataOffset);
  for (size_t index = 0; index < model.count(schema::kGraphs); ++index)
    addFrom(model.tableAt(schema::kGraphs, index), schema::kOperators, schema::kLargeOptionsOffset);
  return all;
}

/// It first plans what the new file holds, so that everything has its number, and then copies those tables.
class TflitePieceWriter {
 public:
  explicit TflitePieceWriter(std::string_view bytes)
      : model_(FlatTable::rootOf(bytes)), unknown_(model_, schema::model(), allDataOutside(model_)) {}

  ByteChain write(const ModelGraph& graph, const Piece& piece) && {
    // By convention, the first buffer is an empty one for all tensors without data.
    buffers_.add({0});
    graphNumbers_.add({0});
    planMainGraph(graph, piece);
    while (!calledGraphs_.empty()) {
      const int32_t number = calledGraphs_.back();
      calledGraphs_.pop_back();
      planWholeGraph(number);
    }
    for (Renumbering* numbers : {&graphNumbers_, &codes_, &buffers_}) numbers->settle();
    addModel();
    return std::move(out_).finishAsChain();
  }

 private:
  [[nodiscard]] std::string_view dataOf(int32_t buffer) const {
    if (buffer <= 0 || static_cast<size_t>(buffer) >= model_.count(schema::kBuffers)) return {};
    const FlatTable table = model_.tableAt(schema::kBuffers, buffer);
    const std::string_view outside = dataOutside(table, schema::kDataOffset);
    return outside.empty() ? table.elements(schema::kData, 1) : outside;
  }

  PlannedGraph& startGraph(int32_t number) {
    return graphs_.emplace(number, PlannedGraph{model_.tableAt(schema::kGraphs, number)}).first->second;
  }

  /// Plans for everything that a table refers to. A tensor of which the section has no copy by now is shared.
  void planIndices(PlannedGraph& plan, const FlatTable& table, const FlatLayout& layout, int32_t section) {
    for (const FlatIndex& index : indicesIn(table, layout)) {
      if (index.kind == FlatField::Code) codes_.add({index.value});
      if (index.kind == FlatField::Buffer && !dataOf(index.value).empty()) buffers_.add({index.value});
      if (index.kind == FlatField::Graph) planCall(index.value);
      if (index.kind == FlatField::Tensor && !plan.tensors.has({index.value, section})) planTensor(plan, {index.value});
    }
  }

  void planCall(int32_t graph) {
    if (graph == 0) throw FormatError("the file is corrupt: an operator calls the main graph");
    if (graphNumbers_.add({graph})) calledGraphs_.push_back(graph);
  }

  void planTensor(PlannedGraph& plan, Renumbering::Key key) {
    if (key.source != kNoTensor && plan.tensors.add(key)) newTensors_.push_back(key);
  }

  void planOperator(PlannedGraph& plan, Renumbering::Key key) {
    plan.operators.push_back(key);
    planIndices(plan, plan.source.tableAt(schema::kOperators, key.source), schema::step(), key.section);
  }

  /// A tensor may need others, which hold the scales of its blocks.
  void settleTensors(PlannedGraph& plan) {
    while (!newTensors_.empty()) {
      const Renumbering::Key key = newTensors_.back();
      newTensors_.pop_back();
      const FlatTable tensor = plan.source.tableAt(schema::kTensors, key.source);
      if (tensor.number(schema::kExternalBuffer, 4) != 0)
        throw LimitError("the model keeps its weights in another file");
      planIndices(plan, tensor, schema::tensor(), key.section);
    }
    plan.tensors.settle();
  }

  void planSection(PlannedGraph& plan, const ModelGraph& graph, const Section& section, int32_t number) {
    for (const size_t step : section.operators) {
      std::vector<int32_t> own = plan.source.tableAt(schema::kOperators, step).integers(schema::kIntermediates);
      append(own, graph.operators[step].outputs);
      for (const int32_t input : graph.operators[step].inputs) {
        if (input != kNoTensor && graph.tensors[input].variable) own.push_back(input);
      }
      for (const int32_t tensor : own) planTensor(plan, {tensor, number});
    }
    for (const size_t step : section.operators) planOperator(plan, {static_cast<int32_t>(step), number});
  }

  void planMainGraph(const ModelGraph& graph, const Piece& piece) {
    PlannedGraph& plan = startGraph(0);
    for (size_t at = 0; at < piece.size(); ++at) planSection(plan, graph, piece[at], static_cast<int32_t>(at));
    settleTensors(plan);
    for (const int32_t input : inputsOf(graph, piece)) plan.inputs.push_back(plan.tensors.numberOf({input}));
    for (size_t at = 0; at < piece.size(); ++at) {
      for (const int32_t output : piece[at].outputs)
        plan.outputs.push_back(plan.tensors.numberOf({output, static_cast<int32_t>(at)}));
    }
  }

  /// All tensors stay, and so they keep their numbers.
  void planWholeGraph(int32_t number) {
    PlannedGraph& plan = startGraph(number);
    for (size_t at = 0; at < plan.source.count(schema::kTensors); ++at) planTensor(plan, {static_cast<int32_t>(at)});
    for (size_t at = 0; at < plan.source.count(schema::kOperators); ++at)
      planOperator(plan, {static_cast<int32_t>(at)});
    settleTensors(plan);
    plan.inputs = plan.source.integers(schema::kInputs);
    plan.outputs = plan.source.integers(schema::kOutputs);
  }

  [[nodiscard]] int32_t renumbered(const FlatIndex& index, const PlannedGraph& plan, int32_t section) const {
    constexpr int32_t kNoDebugEntry = -1;
    switch (index.kind) {
      case FlatField::Tensor:
        return index.value == kNoTensor ? kNoTensor : plan.tensors.numberOf({index.value, section});
      case FlatField::Graph:
        return graphNumbers_.numberOf({index.value});
      case FlatField::Code:
        return codes_.numberOf({index.value});
      case FlatField::Buffer:
        return buffers_.has({index.value}) ? buffers_.numberOf({index.value}) : 0;
      default:
        return kNoDebugEntry;
    }
  }

  size_t addRenumbered(const FlatTable& table, const FlatLayout& layout, const PlannedGraph& plan, int32_t section) {
    const size_t copy = out_.addCopy(table, layout, unknown_);
    for (const FlatIndex& index : indicesIn(out_.tableAt(copy), layout)) {
      if (index.position != 0) out_.set(index.position, renumbered(index, plan, section));
    }
    return copy;
  }

  size_t addTensors(const PlannedGraph& plan) {
    const size_t list = out_.addList(plan.tensors.all().size());
    for (const auto& [key, number] : plan.tensors.all()) {
      const FlatTable tensor = plan.source.tableAt(schema::kTensors, key.source);
      out_.link(FlatWriter::fieldOf(list, number), addRenumbered(tensor, schema::tensor(), plan, key.section));
    }
    return list;
  }

  size_t addOperators(const PlannedGraph& plan) {
    const size_t list = out_.addList(plan.operators.size());
    for (size_t at = 0; at < plan.operators.size(); ++at) {
      const FlatTable step = plan.source.tableAt(schema::kOperators, plan.operators[at].source);
      const size_t copy = addRenumbered(step, schema::step(), plan, plan.operators[at].section);
      out_.link(FlatWriter::fieldOf(list, at), copy);
      if (const std::string_view options = dataOutside(step, schema::kLargeOptionsOffset); !options.empty()) {
        const size_t field = copy + step.position(schema::kLargeOptionsOffset, 8) - step.start();
        largeOptions_.emplace_back(field, options);
      }
    }
    return list;
  }

  size_t addGraph(const PlannedGraph& plan) {
    const size_t graph = out_.addTable(schema::kName + 1);
    out_.link(FlatWriter::fieldOf(graph, schema::kTensors), addTensors(plan));
    out_.link(FlatWriter::fieldOf(graph, schema::kInputs), out_.addIntegers(plan.inputs));
    out_.link(FlatWriter::fieldOf(graph, schema::kOutputs), out_.addIntegers(plan.outputs));
    out_.link(FlatWriter::fieldOf(graph, schema::kOperators), addOperators(plan));
    out_.link(FlatWriter::fieldOf(graph, schema::kName), out_.addText(plan.source.elements(schema::kName, 1)));
    return graph;
  }

  size_t addGraphs() {
    const size_t list = out_.addList(graphs_.size());
    for (const auto& [source, plan] : graphs_)
      out_.link(FlatWriter::fieldOf(list, graphNumbers_.numberOf({source})), addGraph(plan));
    return list;
  }

  size_t addCodes() {
    const size_t list = out_.addList(codes_.all().size());
    for (const auto& [key, number] : codes_.all()) {
      const FlatTable code = model_.tableAt(schema::kCodes, key.source);
      out_.link(FlatWriter::fieldOf(list, number), out_.addCopy(code, schema::operatorCode(), unknown_));
    }
    return list;
  }

  /// Weights that the source stores after its tables go inside them, where every release of the runtime finds them.
  size_t addBuffers() {
    const size_t list = out_.addList(buffers_.all().size());
    for (const auto& [key, number] : buffers_.all()) {
      const std::string_view data = dataOf(key.source);
      const size_t buffer = out_.addTable(data.empty() ? 0 : 1);
      out_.link(FlatWriter::fieldOf(list, number), buffer);
      if (!data.empty()) out_.addBytesAtEnd(FlatWriter::fieldOf(buffer, schema::kData), data);
    }
    return list;
  }

  void addLargeOptions() {
    std::map<std::string_view, size_t> stored;
    for (const auto& [field, options] : largeOptions_) {
      const auto [entry, isNew] = stored.try_emplace(options);
      if (isNew) entry->second = out_.addOutside(options);
      out_.set(field, entry->second, 8);
    }
  }

  /// The model's further fields, such as metadata and signatures, describe the whole and are left out.
  void addModel() {
    const size_t model = out_.addTable(schema::kBuffers + 1);
    out_.link(0, model);
    out_.set(FlatWriter::fieldOf(model, schema::kVersion), model_.number(schema::kVersion, 4));
    out_.link(FlatWriter::fieldOf(model, schema::kCodes), addCodes());
    out_.link(FlatWriter::fieldOf(model, schema::kGraphs), addGraphs());
    out_.link(FlatWriter::fieldOf(model, schema::kDescription), out_.addText("npu-doctor"));
    out_.link(FlatWriter::fieldOf(model, schema::kBuffers), addBuffers());
    addLargeOptions();
  }

  FlatTable model_;
  UnknownFields unknown_;
  std::map<int32_t, PlannedGraph> graphs_;  ///< By their numbers in the source.
  Renumbering graphNumbers_, codes_, buffers_;
  std::vector<int32_t> calledGraphs_;                              ///< Those that are still to be planned.
  std::vector<Renumbering::Key> newTensors_;                       ///< Those whose own needs are still to be planned.
  std::vector<std::pair<size_t, std::string_view>> largeOptions_;  ///< Each with the field that gets its offset.
  FlatWriter out_{std::string(4, '\0') + "TFL3"};
};

}  // namespace

ChainedPiece writeTflitePiece(const SourceModel& source, const Piece& piece) {
  return {TflitePieceWriter(source.bytes).write(*source.graph, piece)};
}

}  // namespace npu_doctor
