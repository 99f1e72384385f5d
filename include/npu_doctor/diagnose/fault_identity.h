// What stays the same about a fault from one build to the next.
#pragma once

#include "npu_doctor/diagnose/model_pairs.h"

namespace npu_doctor {

/// A text without versions, addresses, line numbers and the /usr that a merged root file system adds.
std::string withoutRelease(const std::string& text, const std::string& kernel);

struct FaultIdentity {
  const Finding* finding = nullptr;
  std::string model;  ///< By its name in today's report.
  /// Each word of its subject, and what that is without the release. The model's own name is left out.
  std::map<std::string, std::string> subjects;

  /// Whether both are of one rule, accelerator and model. A side that names none fits any.
  [[nodiscard]] bool isOfSameKindAs(const FaultIdentity& other) const;
  /// Whether they have a subject in common besides.
  [[nodiscard]] bool overlaps(const FaultIdentity& other) const;
};

/// The faults and checks of one report, under names that compare with those of another. The report must outlive it.
class FaultIndex {
 public:
  /// A baseline is given the pairs of its models, and today's report is given none.
  explicit FaultIndex(const SavedReport& report, const ModelPairs* pairs = nullptr);

  /// The findings, and the faults that are folded beneath them.
  [[nodiscard]] const std::vector<FaultIdentity>& faults() const { return faults_; }
  [[nodiscard]] FaultIdentity identityOf(const Finding& finding) const;
  /// The check that a finding of the other report names. It is null if this report does not have it.
  [[nodiscard]] const ReportedCheck* checkLike(const FaultIndex& other, const Finding& itsFinding,
                                               const std::string& id) const;

 private:
  struct Row {
    std::string key;
    std::string model;
    const ReportedCheck* check;
  };

  void addFaults(const std::vector<Finding>& findings);
  [[nodiscard]] std::string todaysNameOf(const std::string& model) const;
  [[nodiscard]] std::string keyOfCheck(const std::string& id, const std::string& model) const;

  const SavedReport& report_;
  const ModelPairs* pairs_;
  std::vector<FaultIdentity> faults_;
  std::vector<Row> rows_;
};

/// Releases before 0.3.0 did not say which model and which checks a finding is about. This fills in what can be told
/// from the rest of such a report.
void inferModelsAndChecks(SavedReport& report);

}  // namespace npu_doctor
