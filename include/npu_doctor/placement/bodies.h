// What it means for a placement that some operators call other graphs.
#pragma once

#include "npu_doctor/placement/judge.h"

namespace npu_doctor {

/// Corrects the judgements of the operators in bodies, and of the composite operators that stand for their bodies.
void judgeBodies(const ModelGraph& graph, const OperatorTable& table, std::vector<Judgement>& judgements);

/// Gives the work of a body once for each operator that calls it, and none to those operators themselves. How often a
/// loop turns and which branch is taken are not known, so each body counts once for a call.
void countCalls(const ModelGraph& graph, std::vector<std::optional<double>>& work);

}  // namespace npu_doctor
