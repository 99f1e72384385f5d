// What the reports for people say about a baseline.
#pragma once

#include "npu_doctor/render/outline.h"
#include "npu_doctor/render/page.h"

namespace npu_doctor {

/// What was fixed and what could not be compared, and last the counts. Each list is cut after `most` entries.
/// It is empty without a baseline.
std::vector<Passage> passagesOfBaseline(const Report& report, size_t most = SIZE_MAX);

void addBaselineTo(Page& page, const Report& report, size_t most = SIZE_MAX);

}  // namespace npu_doctor
