#pragma once

#include "npu_doctor/checks/result.h"
#include "npu_doctor/diagnosis/placement.h"
#include "npu_doctor/placement/assess.h"
#include "npu_doctor/placement/operator_table.h"
#include "npu_doctor/placement/place.h"

namespace npu_doctor {

/// An operator table, with the model and the SoC at hand.
struct Placer {
  const PreparedModel& model;
  OperatorTable table;
  std::string soc;

  [[nodiscard]] Placement at(const std::string& release) const { return placeOperators(model, table, release, soc); }
  /// The placement in the earliest later release that does as well as the newest, if that is better.
  [[nodiscard]] std::optional<Placement> inLaterRelease(const Placement& now) const;
};

/// A placement's status, without a reason. So it stands in the report, but raises no finding.
Outcome outcomeOfRival(const Placement& placement);

/// The same, with the reason and with the facts that the advice is made from.
Outcome outcomeOfPlacement(const Placer& placer, const Placement& placement);

/// Adds the facts for the advice to split the model, if that can be done and is worth it. `file` is the model's.
void addSplitAdvice(const Placer& placer, const Placement& placement, std::string_view file, Outcome& outcome);

}  // namespace npu_doctor
