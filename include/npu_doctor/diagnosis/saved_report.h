// A JSON report that this release or an earlier one wrote, read back into plain structs.
#pragma once

#include <string_view>

#include "npu_doctor/diagnosis/partitions.h"
#include "npu_doctor/diagnosis/report.h"

namespace npu_doctor {

/// The totals of a placement. A report does not hold enough to rebuild the graph.
struct PlacementTotals {
  std::string model;
  std::string stack;
  std::string release;
  PartitionCount partitions;
  std::optional<double> workOnNpu;
  size_t operators = 0;
  size_t operatorsOnNpu = 0;
};

PlacementTotals totalsOf(const Placement& placement);

/// A field that the report's release did not write is empty.
struct SavedReport {
  Inquiry inquiry = Inquiry::Board;  ///< The reports of `capture` and `fix` are those of `check`.
  std::string toolVersion;
  std::string time;
  std::string label;
  Verdict verdict = Verdict::Unknown;
  std::string noVerdictBecause;
  TargetKind kind = TargetKind::Log;
  std::string board;
  std::string soc;
  std::string kernel;
  std::string distribution;
  bool container = false;
  std::string user;
  std::vector<ReportedAccelerator> accelerators;  ///< With their ids, verdicts and runtimes.
  std::vector<ReportedCheck> checks;              ///< With their ids, titles, statuses and details.
  std::vector<Finding> findings;                  ///< A report has no actions for their fixes.
  std::vector<PlacementTotals> placements;
  std::vector<Inference> inferences;  ///< With their results, counts, times and outputs, and the culprits' types.
  Strings logsRead;                   ///< Only `asSaved` knows these.
  /// Whether the findings have their checks, their models and what is folded beneath them, as they do since 0.3.0.
  bool listsFoldedFaults = false;
};

/// Today's report in the same form, so that the two can be compared.
SavedReport asSaved(const Report& report);

/// Takes UTF-8, and the UTF-16 that Windows PowerShell writes. Throws FormatError, whose text is a clause such as
/// "it is empty".
SavedReport readSavedReport(std::string_view bytes);

/// As in "check" or "selftest".
std::string commandOf(Inquiry inquiry);

}  // namespace npu_doctor
