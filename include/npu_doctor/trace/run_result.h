#pragma once

#include <string>

#include "npu_doctor/diagnosis/report.h"
#include "npu_doctor/trace/child.h"

namespace npu_doctor {

/// What a run adds to a diagnosis.
struct RunResult {
  CommandRecord record;
  /// The program that the diagnosis is about: in a script, the one that failed or used a device.
  TracedProgram subject;

  std::string model;
};

/// `launched` stands for the command where it was not traced.
RunResult resultOfRun(const Execution& execution, const TracedProgram& launched, const Target& machine,
                      const FilesToWatch& watched);

}  // namespace npu_doctor
