#pragma once

#include <map>

#include "npu_doctor/checks/accelerators.h"
#include "npu_doctor/checks/given_facts.h"
#include "npu_doctor/checks/observations.h"
#include "npu_doctor/checks/result.h"

namespace npu_doctor {

class System;

/// Runs each check once, when it is first asked for. Without a system, every check is unknown.
class CheckRunner {
 public:
  /// The arguments must outlive this.
  CheckRunner(const std::deque<Check>& all, const System* system, const GivenFacts& given,
              const Accelerators& accelerators, KeptOutcomes kept);

  [[nodiscard]] const std::deque<Check>& all() const { return all_; }
  const std::vector<Result>& resultsOf(const Check& check);
  /// The results of another check as one result sees them. If both go through one list, those of the same item.
  std::vector<const Result*> related(const Result* from, const Check& other);
  /// Gives a measured check its results. It has none until then.
  void supply(const Check& check, std::vector<Result> results);
  /// Where the model is meant to run, by the question or the log. It may be empty.
  std::string backend();

  /// Those of the checks that have run, in the order in which they finished.
  [[nodiscard]] const std::vector<const Result*>& resultsSoFar() const { return finished_; }
  /// Those of the checks so far, and of whatever else was read.
  [[nodiscard]] ReadErrors allReadErrors();
  [[nodiscard]] ReadLog& reads();

 private:
  [[nodiscard]] bool runtimeIsJudged(const Check& check) const;
  [[nodiscard]] ReadErrors doubtsAbout(const Check& check) const;
  std::vector<Result> run(const Check& check);
  std::vector<Result> instancesOf(const Check& check);
  void settle(Result& result, const ReadErrors& inherited);
  Outcome evaluate(Result& result);
  std::optional<Outcome> resolveArguments(Result& result);
  Outcome outcomeWithout(const Reference& gap, const Result& result);
  bool explainedHoldIn(const Result& result, const DeviceTree& tree);

  const std::deque<Check>& all_;
  const System* system_;
  const GivenFacts& given_;
  const Accelerators& accelerators_;
  KeptOutcomes kept_;
  std::map<const Check*, std::vector<Result>> results_;
  std::vector<const Result*> finished_;
  /// The lookups under way, each with its result or hit. Meeting one again shows a cycle.
  std::vector<std::pair<const Reference*, const void*>> pending_;
  ReadLog readsWithoutSystem_;

  friend class FactScope;
};

}  // namespace npu_doctor
