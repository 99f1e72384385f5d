#include "npu_doctor/engine/view.h"

#include "npu_doctor/rules/subject_facts.h"

namespace npu_doctor {
namespace {

/// The kernel takes a dash and an underscore in a module's name as the same.
std::string plainName(const std::string& path) { return replaceAll(baseName(path), "-", "_"); }

}  // namespace

Origin Observation::origin() const {
  if (check().probe == nullptr) return Origin::Effect;
  const std::vector<Reason>& reasons = check().probe->reasons;
  const auto reason = std::ranges::find(reasons, outcome().reason, &Reason::name);
  return reason == reasons.end() ? Origin::Effect : reason->origin;
}

std::optional<bool> nameTheSame(const Facts& one, const Facts& other) {
  std::optional<bool> same;
  for (const KnownFact& fact : kSubjectFacts) {
    if (!one.has(fact.name)) continue;
    for (const std::string& value : other.texts(fact.name))
      same = same.value_or(false) || plainName(value) == plainName(one.text(fact.name));
  }
  return same;
}

}  // namespace npu_doctor
