#pragma once

#include "npu_doctor/formats/graph.h"
#include "npu_doctor/placement/constraint.h"
#include "npu_doctor/placement/operator_table.h"

namespace npu_doctor {

/// What a table says of one operator by itself.
struct Judgement {
  OperatorTable::Answer answer = OperatorTable::Answer::Npu;
  const OperatorTable::Row* row = nullptr;  ///< That gives the reason.
  int32_t leader = Wiring::kNobody;         ///< The operator whose place this one shares.
  std::string found = {};                   ///< The values that break the row's limit.
};

/// `soc` may be empty. The result points into the table.
std::vector<Judgement> judgeOperators(const ModelGraph& graph, const OperatorTable& table, const std::string& release,
                                      const std::string& soc);

}  // namespace npu_doctor
