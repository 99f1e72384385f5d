#pragma once

#include <optional>

#include "npu_doctor/diagnosis/report.h"
#include "npu_doctor/probes/outcome.h"
#include "npu_doctor/rules/items.h"

namespace npu_doctor {

/// The outcome of a check, or of one of its instances.
struct Result {
  const Check* check = nullptr;
  std::string key;  ///< Tells the instances apart: an item of `for_each`, or what was measured.
  const Table::Row* row = nullptr;
  Facts arguments;
  Outcome outcome;
  ReadErrors readErrors = {};  ///< Its own, and those of the checks that it refers to.

  /// One check serves every accelerator for a measurement, so its results say more about themselves.
  struct Measured {
    std::string accelerator;
    Strings runtimes = {};
    std::string asConsequence = {};      ///< Its words beneath a cause. Without any, it is not shown there.
    std::optional<NotChecked> gap = {};  ///< What the measurement could not show.
    bool provesItWorks = false;          ///< The NPU ran a model, and its outputs were right.
    bool wroteLog = false;               ///< The log is this run's own output.
    bool fromGivenLog = false;           ///< It was read from the log that the user gave, not from the board.
    bool required = false;               ///< The user insists on this, so a failure is an error.
  } measured = {};

  [[nodiscard]] std::string id() const { return key.empty() ? check->id : check->id + "[" + key + "]"; }
  [[nodiscard]] bool failed() const { return outcome.status == Status::Fail; }
  [[nodiscard]] bool passed() const { return outcome.status == Status::Pass; }
};

}  // namespace npu_doctor
