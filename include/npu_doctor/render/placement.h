// A model's placement, for people.
#pragma once

#include <string>

#include "npu_doctor/render/page.h"

namespace npu_doctor {

/// "net.tflite on i.MX 8M Plus (VX delegate, BSP 6.6.3)".
std::string placementHeading(const Placement& placement);

struct PlacementLine {
  Processor on;
  std::string what;  ///< "5 CAST", or the summary of what is on the NPU.
  std::string why;
};
/// What is on the NPU, then the other operators by reason. Past `most` reasons, one line counts the rest.
std::vector<PlacementLine> placementLines(const Placement& placement, size_t most = SIZE_MAX);

/// How sure the placements are, each point once.
Strings placementCaveats(const std::vector<Placement>& placements);

/// One placement with at most `most` of its reasons, or a table of at most `most` placements.
void addPlacementsTo(Page& page, const Report& report, size_t most);
/// Every placement with all of its reasons.
void addWholePlacementsTo(Page& page, const Report& report);

/// The graph as SVG. Each NPU partition is one box, and so is each CPU part of a graph that has many operators there.
std::string drawPlacement(const Placement& placement);

}  // namespace npu_doctor
