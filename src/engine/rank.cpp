#include <algorithm>
#include <map>
#include <tuple>

#include "npu_doctor/engine/decide.h"
#include "npu_doctor/engine/weigh_log.h"

namespace npu_doctor {
namespace {

bool liesOnlyInUnusedParts(const Cause& cause) {
  return !cause.failures.empty() && !cause.idle && std::ranges::all_of(cause.failures, &Observation::unused) &&
         std::ranges::all_of(cause.following, &Observation::unused);
}

/// Whether a cause that only the self-test's own output names is refuted by that self-test's right outputs.
bool outputWasRightAnyway(const View& view, const Cause& cause) {
  if (!cause.failures.empty() || !view.programSucceeded) return false;
  const std::string accelerator = cause.accelerator();
  return std::ranges::any_of(view.results, [&](const Observation& inference) {
    return inference.result->measured.provesItWorks && (accelerator.empty() || accelerator == inference.accelerator);
  });
}

void settleSeverity(const View& view, Cause& cause) {
  if (liesOnlyInUnusedParts(cause)) cause.severityWithoutLog = Severity::Info;
  if (liesOnlyInUnusedParts(cause) && !cause.isNamedByProgram()) {
    cause.caveat = Cause::Caveat::NotInUse;
    cause.severity = Severity::Info;
  }
  // An error means that the NPU cannot be used. The fault itself is still there, so it stays as a warning.
  if (cause.refutedByInference || outputWasRightAnyway(view, cause))
    cause.severity = std::min(cause.severity, Severity::Warning);
  for (Cause& presumed : cause.presumed) presumed.severity = std::min(presumed.severity, cause.severity);
}

/// The kernel's side serves every runtime, but a program loads only some of a stack's libraries.
bool mayNeverBeLoaded(const Cause& cause) {
  return !cause.failures.empty() && std::ranges::all_of(cause.failures, [](const Observation* failure) {
    const Check& check = failure->check();
    const bool isLibrary = check.stage >= Stage::Libraries && check.stage <= Stage::DspFiles;
    return !check.accelerator.empty() && (!check.runtimes.empty() || isLibrary);
  });
}

/// The greater weight comes first. Each element counts only among causes that are equal in those before it.
auto weightOf(const Cause& cause, const std::vector<Cause>& all) {
  const bool programNamedAnother = !cause.isNamedByProgram() && std::ranges::any_of(all, [&](const Cause& other) {
    return other.isNamedByProgram() && other.severity == cause.severity;
  });
  const bool hasTwoSources = cause.support.size() > 1;
  const bool concernsProgram = !(programNamedAnother && mayNeverBeLoaded(cause));
  // Until the boot files are fixed, the device tree that the other causes speak of is not the final one.
  const bool isInBootFiles = cause.rule->area == Area::Boot;
  return std::tuple(cause.severity, !cause.isSymptom(), hasTwoSources, concernsProgram, !cause.isUnexplained(),
                    !cause.likely, isInBootFiles);
}

}  // namespace

std::vector<Cause> rank(const RuleSet& ruleSet, const View& view, Proposals proposals) {
  std::vector<Cause> causes = weighLogs(ruleSet, view, std::move(proposals));
  for (Cause& cause : causes) settleSeverity(view, cause);
  // A multimap keeps equal keys in the order in which they came, which is that of the chain.
  std::multimap<decltype(weightOf(causes.front(), causes)), Cause*, std::greater<>> byWeight;
  for (Cause& cause : causes) byWeight.emplace(weightOf(cause, causes), &cause);
  std::vector<Cause> ranked;
  ranked.reserve(causes.size());
  for (const auto& [weight, cause] : byWeight) ranked.push_back(std::move(*cause));
  return ranked;
}

}  // namespace npu_doctor
