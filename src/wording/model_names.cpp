#include "npu_doctor/wording/model_names.h"

#include <map>

namespace npu_doctor {
namespace {

using ModelNames = std::map<std::string, std::string>;

/// The shortest end of a path that no other path has.
std::string distinctEnd(const std::string& path, const Strings& all) {
  for (size_t slash = path.rfind('/'); slash != std::string::npos && slash > 0; slash = path.rfind('/', slash - 1)) {
    const std::string end = path.substr(slash);
    const auto hasSameEnd = [&](const std::string& other) { return other != path && ("/" + other).ends_with(end); };
    if (end != "/" && std::ranges::none_of(all, hasSameEnd)) return end.substr(1);
  }
  return path;
}

void replaceLast(std::string& text, const std::string& from, const std::string& to) {
  if (const size_t at = text.rfind(from); at != std::string::npos) text.replace(at, from.size(), to);
}

void spellAsTyped(const Question& question, std::string& model) {
  const auto named = std::ranges::find(question.models, model, &NamedModel::path);
  if (named != question.models.end()) model = named->shown;
}

void nameModelOf(Finding& finding, const Question& question, const ModelNames& longer) {
  for (Finding& presumed : finding.presumed) nameModelOf(presumed, question, longer);
  spellAsTyped(question, finding.model);
  const auto name = longer.find(finding.model);
  if (name == longer.end()) return;
  const std::string base = baseName(finding.model);
  if (!hasText(finding.title, name->second)) replaceLast(finding.title, base, name->second);
  for (std::string& id : finding.checks) replaceLast(id, "[" + base, "[" + name->second);
}

}  // namespace

std::string modelOfResult(const Observation& result) {
  if (result.check().stage != Stage::Inference) return result.model;
  const Facts& facts = result.outcome().facts;
  return facts.has("path") ? facts.text("path") : kBuiltInModel;
}

void nameModels(const Question& question, Report& report) {
  Strings models;
  for (ReportedCheck& check : report.checks) {
    spellAsTyped(question, check.model);
    if (!check.model.empty()) addOnce(models, check.model);
  }
  ModelNames longer;
  for (const std::string& model : models) {
    if (std::string name = distinctEnd(model, models); name != baseName(model)) longer[model] = std::move(name);
  }
  for (Finding& finding : report.findings) nameModelOf(finding, question, longer);
  for (ReportedCheck& check : report.checks) {
    if (longer.contains(check.model)) replaceLast(check.id, "[" + baseName(check.model), "[" + longer[check.model]);
  }
  for (Placement& placement : report.placements) {
    if (longer.contains(placement.model)) placement.longerName = longer[placement.model];
  }
}

}  // namespace npu_doctor
