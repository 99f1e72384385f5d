#include "npu_doctor/probes/copies.h"

#include <algorithm>

namespace npu_doctor {

std::string firstFittingCopy(const System& system, const Strings& copies, Outcome& outcome) {
  // Each trial runs the checks again. A package of DSP files has about twenty copies, one for each board.
  constexpr size_t kMostTried = 32;
  constexpr size_t kMostShown = 3;
  for (size_t at = 0; at < std::min(copies.size(), kMostTried); ++at) {
    const std::string objection = system.objectionToCopy(copies[at]);
    if (objection.empty()) return copies[at];
    outcome.facts.add("unfit", copies[at]);
    if (at < kMostShown) outcome.saw(copies[at], "this copy would not help: " + objection);
  }
  return "";
}

}  // namespace npu_doctor
