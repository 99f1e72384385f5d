// Where a model's operators run.
#pragma once

#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>

#include "npu_doctor/base/text.h"

namespace npu_doctor {

enum class Processor : uint8_t { Npu, Cpu, Unknown };
inline const Strings kProcessors = {"npu", "cpu", "unknown"};
inline const std::string& nameOf(Processor value) { return kProcessors.at(static_cast<size_t>(value)); }

struct ModelOperator {
  std::string type;
  std::string name;
  std::vector<uint32_t> feeders;  ///< The operators whose outputs it takes.
  uint32_t graph = 0;             ///< 0 is the main graph, and the placement's further graphs count from 1.
};

struct TensorForm {
  std::string type;                                ///< It is empty for an optional tensor that is left out.
  std::optional<std::vector<int64_t>> shape = {};  ///< A size that is not known is negative.
};

/// What each operator takes, gives and costs. Operators that are alike share an entry, which keeps a large model small.
struct OperatorForms {
  struct Form {
    std::vector<TensorForm> inputs = {};
    std::vector<TensorForm> outputs = {};
    std::optional<double> work = {};  ///< In multiply-accumulates.
  };
  std::vector<Form> distinct;
  std::vector<uint32_t> ofOperator;
};

/// A file that `model --split` wrote.
struct WrittenPart {
  struct Tensor {
    std::string name;
    TensorForm form;
  };
  std::string path;
  size_t operators = 0;
  std::vector<Tensor> inputs = {};
  std::vector<Tensor> outputs = {};
};

struct PlacedOperator {
  static constexpr int32_t kNone = -1;
  Processor on = Processor::Npu;
  bool stranded = false;   ///< It is off the NPU only because another is.
  bool folded = false;     ///< It is computed before the model runs, and belongs to no part.
  bool between = false;    ///< It is on the CPU, with NPU operators both before and after it.
  int32_t reason = kNone;  ///< An index into the placement's reasons.
  int32_t part = kNone;    ///< Which of the alternating NPU and CPU parts it runs in.
};

/// Why some operators of one type are off the NPU, or run badly on it.
struct PlacementReason {
  std::string type;
  Processor on = Processor::Cpu;
  bool stranded = false;
  std::string why;
  std::string fix;
  std::string source;
  size_t count = 0;
  size_t first = 0;    ///< The index of the first such operator, or of the first that cuts the model.
  double work = 0;     ///< Their share of the multiply-accumulates.
  size_t between = 0;  ///< How many of them cut the model.
  /// The values by which the operator `first` breaks the limit.
  std::string found = {};
};

struct Placement {
  std::string model;
  std::string stack;
  std::string npu;
  std::string decider;  ///< The delegate or compiler.
  std::string releaseName;
  std::string release;       ///< Whose table was used.
  std::string askedRelease;  ///< The user's or the board's; empty if neither is known.
  bool predicted = true;
  bool exact = false;
  std::string compiledFor;  ///< Set if that is another NPU than this.
  size_t partitions = 0;
  std::optional<double> workOnNpu;
  std::optional<double> workOnCpu;
  std::shared_ptr<const std::vector<ModelOperator>> graph;  ///< One model's placements share it.
  Strings furtherGraphs;                                    ///< The names of the other signatures and of the bodies.
  std::vector<PlacedOperator> operators;
  std::vector<PlacementReason> reasons;  ///< Causes before what they strand, and the costliest first.
  std::shared_ptr<const OperatorForms> forms;
  std::vector<WrittenPart> split;  ///< The part for the NPU and the rest, if they were asked for.
  std::string longerName;          ///< It is set if another model has the same file name.

  [[nodiscard]] std::string modelName() const { return longerName.empty() ? baseName(model) : longerName; }
  [[nodiscard]] size_t count(Processor on) const { return std::ranges::count(operators, on, &PlacedOperator::on); }
};

/// "99%". Only all of it is 100%, and only none is 0%.
inline std::string percentage(double share) {
  const long rounded = std::lround(share * 100);
  return std::to_string(share > 0 && share < 1 ? std::clamp(rounded, 1L, 99L) : rounded) + "%";
}

}  // namespace npu_doctor
