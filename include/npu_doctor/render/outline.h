#pragma once

#include <string>
#include <vector>

#include "npu_doctor/base/text.h"
#include "npu_doctor/diagnosis/comparison.h"
#include "npu_doctor/diagnosis/report.h"
#include "npu_doctor/diagnosis/terms.h"

namespace npu_doctor {

// What the reports for people have in common.

/// The board, its kernel and the account, in one line.
std::string headline(const Report& report, bool withDistribution = true);

/// "Pass: ..." or "No verdict: ..."; empty where the findings say it.
std::pair<std::string, std::string> conclusion(const Report& report);

struct ChainLink {
  enum class State { Unknown, Note, Ok, Follows, Warning, Broken };

  Stage stage;
  State state;
  std::string detail;

  /// As in FAIL.
  [[nodiscard]] std::string mark() const;
};

/// The stages from the boot files to the model, each by the check that speaks for it.
std::vector<ChainLink> chainOf(const Report& report, const ReportedAccelerator& accelerator);

/// "Cause", "Warning" and so on.
std::string kindOf(const Finding& finding);

/// A labelled part of a finding, with the commands that belong to it.
struct Passage {
  /// `Standing` says that the finding is waived or foreseen, and `Reference` where to read more.
  enum class Kind { Standing, Evidence, Consequence, Fix, Confirmation, Alternative, Reference };

  std::string label;  ///< Empty if it goes on from the one before.
  std::string text;
  Strings commands = {};
  Kind kind = Kind::Standing;
  std::string shortText = {};  ///< If it is set, it may stand for the text and the commands where room is scarce.
};

std::vector<Passage> passagesOf(const Finding& finding);
std::string placeName(Place where);
std::string areaOf(const Difference& difference);
std::vector<NotChecked> gapsOf(const Comparison& comparison);

std::string gapInWords(const NotChecked& gap);

std::string dockerRunOptions(const ContainerNeeds& needs);
Strings composeLines(const ContainerNeeds& needs);
/// Whether a container is what fails, so that its options belong in the report.
bool concernsContainer(const Report& report);

}  // namespace npu_doctor
