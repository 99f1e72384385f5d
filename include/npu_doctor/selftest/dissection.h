#pragma once

#include "npu_doctor/inference/side_by_side.h"
#include "npu_doctor/selftest/examine.h"

namespace npu_doctor {

/// Units that show a fault, and what is to be reported about them.
struct FoundFault {
  UnitSet units;
  InferenceResult result = InferenceResult::WrongOutput;
  std::string detail = {};
  std::optional<double> steps = {};
};

/// The state of a self-test whose model is being taken apart. What it has found outlasts a search that is cut short.
class Dissection {
 public:
  /// `secondsOfRealGraph` is how long the whole model took on the NPU, with its build.
  Dissection(const Examination& whole, double secondsOfRealGraph);
  Dissection(const Dissection&) = delete;
  Dissection& operator=(const Dissection&) = delete;

  void announce(const std::string& step) const;
  /// Puts the faults into the inference, and saves a model for each if that was asked for.
  void reportCulprits();

  const Examination& examination;
  const SourceModel source;
  Workbench bench;
  GroupLimits limits;
  std::vector<FoundFault> faults;
  bool sawTellingResult = false;      ///< An operator was compared whose right result an idle NPU would not give.
  std::optional<FoundFault> suspect;  ///< It differs much, but is too long for that to be a proof.

 private:
  std::vector<Culprit> culpritsOf(const std::vector<FoundFault>& found);
};

}  // namespace npu_doctor
