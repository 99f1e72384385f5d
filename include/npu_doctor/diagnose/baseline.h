// --baseline: what has got worse since an earlier report.
#pragma once

#include "npu_doctor/diagnose/waivers.h"
#include "npu_doctor/diagnosis/saved_report.h"

namespace npu_doctor {

struct Baseline {
  std::string file;
  SavedReport report;
};

/// Throws InputError.
Baseline parseBaseline(const std::string& file, std::string_view text);

/// Throws InputError if the baseline is a report of another command.
void requireSameCommand(const Baseline& baseline, Inquiry inquiry);

/// Marks each finding as new, the same or worse, and adds findings for figures that have got worse. It applies the
/// waivers too, since they must see those findings. Throws InputError for a baseline of another command or stack.
void applyBaseline(const RuleSet& ruleSet, const Baseline& baseline, const std::vector<Waiver>& waivers,
                   const std::string& today, Report& report);

}  // namespace npu_doctor
