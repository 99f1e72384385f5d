#include "npu_doctor/observe/view_builder.h"

#include "npu_doctor/checks/fact_scope.h"
#include "npu_doctor/observe/conversion.h"
#include "npu_doctor/observe/first_error.h"
#include "npu_doctor/rules/subject_facts.h"

namespace npu_doctor {
namespace {

/// A rule for the check itself comes before one for its probe, a pack's before a common one, and one with a condition
/// before one without. It is null if no rule fits.
const Rule* ruleFor(const PackItems& items, Inspection& inspection, const Result& result) {
  if (result.outcome.reason.empty() || result.check->role == Check::Role::Observation) return nullptr;
  if (!result.failed() && !result.passed()) return nullptr;
  const auto precedence = [&](const Rule& rule) {
    return std::tuple(rule.names(*result.check), rule.pack != kCommonPack, !rule.when.parts.empty());
  };
  const Rule* best = nullptr;
  for (const Rule& rule : items.rules) {
    if (!rule.answers(*result.check, result.outcome.reason) || !inspection.accelerators.applies(rule)) continue;
    if (best != nullptr && precedence(rule) <= precedence(*best)) continue;
    if (rule.when.surelyHolds(FactScope(inspection.checks, &result))) best = &rule;
  }
  return best;
}

Facts subjectFactsIn(const FactScope& scope) {
  Facts names;
  for (const KnownFact& fact : kSubjectFacts) names.set(std::string(fact.name), scope.own(fact.name).valueOr());
  return names;
}

/// Whether the question shows that the user does not use what a check is about. That is so for a runtime beside the
/// required one, and for the NPU where the model is meant for the CPU.
bool isUnused(Inspection& inspection, const Result& result) {
  const Check& check = *result.check;
  const bool isOfDriver = check.isMeasured() && check.stage == Stage::Driver;
  const ActiveAccelerator* owner =
      inspection.accelerators.find(isOfDriver ? result.measured.accelerator : check.accelerator);
  if (owner == nullptr) return false;
  if (owner->required)
    return !check.runtimes.empty() &&
           std::ranges::find_first_of(check.runtimes, owner->requiredRuntimes) == check.runtimes.end();
  const bool servesTheCpuToo =
      check.stage >= Stage::Application || (check.stage == Stage::Libraries && check.runtimes.empty());
  return !servesTheCpuToo && inspection.checks.backend() == "cpu";
}

bool hasLogLines(const Inspection& inspection) {
  return !inspection.given.logHits.empty() || !inspection.given.kernelHits.empty();
}

}  // namespace

Observation& ViewBuilder::add(Inspection& inspection, size_t index, const Result& result, bool judged) {
  const Check& check = *result.check;
  Observation& observation = view_.results.emplace_back(
      Observation{.result = &result,
                  .rule = ruleFor(ruleSet_.items(), inspection, result),
                  .accelerator = check.isMeasured() ? result.measured.accelerator : check.accelerator,
                  .runtimes = check.isMeasured() ? result.measured.runtimes : check.runtimes,
                  .model = check.stage == Stage::Model ? inspection.given.model : "",
                  .judged = judged,
                  .unused = !result.passed() && result.outcome.status != Status::Skip && isUnused(inspection, result),
                  .inspection = index});
  // The names of a result that has not failed matter only for refuting a log line.
  if (result.failed() || hasLogLines(inspection))
    observation.names = subjectFactsIn(FactScope(inspection.checks, &result));
  observationOf_[&result] = &observation;
  return observation;
}

void ViewBuilder::link(Inspection& inspection, Observation& observation) {
  const auto observationsOf = [&](const Links<Check>& checks) {
    std::vector<const Observation*> found;
    for (const Link<Check>& check : checks) {
      for (const Result* other : inspection.checks.related(observation.result, *check.item)) {
        if (!observationOf_.contains(other)) add(inspection, observation.inspection, *other, false);
        found.push_back(observationOf_.at(other));
      }
    }
    return found;
  };
  observation.needs = observationsOf(observation.check().needs);
  observation.explains = observationsOf(observation.check().explains);
}

void ViewBuilder::addResults(Inspection& inspection, size_t index, const std::vector<const Check*>& checks) {
  const size_t before = view_.results.size();
  for (const Check* check : checks) {
    for (const Result& result : inspection.checks.resultsOf(*check)) {
      const bool isOfModel = check->stage == Stage::Model && result.outcome.status != Status::Skip;
      if (before == 0 || isOfModel) {
        add(inspection, index, result, true);
        continue;
      }
      // Each further model repeats the checks of the system. Only what the first did not show is new.
      const auto same = std::ranges::find_if(view_.results, [&](const Observation& earlier) {
        return &earlier.check() == check && earlier.result->key == result.key &&
               (!result.failed() || earlier.outcome().detail == result.outcome.detail);
      });
      if (same == view_.results.end()) {
        add(inspection, index, result, true);
      } else if (same->outcome().status == result.outcome.status) {
        observationOf_[&result] = &*same;
      }
    }
  }
  // Linking adds the results that are needed without being judged, so the end moves.
  for (size_t at = before; at < view_.results.size(); ++at) link(inspection, view_.results[at]);
}

void ViewBuilder::addMessages(Inspection& inspection, const std::vector<Hit>& hits, bool fromKernel) {
  for (const Hit& hit : hits) {
    const Signature& signature = *hit.signature;
    if (signature.kind == Signature::Kind::Context || signature.kind == Signature::Kind::Progress) continue;
    const FactScope scope(inspection.checks, nullptr, &hit);
    if (!signature.when.holds(scope).valueOr(true)) continue;
    Message& message = view_.messages.emplace_back(Message{&hit, fromKernel, subjectFactsIn(scope)});
    for (const Link<Rule>& candidate : signature.candidates) {
      if (!candidate->when.holds(scope).valueOr(true)) message.impossible.push_back(candidate.item);
    }
  }
}

void ViewBuilder::addLogs(Inspection& inspection, const ScannedLog* log) {
  addConversionHits(ruleSet_, inspection.checks, inspection.given.logHits);
  addMessages(inspection, inspection.given.logHits, false);
  addMessages(inspection, inspection.given.kernelHits, true);
  if (log == nullptr) return;
  view_.logName = log->name;
  view_.firstError = firstUnknownError(ruleSet_, inspection.checks, *log, view_.messages);
  view_.unknownErrors = log->errorLines;
  for (const ErrorRecord& record : log->records) {
    const auto explainsIt = [&](const Hit& hit) {
      return hit.line.sequence == record.line.sequence && hit.signature->pattern.explainsLine;
    };
    if (std::ranges::none_of(log->hits, explainsIt)) view_.unknownErrors.push_back(record.line);
  }
  std::erase_if(view_.unknownErrors, [&](const LogLine& line) { return isLineOfConverter(log->hits, line); });
}

}  // namespace npu_doctor
