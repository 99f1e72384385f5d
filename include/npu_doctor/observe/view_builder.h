#pragma once

#include <map>

#include "npu_doctor/checks/inspection.h"
#include "npu_doctor/engine/view.h"

namespace npu_doctor {

/// Makes the engine's view from inspections: it binds each result to its rule, and evaluates every condition.
class ViewBuilder {
 public:
  /// The arguments must outlive this.
  ViewBuilder(const RuleSet& ruleSet, View& view) : ruleSet_(ruleSet), view_(view) {}

  /// Adds the results of some checks. `index` is the inspection's place among all. For each further model of a folder,
  /// only what tells something new is added.
  void addResults(Inspection& inspection, size_t index, const std::vector<const Check*>& checks);

  /// Adds the application's log, which may be null, and the kernel's.
  void addLogs(Inspection& inspection, const ScannedLog* log);

 private:
  Observation& add(Inspection& inspection, size_t index, const Result& result, bool judged);
  void link(Inspection& inspection, Observation& observation);
  void addMessages(Inspection& inspection, const std::vector<Hit>& hits, bool fromKernel);

  const RuleSet& ruleSet_;
  View& view_;
  std::map<const Result*, const Observation*> observationOf_;
};

}  // namespace npu_doctor
