#pragma once

#include "npu_doctor/diagnosis/report.h"

namespace npu_doctor {

/// To paste into a ticket.
std::string renderMarkdown(const Report& report);

/// The page beside a saved model, for a vendor's support. `command` shows the fault again in that folder.
std::string renderVendorPage(const Report& report, const Inference& inference, const Culprit& culprit,
                             const std::string& command);

}  // namespace npu_doctor
