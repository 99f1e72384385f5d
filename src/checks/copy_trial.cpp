#include "npu_doctor/checks/copy_trial.h"

#include <algorithm>
#include <map>
#include <memory>
#include <optional>

#include "npu_doctor/checks/fact_scope.h"

namespace npu_doctor {
namespace {

struct FileFault {
  std::string check;
  std::string file;
  std::string detail;
};

/// The files that a failure is about. A library that merely lacks a dependency is not among them.
Strings filesAtFault(const FactScope& failure, const std::string& reason) {
  Strings files;
  for (const char* fact : {"left_of", "right_of", "file"}) append(files, failure.ownTexts(fact));
  if (reason == "version-missing") append(files, failure.ownTexts("needed_by"));
  return files;
}

std::vector<FileFault> fileFaultsOf(const RuleSet& ruleSet, SystemParts parts, const GivenFacts& given) {
  parts.active = false;
  Inspection trial(ruleSet, std::move(parts), given);
  std::vector<FileFault> faults;
  for (const Check& check : trial.checks.all()) {
    const bool applies = check.accelerator.empty() || trial.accelerators.find(check.accelerator) != nullptr;
    if (!applies || check.role == Check::Role::Observation || check.stage < Stage::Libraries) continue;
    for (const Result& result : trial.checks.resultsOf(check)) {
      if (!result.failed()) continue;
      for (const std::string& file : filesAtFault(FactScope(trial.checks, &result), result.outcome.reason))
        faults.push_back({result.id(), file, result.outcome.detail});
    }
  }
  return faults;
}

SystemParts usingCopy(SystemParts parts, const std::string& copy) {
  const std::string searched = parts.account.variable("LD_LIBRARY_PATH").value_or("");
  parts.account.environment["LD_LIBRARY_PATH"] = searched.empty() ? dirName(copy) : dirName(copy) + ":" + searched;
  // No variable leads to some of a DSP's files, but every search accepts what a run has loaded.
  parts.tracedLibraries.insert(parts.tracedLibraries.begin(), copy);
  return parts;
}

class CopyTrials {
 public:
  CopyTrials(const RuleSet& ruleSet, const Inspection& inspection) : ruleSet_(ruleSet), inspection_(inspection) {}

  const std::string& objectionTo(const std::string& copy) {
    const auto [entry, isNew] = objections_.try_emplace(copy);
    if (isNew) entry->second = tryOut(copy);
    return entry->second;
  }

 private:
  std::string tryOut(const std::string& copy) {
    const SystemParts parts = usingCopy(inspection_.system->parts(), copy);
    const std::string realCopy = parts.root.ignoringErrors().resolve(copy).valueOr(copy);
    for (const FileFault& fault : fileFaultsOf(ruleSet_, parts, inspection_.given)) {
      if (fault.file == copy || fault.file == realCopy) return fault.detail;
      // The other libraries of its folder come with it, and may hide the right ones.
      const bool isNeighbour = dirName(fault.file) == dirName(copy) && hasText(baseName(fault.file), ".so");
      if (isNeighbour && !failsWithoutCopy(fault.check)) return fault.detail;
    }
    return "";
  }

  bool failsWithoutCopy(const std::string& check) {
    if (!withoutCopy_) withoutCopy_ = fileFaultsOf(ruleSet_, inspection_.system->parts(), inspection_.given);
    return std::ranges::find(*withoutCopy_, check, &FileFault::check) != withoutCopy_->end();
  }

  const RuleSet& ruleSet_;
  const Inspection& inspection_;
  std::map<std::string, std::string> objections_;
  std::optional<std::vector<FileFault>> withoutCopy_;
};

}  // namespace

CopyJudge copyJudgeFor(const RuleSet& ruleSet, const Inspection& inspection) {
  return [trials = std::make_shared<CopyTrials>(ruleSet, inspection)](const std::string& copy) {
    return trials->objectionTo(copy);
  };
}

}  // namespace npu_doctor
