#pragma once

#include "npu_doctor/checks/hit.h"
#include "npu_doctor/system/soc.h"

namespace npu_doctor {

/// What rules can refer to besides the results of checks: `{given.*}`, `{soc.*}` and the signatures.
struct GivenFacts {
  const Soc* soc = nullptr;  ///< Null if it is not known.
  ReadErrors socErrors;      ///< The failed reads that may have kept the SoC from being recognised.
  std::string model;
  std::string backend;
  Strings required;
  bool hasLog = false;
  bool traced = false;
  std::vector<Hit> logHits;
  std::vector<Hit> kernelHits;
};

}  // namespace npu_doctor
