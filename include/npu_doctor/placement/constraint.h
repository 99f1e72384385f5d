#pragma once

#include "npu_doctor/formats/graph.h"

namespace npu_doctor {

/// A tensor as a constraint sees it.
struct TensorView {
  const GraphTensor* tensor = nullptr;  ///< Null for an optional one that is left out.
  const GraphTensor* stored = nullptr;  ///< In a QDQ group its integer twin, else the same.
  int32_t index = kNoTensor;
};

/// Who makes and who takes each tensor of a graph.
struct Wiring {
  explicit Wiring(const ModelGraph& model);
  static constexpr int32_t kNobody = -1;

  const ModelGraph& graph;
  std::vector<int32_t> producers;
  std::vector<std::vector<uint32_t>> consumers;
  std::vector<bool> isInput;
  std::vector<bool> isOutput;
  std::vector<bool> isConstant;  ///< Placing an operator may fold its outputs into constants.
  /// The values come from the model's inputs and not only from their shapes, so no runtime can fold them.
  std::vector<bool> hasRunTimeValues;
  /// The shape depends on such values. This is told only for ONNX, and only where it is certain.
  std::vector<bool> hasRunTimeShape;
  /// Its shape is open, and it is computed from an input whose shape is open too.
  std::vector<bool> varies;

  /// The operator that makes a tensor, past a DequantizeLinear and its QuantizeLinear; null if there is none.
  [[nodiscard]] const GraphOperator* originOf(int32_t tensor) const;
  /// The operators that take a tensor, past a QuantizeLinear and its DequantizeLinear.
  [[nodiscard]] std::vector<const GraphOperator*> usersOf(int32_t tensor) const;
};

struct OperatorView {
  const Wiring& wiring;
  const GraphOperator& step;
  std::vector<TensorView> inputs = {};
  std::vector<TensorView> outputs = {};
};

enum class Truth { No, Yes, Unknown };

/// A condition on an operator's tensors and attributes. docs/operator-tables.md describes how it is written.
struct Constraint {
  enum class Kind {
    Or,
    And,
    Not,
    Compare,
    Flag,
    Arithmetic,
    Call,
    List,
    Index,
    Slice,
    Number,
    Word,
    Property,
    Attribute,
    Version,
    Nothing
  };
  enum class Group { Input, Output, Inputs, Outputs, Tensors, NotConstant };
  enum class Property {
    Type,
    Rank,
    Dims,
    InnerDims,
    Elements,
    BigDims,
    Static,
    Constant,
    Present,
    Variable,
    Sparse,
    Quantisation,
    Scales,
    ZeroPoints,
    Contents,
    GraphInput,
    GraphOutput,
    Producer,
    Consumers,
    Origin,
    Users,
    QuantisedAxis,
    RunTime,
    RunTimeShape
  };

  Kind kind = Kind::Nothing;
  std::string text = {};  ///< The operator, function, word or attribute.
  std::vector<Constraint> parts = {};
  double number = 0;  ///< Also the place of an input or output.
  Group group = Group::Input;
  Property property = Property::Type;

  /// A comparison with something that is absent gives `ifAbsent`.
  [[nodiscard]] Truth holdsFor(const OperatorView& view, bool ifAbsent) const;
  /// Adds the operator's values that the condition reads, such as "input 0 is float32".
  void addValuesRead(const OperatorView& view, Strings& values) const;
  /// The same, but only for those parts of the condition that fail.
  void addValuesThatFail(const OperatorView& view, Strings& values) const;
};

/// Throws FormatError.
Constraint parseConstraint(std::string_view text);

}  // namespace npu_doctor
