#pragma once

#include <map>

#include "npu_doctor/diagnosis/saved_report.h"

namespace npu_doctor {

/// For each model of a baseline that is still there, its name in today's report.
using ModelPairs = std::map<std::string, std::string>;

/// All models that a report speaks of.
Strings modelsOfReport(const SavedReport& report);

/// If each side has one model, these are a pair. Otherwise two models are a pair if their paths end alike, or else if
/// their names differ only in numbers. A model that two others fit equally well gets no partner.
ModelPairs pairModels(Strings before, Strings now);

}  // namespace npu_doctor
