#include "npu_doctor/diagnose/fault_identity.h"

#include "npu_doctor/base/pattern.h"

namespace npu_doctor {
namespace {

bool agreeOrOneIsOpen(const std::string& one, const std::string& other) {
  return one.empty() || other.empty() || one == other;
}

/// The id of a model's check ends in [NAME] or [NAME on STACK].
std::string modelNameInId(const std::string& id) {
  const size_t open = id.rfind('[');
  if (open == std::string::npos || !id.ends_with(']')) return "";
  const std::string key = id.substr(open + 1, id.size() - open - 2);
  return key.substr(0, key.rfind(" on "));
}

void inferModel(Finding& finding, const Strings& models, const std::vector<Inference>& inferences) {
  const bool namesModelFile =
      finding.area == Area::Model && globMatches("*.tflite|*.onnx|*.dlc|*.bin", finding.subject);
  if (namesModelFile || contains(models, finding.subject)) finding.model = finding.subject;
  if (models.size() == 1 && std::ranges::count(inferences, finding.subject, &Inference::stack) > 0)
    finding.model = models.front();
}

bool seemsToConcern(const Finding& finding, const ReportedCheck& check) {
  if (!agreeOrOneIsOpen(finding.model, check.model)) return false;
  if (!finding.model.empty() && !check.model.empty()) return true;
  if (std::ranges::count(finding.evidence, check.title, &Evidence::source) > 0) return true;
  return std::ranges::any_of(split(finding.subject),
                             [&](const std::string& word) { return hasText(check.detail, baseName(word)); });
}

void inferChecks(Finding& finding, const SavedReport& report) {
  const auto isAlarmed = [](const Finding& one) { return one.severity > Severity::Info; };
  const bool isOnlyAlarm = std::ranges::count_if(report.findings, isAlarmed) == 1;
  Strings following;
  for (const ReportedCheck& check : report.checks) {
    if (check.status != Status::Fail) continue;
    if (std::ranges::count(finding.consequences, check.id, &Finding::Consequence::check) > 0) {
      following.push_back(check.id);
    } else if (isOnlyAlarm || seemsToConcern(finding, check)) {
      finding.checks.push_back(check.id);
    }
  }
  finding.rootChecks = finding.checks.size();
  append(finding.checks, following);
}

}  // namespace

std::string withoutRelease(const std::string& text, const std::string& kernel) {
  static const Pattern kVersionOfLibrary(R"(\.so(\.\d+)+)");
  static const Pattern kLineOfFile(R"([./][\w-]*[a-z]:\d+$)");
  static const Pattern kVersionOrAddress(R"(\d+(\.\d+)+\b|0x[0-9a-fA-F]+)");
  std::string general = kernel.empty() ? text : replaceAll(text, kernel, "#");
  general = kVersionOfLibrary.replacedIn(general, [](const Pattern::Match&) { return ".so"; });
  if (kLineOfFile.foundIn(general)) general.resize(general.rfind(':'));
  general = kVersionOrAddress.replacedIn(general, [](const Pattern::Match&) { return "#"; });
  return replaceAll(replaceAll(general, "/usr/lib", "/lib"), "/usr/bin", "/bin");
}

bool FaultIdentity::isOfSameKindAs(const FaultIdentity& other) const {
  return finding->rule == other.finding->rule && agreeOrOneIsOpen(finding->accelerator, other.finding->accelerator) &&
         agreeOrOneIsOpen(model, other.model);
}

bool FaultIdentity::overlaps(const FaultIdentity& other) const {
  if (!isOfSameKindAs(other)) return false;
  for (const auto& [word, general] : subjects) {
    for (const auto& theirs : other.subjects) {
      if (general == theirs.second) return true;
    }
  }
  return subjects.empty() && other.subjects.empty();
}

FaultIndex::FaultIndex(const SavedReport& report, const ModelPairs* pairs) : report_(report), pairs_(pairs) {
  addFaults(report.findings);
  for (const ReportedCheck& check : report.checks)
    rows_.push_back({keyOfCheck(check.id, check.model), todaysNameOf(check.model), &check});
}

void FaultIndex::addFaults(const std::vector<Finding>& findings) {
  for (const Finding& finding : findings) {
    faults_.push_back(identityOf(finding));
    addFaults(finding.presumed);
  }
}

std::string FaultIndex::todaysNameOf(const std::string& model) const {
  if (pairs_ == nullptr || model.empty()) return model;
  // No model of today's report may be taken for one that has no partner.
  return pairs_->contains(model) ? pairs_->at(model) : "gone: " + model;
}

std::string FaultIndex::keyOfCheck(const std::string& id, const std::string& model) const {
  const std::string name = modelNameInId(id);
  if (name.empty() || !hasText(model, name)) return withoutRelease(id, report_.kernel);
  return replaceAll(replaceAll(id, "[" + name + " on ", "["), "[" + name + "]", "");
}

FaultIdentity FaultIndex::identityOf(const Finding& finding) const {
  FaultIdentity identity{&finding, todaysNameOf(finding.model), {}};
  const bool namesModel = !finding.model.empty() && (finding.subject + "/").starts_with(finding.model + "/");
  for (const std::string& word : split(finding.subject.substr(namesModel ? finding.model.size() : 0)))
    identity.subjects[word] = withoutRelease(word, report_.kernel);
  return identity;
}

const ReportedCheck* FaultIndex::checkLike(const FaultIndex& other, const Finding& itsFinding,
                                           const std::string& id) const {
  const std::string key = other.keyOfCheck(id, itsFinding.model);
  const std::string model = other.todaysNameOf(itsFinding.model);
  const ReportedCheck* found = nullptr;
  for (const Row& row : rows_) {
    if (row.key != key || !agreeOrOneIsOpen(row.model, model)) continue;
    if (found == nullptr || row.check->id == id) found = row.check;
  }
  return found;
}

void inferModelsAndChecks(SavedReport& report) {
  const Strings measured = modelsOfReport(report);
  for (Finding& finding : report.findings) inferModel(finding, measured, report.inferences);
  const Strings models = modelsOfReport(report);
  for (ReportedCheck& check : report.checks) {
    const std::string name = modelNameInId(check.id);
    const auto isNamedSo = [&](const std::string& model) { return baseName(model) == name; };
    if (std::ranges::count_if(models, isNamedSo) == 1) check.model = *std::ranges::find_if(models, isNamedSo);
  }
  for (Finding& finding : report.findings) inferChecks(finding, report);
}

}  // namespace npu_doctor
