#include "npu_doctor/checks/fact_scope.h"

#include <fmt/format.h>

#include <algorithm>

#include "npu_doctor/system/system.h"

namespace npu_doctor {
namespace {

Read<Values> unlessEmpty(const Values& values) { return values.empty() ? Read<Values>(Absent{}) : values; }

Read<Values> presentOnly(const std::string& text) { return text.empty() ? Read<Values>(Absent{}) : valuesFrom({text}); }

Values truth(bool value) { return {Value::flag(value)}; }

const Unknown kOnlyALog{"there is only a log"};

}  // namespace

Read<Values> FactScope::named(const Templates& templates, std::string_view name) const {
  const auto found = templates.find(name);
  if (found == templates.end()) return Absent{};
  Values all;
  for (const Template& one : found->second) {
    const Read<Values> values = one.values(*this);
    if (!values) return values.gap();
    append(all, *values);
  }
  return unlessEmpty(all);
}

Read<Values> FactScope::own(std::string_view fact) const {
  if (raised.has(fact)) return raised.values(fact);
  if (result_ != nullptr) {
    const Outcome& outcome = result_->outcome;
    if (outcome.status == Status::Unknown) reads().add(result_->readErrors);
    if (const auto errors = outcome.errorsOfFacts.find(std::string(fact)); errors != outcome.errorsOfFacts.end())
      reads().add(errors->second);
    if (fact == "status") return presentOnly(nameOf(outcome.status));
    if (fact == "item") return presentOnly(result_->key);
    if (fact == "reason") return presentOnly(outcome.reason);
    if (fact == "detail") return presentOnly(outcome.detail);
    if (outcome.facts.has(fact)) return outcome.facts.values(fact);
    if (result_->check->constants.contains(fact)) return named(result_->check->constants, fact);
  }
  if (hit_ == nullptr) return Absent{};
  if (fact == "line") return presentOnly(hit_->line.text);
  if (fact == "near_failure") return truth(hit_->nearFailure);
  if (hit_->captures.has(fact)) return hit_->captures.values(fact);
  if (hit_->signature->constants.contains(fact)) return named(hit_->signature->constants, fact);
  // A log line says little. What it does not mention is therefore unknown, and not absent.
  return result_ == nullptr ? Gap(kOnlyALog) : Absent{};
}

Read<Values> FactScope::ofMerged(std::string_view fact) const {
  Values all;
  for (const Result* result : merged) {
    for (const Value& value : FactScope(checks_, result).own(fact).valueOr()) addOnce(all, value);
  }
  return all.empty() ? own(fact) : all;
}

Read<Values> FactScope::ofCheck(const Check& check, std::string_view fact) const {
  if (checks_.system_ == nullptr) return kOnlyALog;
  Values all;
  Gap gap = Absent{};
  for (const Result* result : checks_.related(result_, check)) {
    for (const Value& value : FactScope(checks_, result).own(fact).valueOr()) addOnce(all, value);
    if (result->outcome.status == Status::Unknown) gap = Unknown{result->outcome.detail, result->outcome.how};
  }
  return all.empty() ? Read<Values>(gap) : all;
}

Read<Values> FactScope::ofTable(const Table& table, std::string_view column) const {
  for (const Table::Row& row : table.rows) {
    if (row.when.holds(*this).valueOr(false)) return named(row.columns, column);
  }
  return Unknown{"npu-doctor does not know this release or kind of system"};
}

Read<Values> FactScope::ofAccelerator(const Accelerator& accelerator, std::string_view fact) const {
  const ActiveAccelerator* active = checks_.accelerators_.find(accelerator.id);
  if (active == nullptr) return fact == "present" ? Read<Values>(truth(false)) : Absent{};
  reads().add(active->readErrors);
  if (fact == "present") return truth(true);
  for (const auto& [runtime, errors] : active->runtimesInDoubt) reads().add(errors);
  return unlessEmpty(valuesFrom(active->runtimes));
}

Read<Values> FactScope::ofSignature(const Signature& signature, std::string_view fact) const {
  for (const std::vector<Hit>* hits : {&checks_.given_.logHits, &checks_.given_.kernelHits}) {
    const auto hit = std::ranges::find(*hits, &signature, &Hit::signature);
    if (hit != hits->end())
      return fact == "seen" ? truth(true) : unlessEmpty(FactScope(checks_, nullptr, &*hit).own(fact).valueOr());
  }
  return fact == "seen" ? Read<Values>(truth(false)) : Absent{};
}

Read<Values> FactScope::ofQuestion(std::string_view fact) const {
  const GivenFacts& given = checks_.given_;
  if (fact == "board") return truth(checks_.system_ != nullptr);
  if (fact == "traced") return truth(given.traced);
  if (fact == "log") return truth(given.hasLog);
  if (fact == "app") return presentOnly(checks_.system_ == nullptr ? "" : checks_.system_->parts().app);
  if (fact == "model") return presentOnly(given.model);
  if (fact == "required") return unlessEmpty(valuesFrom(given.required));
  return presentOnly(checks_.backend());
}

Read<Values> FactScope::ofSoc(std::string_view fact) const {
  const GivenFacts& given = checks_.given_;
  if (given.soc != nullptr) {
    if (fact == "id") return presentOnly(given.soc->id);
    if (fact == "title") return presentOnly(given.soc->title);
    return given.soc->facts.values(fact);
  }
  // A log may tell one of the SoC's facts, such as the DSP's architecture, without naming the SoC.
  const std::string group = "soc_" + std::string(fact);
  for (const Hit& hit : given.logHits) {
    if (checks_.system_ == nullptr && hit.captures.has(group)) return hit.captures.values(group);
  }
  reads().add(given.socErrors);
  return Unknown{"the SoC is not known", "name it with --soc"};
}

Read<Values> FactScope::ofEnvironment(const std::string& name) const {
  if (checks_.system_ == nullptr) return kOnlyALog;
  const Account& account = checks_.system_->account();
  if (!account.knownVariables.empty() && !anyGlobMatches(account.knownVariables, name))
    return Unknown{fmt::format("the variable {} was not recorded", name)};
  const std::optional<std::string> value = account.variable(name);
  return value ? Read<Values>(valuesFrom({*value})) : Absent{};
}

Read<Values> FactScope::ofOwner(const Reference& reference) const {
  using Owner = Reference::Owner;
  const std::string_view fact = reference.fact();
  switch (reference.owner) {
    case Owner::Own:
      return own(fact);
    case Owner::All:
      return ofMerged(fact);
    case Owner::Item:
      return result_ == nullptr || result_->row == nullptr ? Absent{} : named(result_->row->columns, fact);
    case Owner::Given:
      return ofQuestion(fact);
    case Owner::Soc:
      return ofSoc(fact);
    case Owner::Variable:
      return ofEnvironment(std::string(fact));
    case Owner::Check:
      return ofCheck(static_cast<const Check&>(*reference.item), fact);
    case Owner::Table:
      return ofTable(static_cast<const Table&>(*reference.item), fact);
    case Owner::Accelerator:
      return ofAccelerator(static_cast<const Accelerator&>(*reference.item), fact);
    case Owner::Signature:
      return ofSignature(static_cast<const Signature&>(*reference.item), fact);
  }
  return Absent{};
}

Read<Values> FactScope::lookup(const Reference& reference) const {
  // Linting finds cycles among checks; this ends one that runs through a table's cells or an item's own facts.
  const std::pair<const Reference*, const void*> step(&reference,
                                                      result_ != nullptr ? static_cast<const void*>(result_) : hit_);
  if (contains(checks_.pending_, step)) return Unknown{fmt::format("{{{}}} refers to itself", reference.name)};
  checks_.pending_.push_back(step);
  Read<Values> values = ofOwner(reference);
  checks_.pending_.pop_back();
  return values;
}

}  // namespace npu_doctor
