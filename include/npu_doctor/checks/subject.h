#pragma once

#include <optional>

#include "npu_doctor/checks/observations.h"
#include "npu_doctor/checks/question.h"
#include "npu_doctor/system/system.h"

namespace npu_doctor {

/// A system, what is asked about it, and what has been observed of it.
struct Subject {
  SystemParts parts;
  Question question = {};
  Observations observed = {};
  KeptOutcomes kept = {};
  std::optional<SourceText> log = {};  ///< The application's log, while it is still text.
  bool isBundle = false;
};

}  // namespace npu_doctor
