#include "npu_doctor/diagnose/model_pairs.h"

#include "npu_doctor/base/pattern.h"

namespace npu_doctor {
namespace {

/// The last `depth` names of a path, or all that it has.
std::string endOfPath(const std::string& path, size_t depth) {
  Strings names = split(path, "/");
  names.erase(names.begin(), names.end() - static_cast<ptrdiff_t>(std::min(depth, names.size())));
  return join(names, "/");
}

/// Pairs the models whose key is unique on both sides, and takes them off the lists.
void pairByKey(Strings& before, Strings& now, const std::function<std::string(const std::string&)>& keyOfModel,
               ModelPairs& pairs) {
  std::map<std::string, std::pair<Strings, Strings>> byKey;
  for (const std::string& model : before) byKey[keyOfModel(model)].first.push_back(model);
  for (const std::string& model : now) byKey[keyOfModel(model)].second.push_back(model);
  for (const auto& [key, sides] : byKey) {
    if (sides.first.size() != 1 || sides.second.size() != 1) continue;
    pairs[sides.first.front()] = sides.second.front();
    std::erase(before, sides.first.front());
    std::erase(now, sides.second.front());
  }
}

}  // namespace

Strings modelsOfReport(const SavedReport& report) {
  Strings models;
  for (const PlacementTotals& placement : report.placements) addOnce(models, placement.model);
  for (const Inference& inference : report.inferences) addOnce(models, inference.model);
  for (const ReportedCheck& check : report.checks) addOnce(models, check.model);
  for (const Finding& finding : report.findings) addOnce(models, finding.model);
  std::erase(models, "");
  return models;
}

ModelPairs pairModels(Strings before, Strings now) {
  constexpr size_t kDeepest = 8;
  ModelPairs pairs;
  // The built-in model is never another release of the user's model.
  if (std::erase(before, kBuiltInModel) + std::erase(now, kBuiltInModel) == 2) pairs[kBuiltInModel] = kBuiltInModel;
  if (before.size() == 1 && now.size() == 1) {
    pairs[before.front()] = now.front();
    return pairs;
  }
  const auto wholePath = [](const std::string& path) { return path; };
  pairByKey(before, now, wholePath, pairs);
  for (size_t depth = kDeepest; depth > 0; --depth) {
    const auto end = [&](const std::string& path) { return endOfPath(path, depth); };
    pairByKey(before, now, end, pairs);
  }
  const Pattern numbers(R"([-_.]?v?\d+)");
  for (size_t depth = kDeepest; depth > 0; --depth) {
    const auto endWithoutNumbers = [&](const std::string& path) { return numbers.removedFrom(endOfPath(path, depth)); };
    pairByKey(before, now, endWithoutNumbers, pairs);
  }
  return pairs;
}

}  // namespace npu_doctor
