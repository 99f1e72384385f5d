#include <algorithm>
#include <array>

#include "npu_doctor/engine/decide.h"
#include "npu_doctor/engine/weigh_log.h"

namespace npu_doctor {
namespace {

/// A fault of one accelerator or runtime cannot be why another failed, and neither can the output of another self-test.
bool mayConcern(const Cause& cause, const Observation& symptom) {
  if (symptom.result->measured.wroteLog && cause.isNamedByProgram()) return true;
  if (symptom.check().stage == Stage::Inference && cause.failures.empty()) return false;
  const std::string accelerator = cause.accelerator();
  if (!accelerator.empty() && !symptom.accelerator.empty() && accelerator != symptom.accelerator) return false;
  if (cause.failures.empty() || symptom.runtimes.empty()) return true;
  return std::ranges::any_of(cause.failures, [&](const Observation* failure) {
    return failure->runtimes.empty() ||
           std::ranges::find_first_of(failure->runtimes, symptom.runtimes) != failure->runtimes.end();
  });
}

/// Whether a warning says why a program may leave the NPU out.
bool predictsFallback(const Cause& cause) {
  return cause.severity == Severity::Warning && (cause.message != nullptr || cause.rule->area == Area::Environment);
}

bool accountsForModel(const Cause& cause, const Observation& symptom) {
  if (!cause.failures.empty() && !cause.failures.front()->model.empty())
    return cause.failures.front()->model == symptom.model &&
           cause.failures.front()->check().probe != symptom.check().probe;
  // A placement is read off the model, but a runtime may only seem to be missing because its library is broken.
  const bool isOfSoftware = contains(std::array{Area::Library, Area::Model, Area::Environment}, cause.rule->area);
  return symptom.accelerator.empty() && isOfSoftware;
}

bool accountsForSymptom(const Cause& cause, const Cause& ofSymptom) {
  const Observation& symptom = *ofSymptom.failures.front();
  const Stage stage = symptom.check().stage;
  if (cause.severity == Severity::Info) return false;
  if (stage == Stage::Model) return cause.severity >= ofSymptom.severity && accountsForModel(cause, symptom);
  if (stage < Stage::Application) return true;
  // One self-test's result does not explain another's.
  const bool isOfAnotherRun = !cause.failures.empty() && cause.failures.front()->check().stage >= Stage::Inference;
  if (isOfAnotherRun || !mayConcern(cause, symptom)) return false;
  return cause.severity == Severity::Error || (stage == Stage::NpuUse && predictsFallback(cause));
}

void putBeneath(Cause& cause, const Cause& ofSymptom) {
  const Observation* symptom = ofSymptom.failures.front();
  if (!symptom->result->measured.asConsequence.empty()) cause.following.push_back(symptom);
  // If the run showed that the NPU was unused, the warning that predicted it becomes as severe as that is.
  cause.severity = std::max(cause.severity, ofSymptom.severity);
  // A placement only restates a fault of the same model, so one waiver covers both.
  const bool restatesCause =
      !symptom->model.empty() && !cause.failures.empty() && cause.failures.front()->model == symptom->model;
  if (restatesCause) return;
  cause.presumed.push_back(ofSymptom);
  append(cause.presumed, ofSymptom.presumed);
}

/// If nothing explains how a program ended, the errors that it printed are the best evidence that there is.
void moveUnrecognisedLines(std::vector<Cause>& causes) {
  const auto note = std::ranges::find(causes, kUnrecognisedLogRule,
                                      [](const Cause& cause) { return std::string_view(cause.rule->id); });
  const auto ending = std::ranges::find_if(causes, [](const Cause& cause) {
    if (!cause.isSymptom()) return false;
    const Stage stage = cause.failures.front()->check().stage;
    return stage == Stage::Application || stage == Stage::Inference;
  });
  if (note == causes.end() || ending == causes.end()) return;
  append(ending->evidence, note->evidence);
  causes.erase(note);
}

}  // namespace

std::vector<Cause> attachConsequences(std::vector<Cause> ranked) {
  for (size_t index = 0; index < ranked.size();) {
    const Cause& symptom = ranked[index];
    const bool mayFollow = symptom.isSymptom() && symptom.message == nullptr && symptom.laterMessages.empty();
    const auto cause = std::ranges::find_if(ranked, [&](const Cause& other) {
      return mayFollow && &other != &symptom && accountsForSymptom(other, symptom);
    });
    if (cause == ranked.end()) {
      ++index;
      continue;
    }
    putBeneath(*cause, symptom);
    ranked.erase(ranked.begin() + static_cast<ptrdiff_t>(index));
  }
  moveUnrecognisedLines(ranked);
  std::ranges::stable_sort(ranked, std::greater(), &Cause::severity);
  return ranked;
}

}  // namespace npu_doctor
