#pragma once

#include "npu_doctor/checks/inspection.h"
#include "npu_doctor/diagnosis/report.h"

namespace npu_doctor {

// What can be added to the log lines that a finding quotes.

/// The library on the board that holds a message's text, with its version if that can be told.
std::optional<Evidence> libraryThatPrints(Inspection& inspection, const std::string& message);

struct DecodedCodes {
  std::vector<Evidence> meanings;
  std::string usualCause;  ///< Of the first code that has one, worded as a fix. It may be empty.
};

/// The error codes in the quoted lines, and in the errors that follow them at once. If a signature names the fault,
/// it knows more than an ordinary code does, so only a word of flags gives a usual cause then.
DecodedCodes decodeCodesIn(const PackItems& items, const ScannedLog& log, const std::vector<Evidence>& quoted,
                           bool faultIsNamed);

}  // namespace npu_doctor
