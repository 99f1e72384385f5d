#pragma once

#include "npu_doctor/survey/survey.h"

namespace npu_doctor {

// The sections of a survey that are about user space.

void surveyAccount(const System& system, const NpuParts& npu, Section& section);
void surveyEnvironment(const System& system, const NpuParts& npu, Section& section);
/// Each library that the loader picks, by its name without a version.
void surveyLibraries(Inspection& detected, const NpuParts& npu, Section& section);
void surveyFiles(Inspection& detected, const NpuParts& npu, Section& section);
void surveyApplication(Inspection& detected, const NpuParts& npu, Section& section);

}  // namespace npu_doctor
