// The parts that the full text report and the shorter ones have in common.
#pragma once

#include "npu_doctor/render/outline.h"
#include "npu_doctor/render/page.h"

namespace npu_doctor {

Page::Ink inkOf(const Finding& finding);

/// The board, and how the command ended. The details are the distribution, and the choices made in an image.
void addHead(Page& page, const Report& report, bool withDetails);
void addChain(Page& page, const std::vector<ChainLink>& chain);
void addTitle(Page& page, const Finding& finding);
void addPassage(Page& page, const Passage& passage);
/// "Pass" or "No verdict" with its reason, after a blank line. It adds nothing where the findings say it.
void addConclusion(Page& page, const Report& report);
void addHintOfFix(Page& page, const Report& report);
/// The last lines of a report that passes.
void addPass(Page& page, const Report& report);

}  // namespace npu_doctor
