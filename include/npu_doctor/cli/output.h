#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "npu_doctor/cli/command.h"
#include "npu_doctor/diagnose/baseline.h"

namespace npu_doctor {

/// Where a report goes, and what it means for the exit status.
struct OutputOptions {
  std::string format = "text";
  Strings reports;
  bool brief = false;
  bool full = false;
  bool filesOnly = false;  ///< The command prints something else on stdout.
  std::string failOn = "error";
  std::string label;
  std::string waiverFile;
  std::vector<Waiver> waivers;
  std::string baselineFile;
  std::function<Baseline()> readBaseline;
  std::optional<Baseline> baseline;

  void addTo(Command& command);
  /// With `inquiry`, a report of another command is refused before the work rather than after it.
  void addBaselineTo(Command& command, std::optional<Inquiry> inquiry);
  /// Reads the waivers and the baseline, and marks earlier reports as outdated. Throws InputError now rather than after
  /// the work.
  void prepare();
  [[nodiscard]] Report withWaivers(const RuleSet& ruleSet, Report report) const;
  /// A replayed report keeps its time, and its label unless another was given.
  [[nodiscard]] Report withTimeAndLabel(Report report) const;
  /// Applies the waivers and the baseline, and gives the exit status.
  [[nodiscard]] int deliver(const RuleSet& ruleSet, Report unwaived) const;
};

/// Puts a refusal where `--report FORMAT=FILE` asks, so that a pipeline does not find an earlier run's report there.
void writeRefusal(const std::string& request, const std::string& code, const std::string& message);

/// To stdout. Throws InputError if it cannot be written.
void print(std::string_view text);

}  // namespace npu_doctor
