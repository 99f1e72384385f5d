#include "npu_doctor/checks/inspection.h"

#include <fmt/format.h>

#include "npu_doctor/base/error.h"
#include "npu_doctor/checks/copy_trial.h"
#include "npu_doctor/checks/fact_scope.h"

namespace npu_doctor {
namespace {

const Soc* socInLog(const RuleSet& ruleSet, const std::vector<Hit>& hits) {
  for (const Hit& hit : hits) {
    if (hit.signature->kind != Signature::Kind::Context) continue;
    const std::string name = lower(join(split(hit.captures.text("soc"), " .-_"), ""));
    for (const Soc& soc : ruleSet.items().socs) {
      if (soc.id == name || contains(soc.names, name)) return &soc;
    }
  }
  return nullptr;
}

GivenFacts factsGivenBy(const RuleSet& ruleSet, const Question& question, const Observations& observed) {
  return {.soc = givenSoc(ruleSet, question),
          .model = question.model,
          .backend = question.backend,
          .required = question.required,
          .hasLog = observed.log.has_value(),
          .traced = observed.command && observed.command->traced,
          .logHits = observed.log ? observed.log->hits : std::vector<Hit>()};
}

VendorPaths vendorPaths(const RuleSet& ruleSet) {
  const Table& places = ruleSet.table("places");
  return {places.column("sdk_folders"), places.column("processors")};
}

}  // namespace

Inspection::Inspection(const RuleSet& ruleSet, const Subject& subject)
    : Inspection(ruleSet, subject.parts, factsGivenBy(ruleSet, subject.question, subject.observed), subject.kept) {
  system->judgeCopiesBy(copyJudgeFor(ruleSet, *this));
}

Inspection::Inspection(const RuleSet& ruleSet, SystemParts parts, GivenFacts facts, KeptOutcomes kept)
    : system(std::make_unique<System>(std::move(parts), vendorPaths(ruleSet))),
      given(std::move(facts)),
      checks(ruleSet.items().checks, system.get(), given, accelerators, std::move(kept)) {
  given.soc = identifySoc(*system, ruleSet.items().socs, given.soc);
  given.socErrors = system->reads().errors();
  if (given.soc != nullptr) system->assumeSoc(*given.soc);
  detectAccelerators(ruleSet.items(), given.required, FactScope(checks), system->isRunning(), accelerators);
}

Inspection::Inspection(const RuleSet& ruleSet, const Question& question, const Observations& observed)
    : given(factsGivenBy(ruleSet, question, observed)),
      checks(ruleSet.items().checks, nullptr, given, accelerators, {}) {
  if (given.soc == nullptr) given.soc = socInLog(ruleSet, given.logHits);
}

const Soc* givenSoc(const RuleSet& ruleSet, const Question& question) {
  return question.soc.empty() ? nullptr : &socNamed(ruleSet.items().socs, question.soc);
}

void validateQuestion(const RuleSet& ruleSet, const Question& question) {
  givenSoc(ruleSet, question);
  const Strings backends = ruleSet.table("backends").column("name");
  // A user's pack may compare the backend with any word, and a bundle may have been made with any word.
  if (question.typed.has("--backend") && !ruleSet.files().back().added && !contains(backends, lower(question.backend)))
    throw InputError("usage", fmt::format("--backend {} names no backend; {}", question.backend,
                                          choicesFor(question.backend, backends)));
  for (const std::string& name : question.required) requireKnownStack(ruleSet.items(), lower(name));
}

}  // namespace npu_doctor
