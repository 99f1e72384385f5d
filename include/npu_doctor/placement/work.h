#pragma once

#include "npu_doctor/formats/graph.h"

namespace npu_doctor {

/// Whether operators of this type are known to take only a few steps for each element, and so to count as no work.
bool isLightOperator(const std::string& type);

/// An operator's multiply-accumulates in one run, without those of its bodies. Empty if they are not known: either
/// its shapes are not, or it is neither light nor of a type whose work can be counted.
std::optional<double> multiplyAccumulates(const ModelGraph& graph, const GraphOperator& step);

}  // namespace npu_doctor
