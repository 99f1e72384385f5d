// A self-test's figures in words.
#pragma once

#include "npu_doctor/diagnosis/report.h"

namespace npu_doctor {

/// One line each.
std::string summaryOfInference(const Inference& inference);
std::string summaryOfTime(const Inference& inference);

/// It is empty if no operator on the CPU was timed.
std::string costliestInWords(const Inference& inference);

std::string culpritsInWords(const std::vector<Culprit>& culprits);
std::vector<Evidence> evidenceOfCulprits(const std::vector<Culprit>& culprits);

/// What the inference with this name could not show.
std::optional<NotChecked> gapOfInference(const Inference& inference, const std::string& name);

}  // namespace npu_doctor
