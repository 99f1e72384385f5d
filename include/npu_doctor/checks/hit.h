#pragma once

#include <optional>

#include "npu_doctor/logs/error_records.h"
#include "npu_doctor/logs/kernel_trouble.h"
#include "npu_doctor/rules/items.h"

namespace npu_doctor {

/// The first line, or the event of a run, on which a signature matched.
struct Hit {
  const Signature* signature = nullptr;
  LogLine line;
  Facts captures;
  std::optional<LogLine> follower = {};  ///< The line that matched `followed_by`.
  bool fromTrace = false;
  bool duringRun = false;               ///< The kernel printed it while the command ran.
  std::vector<ListEntry> entries = {};  ///< All that a converter's signature matched, or those behind its event.
  bool nearFailure = false;             ///< An NPU stack fails on this line or close to it, and does not recover.
};

struct ScannedLog {
  std::string name;
  std::vector<Hit> hits;                  ///< Earliest first.
  std::vector<LogLine> errorLines;        ///< The first few that look like errors and that no signature knows.
  std::vector<ErrorRecord> records = {};  ///< The format of each is an index into the rule set's components.
  std::optional<LogLine> lastProgress = {};
  KernelHistory kernel = {};  ///< The driver of each trouble is a row of the table `kernel-log`.
};

}  // namespace npu_doctor
