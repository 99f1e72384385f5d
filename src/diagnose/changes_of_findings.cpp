#include "npu_doctor/diagnose/changes_of_findings.h"

#include <fmt/format.h>

#include <set>

#include "npu_doctor/diagnose/fault_identity.h"

namespace npu_doctor {
namespace {

bool showsRunningSystem(const SavedReport& report) { return report.kind != TargetKind::Image; }

bool isPlacementFinding(const Finding& finding) {
  return !finding.checks.empty() && finding.checks.front().starts_with(kPlacementCheck);
}

Strings culpritTypesOf(const SavedReport& report, const Finding& finding) {
  Strings types;
  for (const Inference& inference : report.inferences) {
    if (inference.stack != finding.subject || inference.model != finding.model) continue;
    for (const Culprit& culprit : inference.culprits) {
      for (const ReportedOperator& one : culprit.operators) addOnce(types, one.type);
    }
  }
  return types;
}

class FindingComparer {
 public:
  FindingComparer(const SavedReport& before, const SavedReport& now, const ModelPairs& pairs,
                  const Strings& improvedModels)
      : before_(before),
        now_(now),
        pairs_(pairs),
        improvedModels_(improvedModels),
        earlier_(before, &pairs),
        today_(now) {}

  FindingChanges compare() {
    for (Finding finding : now_.findings) {
      markChange(finding);
      std::vector<Finding> hidden = takeHiddenFaults(finding);
      changes_.findings.push_back(std::move(finding));
      append(changes_.findings, hidden);
    }
    for (const Finding& finding : before_.findings) {
      if (finding.severity == Severity::Info || finding.isOfBaseline() || isStillThere(finding)) continue;
      (isFixed(finding) ? changes_.fixed : changes_.unconfirmed).push_back(finding);
    }
    return std::move(changes_);
  }

 private:
  void markChange(Finding& finding) const {
    // Failures under one rule are one finding, and the further ones are folded beneath the first.
    FaultIdentity identity = today_.identityOf(finding);
    for (Finding& presumed : finding.presumed) {
      markChange(presumed);
      if (presumed.rule == finding.rule) identity.subjects.merge(today_.identityOf(presumed).subjects);
    }
    std::vector<const FaultIdentity*> known;
    for (const FaultIdentity& fault : earlier_.faults()) {
      if (identity.overlaps(fault)) known.push_back(&fault);
    }
    if (known.empty()) {
      finding.change = wasFoldedInOldReport(finding) || remainsOfGraverFault(finding) ? Change::Same : Change::New;
      return;
    }
    const Finding& gravest =
        *std::ranges::max(known, {}, [](const FaultIdentity* one) { return one->finding->severity; })->finding;
    if (finding.severity > gravest.severity)
      finding.worseBecause.push_back(fmt::format("Its severity was only \"{}\".", nameOf(gravest.severity)));
    Strings further = furtherSubjects(identity, known);
    for (const Finding& presumed : finding.presumed) {
      if (wasFoldedInOldReport(presumed)) std::erase(further, presumed.subject);
    }
    if (wasFoldedInOldReport(finding)) std::erase(further, finding.subject);
    if (!further.empty()) finding.worseBecause.push_back(fmt::format("It now concerns {} too.", listInProse(further)));
    addFurtherCulprits(gravest, finding);
    addChecksThatPassed(finding);
    finding.change = finding.worseBecause.empty() ? Change::Same : Change::Worse;
    finding.waivedInBaseline = gravest.isWaived();
  }

  /// Each subject of the baseline accounts for one of today, so libx.so.2 beside libx.so.1 is a further one.
  [[nodiscard]] Strings furtherSubjects(const FaultIdentity& identity,
                                        const std::vector<const FaultIdentity*>& known) const {
    std::map<std::string, std::string> ofBaseline;
    for (const FaultIdentity* fault : known) ofBaseline.insert(fault->subjects.begin(), fault->subjects.end());
    std::multiset<std::string> unmatched;
    for (const auto& [word, general] : ofBaseline) {
      if (!identity.subjects.contains(word)) unmatched.insert(general);
    }
    Strings further;
    for (const auto& [word, general] : identity.subjects) {
      if (!ofBaseline.contains(word) && unmatched.extract(general).empty()) further.push_back(word);
    }
    return further;
  }

  void addFurtherCulprits(const Finding& known, Finding& finding) const {
    const Strings ofBaseline = culpritTypesOf(before_, known);
    Strings further = culpritTypesOf(now_, finding);
    std::erase_if(further, [&](const std::string& type) { return contains(ofBaseline, type); });
    if (!ofBaseline.empty() && !further.empty())
      finding.worseBecause.push_back(fmt::format("It now concerns {} too.", listInProse(further)));
  }

  /// If a check passed while the same cause was there, then that cause is not why it fails now.
  void addChecksThatPassed(Finding& finding) const {
    for (size_t at = finding.rootChecks; at < finding.checks.size(); ++at) {
      const std::string& id = finding.checks[at];
      const bool isFaultOfItsOwn =
          std::ranges::any_of(finding.presumed, [&](const Finding& presumed) { return contains(presumed.checks, id); });
      const ReportedCheck* then = earlier_.checkLike(today_, finding, id);
      const ReportedCheck* check = today_.checkLike(today_, finding, id);
      if (!isFaultOfItsOwn && then != nullptr && then->status == Status::Pass && check != nullptr)
        finding.worseBecause.push_back(fmt::format("A check that passed now fails: {}.", check->detail));
    }
  }

  /// An old report does not list what it folded, but it has the checks that showed it.
  [[nodiscard]] bool wasFoldedInOldReport(const Finding& finding) const {
    if (before_.listsFoldedFaults || finding.checks.empty()) return false;
    const ReportedCheck* then = earlier_.checkLike(today_, finding, finding.checks.front());
    const ReportedCheck* check = today_.checkLike(today_, finding, finding.checks.front());
    if (then == nullptr || check == nullptr || then->status == Status::Pass) return false;
    const bool failedAlike =
        withoutRelease(then->detail, before_.kernel) == withoutRelease(check->detail, now_.kernel) ||
        (check->stage == Stage::Inference && then->status == Status::Fail);
    // A check's words name only the first of several missing libraries.
    if (!failedAlike || split(finding.subject).size() > 1) return false;
    return std::ranges::any_of(before_.findings, [&](const Finding& cause) {
      const bool followed = std::ranges::any_of(cause.consequences, [&](const Finding::Consequence& one) {
        return one.check == then->id || then->id.starts_with(one.check + "[") || hasText(one.text, then->detail);
      });
      const bool wasMerged = cause.rule == finding.rule && cause.model.empty() && then->status == Status::Fail;
      const bool wasIdle = then->status == Status::Skip;
      return cause.severity >= finding.severity && (followed || wasMerged || wasIdle);
    });
  }

  /// A placement has a finding only for its gravest fault. When that improves, a lesser one comes into view.
  [[nodiscard]] bool remainsOfGraverFault(const Finding& finding) const {
    if (!isPlacementFinding(finding) || !contains(improvedModels_, finding.model)) return false;
    return std::ranges::any_of(earlier_.faults(), [&](const FaultIdentity& fault) {
      return fault.model == finding.model && isPlacementFinding(*fault.finding) &&
             fault.finding->severity >= finding.severity;
    });
  }

  /// A known finding does not fail the build, so nothing new may stay folded beneath it.
  std::vector<Finding> takeHiddenFaults(Finding& finding) const {
    std::vector<Finding> hidden;
    if (finding.change == Change::New) return hidden;
    const auto isHidden = [&](const Finding& presumed) {
      return presumed.change != Change::Same && presumed.rule != finding.rule && presumed.severity > Severity::Info;
    };
    for (const Finding& presumed : finding.presumed) {
      if (isHidden(presumed) && !isListed(presumed, now_.findings) && !isListed(presumed, changes_.findings))
        hidden.push_back(presumed);
    }
    std::erase_if(finding.presumed, isHidden);
    return hidden;
  }

  static bool isListed(const Finding& finding, const std::vector<Finding>& findings) {
    return std::ranges::any_of(findings, [&](const Finding& other) {
      return other.rule == finding.rule && other.subject == finding.subject && other.model == finding.model;
    });
  }

  [[nodiscard]] bool isStillThere(const Finding& old) const {
    const FaultIdentity identity = earlier_.identityOf(old);
    return std::ranges::any_of(today_.faults(), [&](const FaultIdentity& fault) { return identity.overlaps(fault); });
  }

  /// That no finding names a fault any more is not enough. What showed it must have been looked at again.
  [[nodiscard]] bool isFixed(const Finding& old) const {
    if (!old.model.empty() && !pairs_.contains(old.model)) return false;
    if (!old.shownByLog.empty() && !contains(now_.logsRead, old.shownByLog)) return false;
    if (old.checks.empty()) return !old.shownByLog.empty() && !hasNewError();
    if (isPlacementFinding(old) && !old.model.empty() && contains(improvedModels_, pairs_.at(old.model))) return true;
    size_t passingRoots = 0;
    bool anyPasses = false;
    bool anyIsBad = false;
    bool anyWasLeftOut = false;
    for (size_t at = 0; at < old.checks.size(); ++at) {
      const ReportedCheck* check = today_.checkLike(earlier_, old, old.checks[at]);
      if (check == nullptr) continue;
      if (check->status == Status::Pass && at < old.rootChecks) ++passingRoots;
      anyPasses = anyPasses || check->status == Status::Pass;
      anyIsBad = anyIsBad || check->status == Status::Fail || check->status == Status::Unknown;
      anyWasLeftOut = anyWasLeftOut || (check->status == Status::Skip && check->detail != kDoesNotApply);
    }
    if (passingRoots > 0 && passingRoots == old.rootChecks) return true;
    if (anyIsBad) return false;
    return anyPasses || (!anyWasLeftOut && nothingElseSilencesChecksOf(old));
  }

  /// Some checks apply only while their fault is there. But another target or a new fault can silence them too.
  [[nodiscard]] bool nothingElseSilencesChecksOf(const Finding& old) const {
    const bool hasAccelerator = now_.inquiry == Inquiry::Model || old.accelerator.empty() ||
                                std::ranges::count(now_.accelerators, old.accelerator, &ReportedAccelerator::id) > 0;
    const bool isMeasurement = std::ranges::any_of(old.checks, [](const std::string& id) {
      return id.starts_with(kPlacementCheck) || id.starts_with(kSelftestCheck);
    });
    return hasAccelerator && !isMeasurement && showsRunningSystem(before_) == showsRunningSystem(now_) &&
           !now_.checks.empty() && !hasNewError();
  }

  [[nodiscard]] bool hasNewError() const {
    return std::ranges::any_of(changes_.findings, [](const Finding& finding) {
      return finding.severity == Severity::Error && finding.change != Change::Same;
    });
  }

  const SavedReport& before_;
  const SavedReport& now_;
  const ModelPairs& pairs_;
  const Strings& improvedModels_;
  const FaultIndex earlier_;
  const FaultIndex today_;
  FindingChanges changes_;
};

}  // namespace

FindingChanges compareFindings(const SavedReport& before, const SavedReport& now, const ModelPairs& pairs,
                               const Strings& improvedModels) {
  return FindingComparer(before, now, pairs, improvedModels).compare();
}

}  // namespace npu_doctor
