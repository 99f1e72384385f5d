#include "npu_doctor/engine/decide.h"

#include <algorithm>
#include <array>

namespace npu_doctor {
namespace {

std::vector<Cause> decideFor(const RuleSet& ruleSet, const View& view) {
  return attachConsequences(rank(ruleSet, view, refute(view, propose(view))));
}

bool isSameFault(const Cause& one, const Cause& other) {
  if (one.rule != other.rule) return false;
  if (one.failures.empty() || other.failures.empty()) return true;
  return nameTheSame(one.failures.front()->names, other.failures.front()->names).value_or(true);
}

bool isAmong(const Cause& cause, const std::vector<Cause>& others) {
  return std::ranges::any_of(others, [&](const Cause& other) { return isSameFault(cause, other); });
}

/// Adds what fails only for the invoking account as warnings, and excuses what fails only in sudo's environment.
std::vector<Cause> withViewOfInvoker(std::vector<Cause> ofRoot, const std::vector<Cause>& ofInvoker) {
  // If the program fails without sudo too, it needs root's rights and the user's variables at once.
  const bool worksWithoutSudo = std::ranges::count(ofInvoker, Severity::Error, &Cause::severity) == 0;
  for (Cause& cause : ofRoot) {
    const bool dependsOnVariables =
        contains(std::array{Area::Library, Area::Environment, Area::Version}, cause.area.value_or(cause.rule->area));
    if (!dependsOnVariables || cause.severity == Severity::Info || isAmong(cause, ofInvoker)) continue;
    cause.caveat = Cause::Caveat::OnlyUnderSudo;
    if (worksWithoutSudo) cause.severity = Severity::Info;
  }
  std::vector<Cause> all = ofRoot;
  for (Cause cause : ofInvoker) {
    if (cause.severity == Severity::Info || isAmong(cause, ofRoot)) continue;
    cause.caveat = Cause::Caveat::OnlyWithoutSudo;
    cause.severity = Severity::Warning;
    cause.presumed.clear();
    all.push_back(cause);
  }
  std::ranges::stable_sort(all, std::greater(), &Cause::severity);
  return all;
}

}  // namespace

std::vector<Cause> decide(const RuleSet& ruleSet, const View& view, const View* ofInvoker) {
  std::vector<Cause> causes = decideFor(ruleSet, view);
  if (ofInvoker == nullptr) return causes;
  return withViewOfInvoker(std::move(causes), decideFor(ruleSet, *ofInvoker));
}

}  // namespace npu_doctor
