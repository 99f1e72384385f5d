#pragma once

#include "npu_doctor/checks/question.h"
#include "npu_doctor/diagnosis/report.h"
#include "npu_doctor/engine/view.h"

namespace npu_doctor {

/// The model that a result is about. It is empty for a result about the system.
std::string modelOfResult(const Observation& result);

/// Spells the `model` of each finding and check as the user did. Where two models have the same file name, the titles
/// and the ids of checks get as many folders as it takes to tell them apart.
void nameModels(const Question& question, Report& report);

}  // namespace npu_doctor
