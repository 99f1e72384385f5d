// What `selftest` found.
#pragma once

#include <cstdint>

#include "npu_doctor/base/text.h"
#include "npu_doctor/diagnosis/output_summary.h"

namespace npu_doctor {

enum class InferenceResult { Ok, WrongOutput, NotDelegated, Failed, Crashed, TimedOut, NotRun, NotCompared };
inline const Strings kInferenceResults = {"ok",      "wrong-output", "not-delegated", "failed",
                                          "crashed", "timed-out",    "not-run",       "not-compared"};
inline const std::string& nameOf(InferenceResult value) { return kInferenceResults.at(static_cast<size_t>(value)); }

/// What was held against the CPU's results.
enum class Compared { Nothing, Outputs, Operators };
inline const Strings kCompared = {"nothing", "outputs", "operators"};
inline const std::string& nameOf(Compared value) { return kCompared.at(static_cast<size_t>(value)); }

/// As the runtime itself tells them.
struct NodeCounts {
  std::optional<uint64_t> nodes;
  std::optional<uint64_t> onNpu;
  std::optional<uint64_t> partitions;

  bool operator==(const NodeCounts&) const = default;
};

struct ReportedTensor {
  std::string type;
  std::vector<int64_t> shape = {};
  /// With one for each channel, these are the least and the greatest.
  std::vector<double> scales = {};
  std::vector<double> zeroPoints = {};

  /// As in "int8 1x96".
  [[nodiscard]] std::string inWords() const;
  [[nodiscard]] std::string withQuantisation() const;
};

struct ReportedOperator {
  size_t index = 0;  ///< In the user's model.
  std::string type;
  std::string name = {};
  std::vector<ReportedTensor> inputs = {};
  std::vector<ReportedTensor> outputs = {};

  /// As in "node 57 (LOGISTIC)".
  [[nodiscard]] std::string label() const;
};

/// Operators that show a fault when they run on the CPU's own inputs.
struct Culprit {
  std::vector<ReportedOperator> operators;
  InferenceResult result = InferenceResult::WrongOutput;
  std::string detail = {};           ///< What they do wrong.
  std::optional<double> steps = {};  ///< The greatest error of a wrong output.
  std::string savedIn = {};          ///< The folder that --save made for them.

  /// As in "node 57 (LOGISTIC, int8 1x96)" or "nodes 56 (CONV_2D) and 57 (LOGISTIC)".
  [[nodiscard]] std::string label() const;
};

struct ComparisonGap {
  std::string why;
  std::vector<ReportedOperator> operators = {};  ///< It is empty where the reason holds for the whole model.
};

struct CpuOperatorCost {
  std::optional<size_t> index;  ///< It is empty for a node that the runtime made itself.
  std::string type;
  double ms = 0;

  [[nodiscard]] std::string label() const { return index ? ReportedOperator{*index, type}.label() : type; }
};

/// Where the time of one run with the NPU goes.
struct TimeSplit {
  double partitionsMs = 0;
  double cpuOperatorsMs = 0;
  std::vector<CpuOperatorCost> costliest = {};
};

inline const std::string kBuiltInModel = "built-in";

/// One model's self-test on one runtime.
struct Inference {
  std::string accelerator;
  std::string stack;
  std::string model;
  InferenceResult result = InferenceResult::NotRun;
  std::string detail = {};      ///< What went wrong, or how the results compare.
  std::string insteadTry = {};  ///< The vendor's own command, where nothing was run.
  std::string runtime = {};     ///< The file of its library, whose name has its version.
  NodeCounts counts = {};

  std::optional<double> firstRunMs = {};
  std::optional<double> npuMs = {};  ///< The median.
  std::optional<double> cpuMs = {};
  std::optional<double> fastestMs = {};
  std::optional<double> slowestMs = {};
  std::optional<double> budgetMs = {};
  std::optional<TimeSplit> timeSplit = {};
  std::optional<double> workOnCpu = {};  ///< The share of the multiply-accumulates that the delegate left.

  std::optional<double> maxDifference = {};  ///< Of the real graph's outputs, in steps for integers.
  /// The same as a multiple of what rounding does to them on the CPU.
  std::optional<double> sensitivityRatio = {};
  Compared compared = Compared::Nothing;
  size_t operatorsCompared = 0;
  std::vector<ComparisonGap> notCompared = {};
  std::vector<Culprit> culprits = {};
  std::string doubt = {};               ///< A large difference in the outputs, which alone proves no fault.
  std::optional<Culprit> suspect = {};  ///< The fewest operators that still show that difference.

  bool canBeSearched = false;                 ///< --locate was not given, and could narrow the fault down.
  std::string searchNote = {};                ///< Why a search ended early or named nothing.
  std::optional<OutputSummary> outputs = {};  ///< It is set where the CPU's results are no reference.

  /// Whether this many wrong operators are too many for their types and shapes to say anything about the cause.
  [[nodiscard]] bool isWidespread(size_t wrong) const { return wrong > 2 && wrong * 2 > operatorsCompared; }
  /// Whether it has a result, and that is a bad one.
  [[nodiscard]] bool wentWrong() const {
    return result != InferenceResult::Ok && result != InferenceResult::NotRun && result != InferenceResult::NotCompared;
  }
};

/// As in "0.412 ms", "48 ms" or "12.5 s".
std::string timeInWords(double milliseconds);

}  // namespace npu_doctor
