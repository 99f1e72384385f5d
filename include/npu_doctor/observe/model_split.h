// Where a placement says that its model should be split.
#pragma once

#include "npu_doctor/diagnosis/placement.h"
#include "npu_doctor/rewrite/split.h"

namespace npu_doctor {

struct PlacedSplit {
  Split split;
  std::vector<WrittenPart::Tensor> cut;
  WrittenPart first;  ///< Neither part has a path yet.
  WrittenPart second;
};

/// The cut after the first partition of a predicted placement. `graph` is what was read from `bytes`. Throws
/// FormatError, with the reason, if the model cannot or need not be split.
PlacedSplit splitFor(const Placement& placement, const ModelGraph& graph, std::string_view bytes);

}  // namespace npu_doctor
