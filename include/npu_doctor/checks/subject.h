#pragma once

#include <optional>

#include "npu_doctor/checks/observations.h"
#include "npu_doctor/checks/question.h"
#include "npu_doctor/system/system.h"

namespace npu_doctor {

/// What a bundle holds of a `run` or a `selftest`. The program's output is the bundle's log.
struct Measurements {
  Inquiry inquiry = Inquiry::Board;
  TypedQuestion typed = {};
  Observations observed = {};
};

/// A system, what is asked about it, and what has been observed of it.
struct Subject {
  SystemParts parts;
  Question question = {};
  Observations observed = {};
  KeptOutcomes kept = {};
  std::optional<SourceText> log = {};  ///< The application's log, while it is still text.
  bool isBundle = false;
  // Only a bundle has the next three.
  std::string time = {};
  std::string label = {};
  std::optional<Measurements> measurements = {};  ///< They count once `restoreMeasurements` has been called.
};

}  // namespace npu_doctor
