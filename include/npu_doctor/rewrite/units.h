// Where a model can be cut.
#pragma once

#include "npu_doctor/rewrite/piece.h"

namespace npu_doctor {

/// The least that can be cut out of a model: an operator, with those that only prepare its inputs or store its result.
/// These compute from constants or shapes alone, or are the DequantizeLinear and QuantizeLinear around it in ONNX.
struct Unit {
  /// The operator that does the work, and an activation that is part of it. Only these are counted and named.
  std::vector<size_t> main;
  std::vector<size_t> operators = {};  ///< All of them, in ascending order. A helper may serve several units.
  std::vector<int32_t> inputs = {};    ///< Without constants and variables.
  std::vector<int32_t> outputs = {};
  std::vector<size_t> feeders = {};  ///< The units that compute its inputs.
};

/// The numbers of some units, in ascending order.
using UnitSet = std::vector<size_t>;

class Units {
 public:
  /// The graph must outlive this.
  explicit Units(const ModelGraph& graph);

  [[nodiscard]] const ModelGraph& graph() const { return *graph_; }
  [[nodiscard]] size_t size() const { return units_.size(); }
  [[nodiscard]] const Unit& operator[](size_t unit) const { return units_[unit]; }
  [[nodiscard]] const GraphOperator& mainOperator(size_t unit) const { return graph_->operators[units_[unit].main[0]]; }
  [[nodiscard]] UnitSet all() const;
  [[nodiscard]] std::optional<size_t> producerOf(int32_t tensor) const { return producers_[tensor]; }

  /// These units as they are connected in the model. Its outputs are the tensors that the rest of the model needs.
  [[nodiscard]] Section sectionOf(const UnitSet& set) const;
  /// The units and all that they depend on. The nearest come first, so this is not in ascending order.
  [[nodiscard]] std::vector<size_t> withAncestors(std::vector<size_t> start) const;

 private:
  const ModelGraph* graph_;
  std::vector<Unit> units_;
  std::vector<std::optional<size_t>> producers_;  ///< For each tensor.
  std::vector<UnitSet> readers_;                  ///< For each tensor.
};

}  // namespace npu_doctor
