#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "npu_doctor/base/text.h"
#include "npu_doctor/placement/operator_table.h"

namespace npu_doctor {

/// Why a converter refused an operator, in the order in which they are blamed. The table `refusal-kind` chooses it.
enum class RefusalKind { FloatModel, DynamicShape, Type, Limit, Stranded, Edge, Chosen };
inline const Strings kRefusalKinds = {"float-model", "dynamic-shape", "type", "limit", "stranded", "edge", "chosen"};

/// One operator that a converter did not put on the NPU.
struct RefusedOperator {
  std::string name;  ///< Its type, or else the name of its node.
  std::string reason;
  RefusalKind kind = RefusalKind::Limit;
  bool stopped = false;  ///< The conversion ended there. Otherwise the operator was left to the CPU.
};

/// What a converter's own summary says, as far as the log has it.
struct ConversionTotals {
  std::optional<uint64_t> onNpu = {};
  std::optional<uint64_t> onCpu = {};
  std::optional<uint64_t> partitions = {};
};

enum class ConversionOutcome { Stopped, NothingOnNpu, OnCpu, Harmless };
inline const Strings kConversionOutcomes = {"stopped", "nothing-on-npu", "on-cpu", "harmless"};

/// The operators that were refused for one reason.
struct RefusalGroup {
  size_t first = 0;  ///< The index of the first of them.
  Strings names;
};

struct ConversionSummary {
  ConversionOutcome outcome = ConversionOutcome::OnCpu;
  RefusalKind kind = RefusalKind::Limit;
  Strings blamed;                    ///< The operators that were refused for that kind of reason.
  Strings others;                    ///< Those that were refused for another, and that matter too.
  Strings stranded;                  ///< Those that the NPU would take, but for the refused ones before them.
  std::vector<RefusalGroup> groups;  ///< Of the blamed operators, and then of the others.
};

/// `refused` must not be empty.
ConversionSummary summariseConversion(const std::vector<RefusedOperator>& refused, const ConversionTotals& totals);

/// What a table advises for an operator, of which only the converter's words are known. It is empty if no row fits.
std::string adviceOfTable(const OperatorTable& table, const RefusedOperator& refused);

}  // namespace npu_doctor
