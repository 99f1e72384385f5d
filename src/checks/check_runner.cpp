#include "npu_doctor/checks/check_runner.h"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>

#include "npu_doctor/base/error.h"
#include "npu_doctor/checks/fact_scope.h"
#include "npu_doctor/checks/read_errors.h"
#include "npu_doctor/diagnosis/report.h"
#include "npu_doctor/system/system.h"

namespace npu_doctor {
namespace {

std::string keyOfRow(const Table::Row& row, size_t number) {
  const auto id = row.columns.find("id");
  return id == row.columns.end() || id->second.empty() ? std::to_string(number) : id->second.front().outline();
}

void showOnStderr(const Result& result) {
  if (!spdlog::should_log(spdlog::level::debug)) return;
  spdlog::debug("{}: {} {} {}", result.id(), nameOf(result.outcome.status), result.outcome.reason,
                printable(result.outcome.detail));
  for (const auto& [name, values] : result.outcome.facts)
    spdlog::trace("    {} = {}", name, printable(join(textsOf(values))));
}

Outcome outcomeOfExpectation(const Check& check, const Scope& scope) {
  const Read<bool> met = check.expect.holds(scope);
  if (!met) return Outcome().unknown(met.unknown());
  const std::string detail =
      check.detail.empty() || check.detail.firstGap(scope) != nullptr ? check.title : check.detail.prose(scope);
  return *met ? Outcome().pass(detail) : Outcome().fail("unmet", detail);
}

}  // namespace

CheckRunner::CheckRunner(const std::deque<Check>& all, const System* system, const GivenFacts& given,
                         const Accelerators& accelerators, KeptOutcomes kept)
    : all_(all), system_(system), given_(given), accelerators_(accelerators), kept_(std::move(kept)) {}

ReadLog& CheckRunner::reads() { return system_ != nullptr ? system_->reads() : readsWithoutSystem_; }

const std::vector<Result>& CheckRunner::resultsOf(const Check& check) {
  const auto [entry, isNew] = results_.try_emplace(&check);
  if (!isNew || check.isMeasured()) return entry->second;
  entry->second = run(check);
  for (const Result& result : entry->second) finished_.push_back(&result);
  return entry->second;
}

void CheckRunner::supply(const Check& check, std::vector<Result> results) {
  for (Result& result : results) {
    result.check = &check;
    for (const Term& fact : check.probe->facts) result.outcome.facts.setType(fact.name, fact.type);
    showOnStderr(result);
  }
  results_[&check] = std::move(results);
}

bool CheckRunner::runtimeIsJudged(const Check& check) const {
  if (check.runtimes.empty()) return true;
  const ActiveAccelerator* owner = accelerators_.find(check.accelerator);
  return owner != nullptr && std::ranges::find_first_of(owner->runtimes, check.runtimes) != owner->runtimes.end();
}

std::vector<Result> CheckRunner::run(const Check& check) {
  std::vector<Result> results = {{.check = &check}};
  if (system_ == nullptr) {
    results.front().outcome = Outcome().unknown({"there is only a log"});
    return results;
  }
  if (!runtimeIsJudged(check)) {
    results.front().outcome = Outcome().skip(join(check.runtimes, " or ") + " is not installed");
    return results;
  }
  const ReadErrors ofList = reads().capture([&] {
    reads().add(doubtsAbout(check));
    if (!check.forEach.name.empty()) results = instancesOf(check);
  });
  for (Result& result : results) {
    settle(result, ofList);
    showOnStderr(result);
  }
  return results;
}

std::vector<Result> CheckRunner::instancesOf(const Check& check) {
  std::vector<Result> instances;
  const FactScope scope(*this);
  Result whole{.check = &check, .outcome = Outcome().skip("there is nothing to check")};
  if (check.forEachRow != nullptr) {
    for (const Table::Row& row : check.forEachRow->rows) {
      const Read<bool> holds = row.when.holds(scope);
      if (!holds) whole.outcome = Outcome().unknown(holds.unknown());
      if (holds.valueOr(false)) instances.push_back({&check, keyOfRow(row, instances.size() + 1), &row});
    }
  } else {
    const Read<Values> items = scope.lookup(check.forEach);
    if (items.isUnknown()) whole.outcome = Outcome().unknown(items.unknown());
    for (const std::string& item : textsOf(items.valueOr())) instances.push_back({&check, item});
  }
  return instances.empty() ? std::vector<Result>{whole} : instances;
}

ReadErrors CheckRunner::doubtsAbout(const Check& check) const {
  const ActiveAccelerator* owner = accelerators_.find(check.accelerator);
  if (owner == nullptr) return {};
  ReadErrors doubts = owner->readErrors;
  for (const std::string& runtime : check.runtimes) {
    if (!contains(owner->runtimes, runtime)) continue;
    if (!owner->runtimesInDoubt.contains(runtime)) return owner->readErrors;
    append(doubts, owner->runtimesInDoubt.at(runtime));
  }
  return doubts;
}

void CheckRunner::settle(Result& result, const ReadErrors& inherited) {
  result.readErrors = reads().capture([&] {
    reads().add(inherited);
    if (result.check->forEach.name.empty() || !result.key.empty()) result.outcome = evaluate(result);
  });
  result.outcome = afterReadErrors(std::move(result.outcome), result.readErrors);
  if (kept_.collectsAll && result.check->probe != nullptr && result.outcome.status != Status::Skip)
    kept_.ofBundle->emplace(kept_.prefix + result.id(), result.outcome);
}

ReadErrors CheckRunner::allReadErrors() {
  ReadLog all = reads();
  for (const Result* result : finished_) {
    all.add(result->readErrors);
    for (const auto& [fact, errors] : result->outcome.errorsOfFacts) all.add(errors);
  }
  return all.errors();
}

std::vector<const Result*> CheckRunner::related(const Result* from, const Check& other) {
  const bool paired = from != nullptr && !from->key.empty() && !other.forEach.name.empty() &&
                      from->check->forEach.name == other.forEach.name;
  std::vector<const Result*> found;
  for (const Result& result : resultsOf(other)) {
    if (!paired || result.key.empty() || result.key == from->key) found.push_back(&result);
  }
  return found;
}

/// The outcome of a check that cannot run, because one of its arguments has no value.
Outcome CheckRunner::outcomeWithout(const Reference& gap, const Result& result) {
  if (gap.owner == Reference::Owner::Given) return Outcome().skip("none was given");
  const Unknown notKnown{gap.name + " is not known"};
  if (gap.owner != Reference::Owner::Check) return Outcome().unknown(notKnown);
  const auto& source = static_cast<const Check&>(*gap.item);
  const std::vector<const Result*> inputs = related(&result, source);
  if (inputs.empty()) return Outcome().unknown(notKnown);
  const Outcome& input = inputs.front()->outcome;
  if (input.status == Status::Skip) return Outcome().skip(input.detail);
  if (input.status != Status::Fail) return Outcome().unknown(notKnown);
  if (source.role == Check::Role::Observation) return Outcome().unknown({input.detail});
  return Outcome().skip("it needs " + source.id);
}

std::optional<Outcome> CheckRunner::resolveArguments(Result& result) {
  const FactScope scope(*this, &result);
  for (const auto& [name, templates] : result.check->arguments) {
    Values all;
    for (const Template& value : templates) {
      const Read<Values> values = value.values(scope);
      if (values.isUnknown()) return Outcome().unknown(values.unknown());
      if (!values) return outcomeWithout(*value.firstGap(scope), result);
      append(all, *values);
      result.arguments.set(name, all);
    }
  }
  for (const Argument& argument : result.check->probe->arguments) {
    if (argument.required && !result.arguments.has(argument.name)) return Outcome().skip("there is nothing to check");
  }
  return std::nullopt;
}

bool CheckRunner::explainedHoldIn(const Result& result, const DeviceTree& tree) {
  for (const Link<Check>& link : result.check->explains) {
    const Check* check = link.item;
    if (check->probe == nullptr || check->probe->judgeTree == nullptr) continue;
    for (const Result& explained : resultsOf(*check)) {
      const bool judged = explained.failed() || explained.passed();
      if (judged && check->probe->judgeTree({*system_, explained.arguments}, tree).status == Status::Fail) return false;
    }
  }
  return true;
}

Outcome CheckRunner::evaluate(Result& result) {
  const Check& check = *result.check;
  if (const auto assumed = kept_.assumed.find(check.id); assumed != kept_.assumed.end()) return assumed->second;
  const bool isActive = check.probe != nullptr && check.probe->active;
  const std::string keptAs = kept_.ofBundle ? kept_.prefix + result.id() : "";
  const bool isKept = kept_.ofBundle && kept_.ofBundle->contains(keptAs);
  if (isActive && isKept) return kept_.ofBundle->at(keptAs);
  if (isActive && !system_->parts().active) return Outcome().skip("it needs --active");
  const FactScope scope(*this, &result);
  const Read<bool> applies = check.when.holds(scope);
  if (!applies) return Outcome().unknown(applies.unknown());
  if (!*applies) return Outcome().skip(kDoesNotApply);
  if (check.probe == nullptr) return outcomeOfExpectation(check, scope);
  if (const std::optional<Outcome> unresolved = resolveArguments(result)) return *unresolved;
  if (isKept) return kept_.ofBundle->at(keptAs);
  try {
    Outcome outcome = runProbe(*check.probe, {*system_, result.arguments,
                                              [&](const DeviceTree& tree) { return explainedHoldIn(result, tree); }});
    if (isActive && kept_.ofBundle) kept_.ofBundle->emplace(keptAs, outcome);
    return outcome;
  } catch (const FormatError& error) {
    return Outcome().unknown({error.what()});
  }
}

std::string CheckRunner::backend() {
  if (!given_.backend.empty()) return lower(given_.backend);
  for (const Hit& hit : given_.logHits) {
    if (const Read<Values> shown = FactScope(*this, nullptr, &hit).own("backend")) return lower(shown->front().text);
  }
  return "";
}

}  // namespace npu_doctor
