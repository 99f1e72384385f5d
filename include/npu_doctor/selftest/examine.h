// The steps of one self-test. They start no process themselves.
#pragma once

#include "npu_doctor/inference/trial.h"
#include "npu_doctor/selftest/model_under_test.h"
#include "npu_doctor/selftest/reproducer.h"

namespace npu_doctor {

struct ExamineOptions {
  bool locate = false;
  std::optional<double> availableMemory = {};  ///< In bytes.
  SaveReproducer save = {};
  /// It is told each step of a search before the step starts, since a trial may take the board down.
  std::function<void(const std::string&)> announce = {};
};

/// What all the steps of one self-test share.
struct Examination {
  const ModelUnderTest& model;
  const std::vector<TensorValue>& input;
  const RunTrial& runTrial;
  const ExamineOptions& options;
  Inference& inference;

  void conclude(InferenceResult result, const std::string& detail) const {
    inference.result = result;
    inference.detail = detail;
  }
};

/// Runs one model on one stack, and fills in the inference. Throws TrialsStopped if there is nothing to report yet.
void examine(const Examination& examination);

}  // namespace npu_doctor
