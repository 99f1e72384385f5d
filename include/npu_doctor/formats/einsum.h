#pragma once

#include "npu_doctor/formats/graph.h"

namespace npu_doctor {

struct EinsumSizes {
  Shape output;
  Shape summed;  ///< The sizes of the axes that are summed over.
};

/// Empty if the equation of this Einsum does not fit its inputs, or their ranks are not known.
std::optional<EinsumSizes> einsumSizes(const ModelGraph& graph, const GraphOperator& step);

}  // namespace npu_doctor
