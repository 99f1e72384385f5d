#pragma once

#include "npu_doctor/diagnose/regressions.h"

namespace npu_doctor {

struct FindingChanges {
  /// Today's findings, each with its change. A new or worse fault that was folded beneath a known one is among them.
  std::vector<Finding> findings;
  std::vector<Finding> fixed;
  std::vector<Finding> unconfirmed;
};

/// `improvedModels` are those of `compareMeasures`.
FindingChanges compareFindings(const SavedReport& before, const SavedReport& now, const ModelPairs& pairs,
                               const Strings& improvedModels);

}  // namespace npu_doctor
