#pragma once

#include "npu_doctor/survey/survey.h"

namespace npu_doctor {

// The sections of a survey that are about user space.

void surveyAccount(const System& system, const NpuParts& npu, SurveySection& section);
void surveyEnvironment(const System& system, const NpuParts& npu, SurveySection& section);
/// Each library that the loader picks, by its name without a version.
void surveyLibraries(Inspection& detected, const NpuParts& npu, SurveySection& section);
void surveyFiles(Inspection& detected, const NpuParts& npu, SurveySection& section);
void surveyApplication(Inspection& detected, const NpuParts& npu, SurveySection& section);

}  // namespace npu_doctor
