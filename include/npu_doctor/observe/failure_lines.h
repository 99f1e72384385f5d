#pragma once

#include <vector>

#include "npu_doctor/checks/inspection.h"
#include "npu_doctor/engine/view.h"
#include "npu_doctor/logs/error_codes.h"

namespace npu_doctor {

/// A library often prints what failed on one line, and the reason or the code on one of the next.
inline constexpr uint64_t kLinesOfOneFailure = 3;

/// An error of an NPU stack that no signature explains, and after which the run did not go on.
struct FailureLine {
  LogLine line;
  const Component* component = nullptr;  ///< It printed the line.
  std::string function;
  std::string message;
  /// What the line says besides any general message, which would otherwise be read as its own reason.
  std::string ownWords;
  bool isGeneral = false;
  bool hasPrefix = false;  ///< Otherwise only a general message in it shows whose line it is.
  bool repeats = false;
};

/// Those with which a failure begins: from the first up to a little past the first general message.
std::vector<FailureLine> openingOfFailure(const PackItems& items, const ScannedLog& log,
                                          const std::vector<Message>& messages);

/// The component whose codes a signature's lines are taken to print, which is the first of its accelerator. It may be
/// null.
const Component* componentOf(const PackItems& items, const Signature& signature);

}  // namespace npu_doctor
