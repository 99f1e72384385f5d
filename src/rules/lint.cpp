#include "npu_doctor/rules/lint.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "npu_doctor/base/pattern.h"
#include "npu_doctor/rules/known_tables.h"
#include "npu_doctor/rules/operator_table_file.h"
#include "npu_doctor/rules/references.h"

namespace npu_doctor {
namespace {

const Strings kGivenFacts = {"app", "model", "backend", "log", "board", "required", "traced"};
// Any check or signature may give these to the common rules.
const Strings kSupplyFacts = {"yocto", "apt", "comes_from", "purpose"};
const Strings kExpectReasons = {"unmet"};

template <class Named>
Strings namesOf(const std::vector<Named>& terms) {
  Strings names;
  for (const Named& term : terms) names.push_back(term.name);
  return names;
}

template <class Map>
Strings keysOf(const Map& map) {
  Strings keys;
  for (const auto& [key, value] : map) keys.push_back(key);
  return keys;
}

Strings captureNamesIn(const std::string& expression) {
  Strings names;
  static const Pattern kGroup(R"(\(\?P<(?P<name>\w+)>)");
  for (const Pattern::Match& match : kGroup.searchAll(expression)) names.push_back(match.captures.at("name"));
  return names;
}

Strings reasonsOf(const Check& check) {
  return check.probe == nullptr ? kExpectReasons : namesOf(check.probe->reasons);
}

Strings factsOf(const Check& check) {
  Strings facts = keysOf(check.constants);
  append(facts, {"status", "reason", "detail"});
  if (check.probe != nullptr) append(facts, namesOf(check.probe->facts));
  for (const auto& [name, values] : check.arguments) {
    for (const Template& value : values) append(facts, captureNamesIn(value.outline()));
  }
  return facts;
}

Strings factsOf(const Signature& signature) {
  Strings facts = keysOf(signature.constants);
  append(facts, {"seen", "line", "near_failure"});
  append(facts, captureNamesIn(signature.pattern.match + signature.pattern.followedBy));
  if (contains(facts, "part") && contains(facts, "whole")) facts.emplace_back("percent");
  static const std::map<TraceEvent, Strings> kOfEvents = {
      {TraceEvent::None, {}},
      {TraceEvent::OpenFailed, {"path", "error"}},
      {TraceEvent::LibraryMissing, {"library"}},
      {TraceEvent::LibrariesLoaded, {"libraries"}},
      {TraceEvent::Crash, {"signal", "library"}},
      {TraceEvent::CallFailed, {"path", "call", "error"}},
      {TraceEvent::Conversion, {"converter"}},
      {TraceEvent::OperatorsRefused,
       {"converter", "outcome", "kind", "failed", "operator", "others", "stranded", "reasons", "changes"}},
      {TraceEvent::ConverterFailed, {"converter", "message", "package"}}};
  append(facts, kOfEvents.at(signature.event));
  return facts;
}

Strings columnsOf(const Table& table) {
  Strings columns;
  for (const Table::Row& row : table.rows) append(columns, keysOf(row.columns));
  // A declared column counts even while no pack fills it.
  const auto known = std::ranges::find(knownTables(), table.id, &KnownTable::id);
  if (known == knownTables().end()) return columns;
  for (const KnownColumn& column : known->columns) columns.push_back(column.name);
  return columns;
}

Strings itemFactsOf(const Check& check) {
  Strings facts = check.forEach.name.empty() ? Strings() : Strings{"item"};
  for (const std::string& column : check.forEachRow == nullptr ? Strings() : columnsOf(*check.forEachRow))
    facts.push_back("item." + column);
  return facts;
}

class Linter {
 public:
  explicit Linter(const RuleSet& ruleSet) : ruleSet_(ruleSet), items_(ruleSet.items()) {}

  Strings run() {
    for (const Signature& signature : items_.signatures) {
      for (const Link<Rule>& candidate : signature.candidates) {
        for (const std::string& fact : factsOf(signature)) factsFromLogs_[candidate.item].insert(fact);
      }
    }
    for (const std::string& id : ruleSet_.table("log-kind").column("rule"))
      factsFromLogs_[ruleSet_.findRule(id)].insert("code");
    for (const Accelerator& accelerator : items_.accelerators) lint(accelerator);
    for (const Table& table : items_.tables) lint(table);
    for (const Check& check : items_.checks) lint(check);
    for (const Rule& rule : items_.rules) lint(rule);
    for (const Signature& signature : items_.signatures) lint(signature);
    for (const Check& check : items_.checks) findCycle(check, {&check});
    return problems_;
  }

 private:
  void complain(const std::string& origin, const std::string& complaint) {
    addOnce(problems_, fmt::format("{}: {}", origin, complaint));
  }

  /// Empty where the owner may have any.
  [[nodiscard]] std::optional<Strings> factsOfOwner(const Reference& reference) const {
    switch (reference.owner) {
      case Reference::Owner::Given:
        return kGivenFacts;
      case Reference::Owner::Check:
        return factsOf(static_cast<const Check&>(*reference.item));
      case Reference::Owner::Signature:
        return factsOf(static_cast<const Signature&>(*reference.item));
      case Reference::Owner::Table:
        return columnsOf(static_cast<const Table&>(*reference.item));
      case Reference::Owner::Accelerator:
        return Strings{"present", "runtimes"};
      case Reference::Owner::Soc: {
        Strings facts = {"id", "title"};
        for (const Soc& soc : items_.socs) append(facts, keysOf(soc.facts));
        return facts;
      }
      default:
        return std::nullopt;
    }
  }

  /// `own` is empty where any fact may be meant, as in a table that many checks use.
  void requireFacts(const std::string& origin, const References& references, const std::optional<Strings>& own) {
    for (const Reference* reference : references) {
      const std::string& name = reference->name;
      const std::string_view fact = reference->fact();
      if (const std::optional<Strings> facts = factsOfOwner(*reference)) {
        if (!contains(*facts, fact))
          complain(origin, fmt::format("unknown placeholder {{{}}}: '{}' has no '{}'", name,
                                       name.substr(0, name.rfind('.')), fact));
      } else if (own && reference->owner != Reference::Owner::Variable &&
                 !contains(*own, reference->owner == Reference::Owner::Item ? name : fact)) {
        complain(origin, fmt::format("unknown placeholder {{{}}}", name));
      }
    }
  }

  void lint(const Accelerator& accelerator) {
    requireFacts(accelerator.origin, accelerator.when.references(), Strings());
    for (const Runtime& runtime : accelerator.runtimes) {
      requireFacts(accelerator.origin, runtime.fits.references(), Strings());
      requireFacts(accelerator.origin, runtime.installed.references(), Strings());
    }
  }

  void lint(const Table& table) {
    for (const Table::Row& row : table.rows) {
      requireFacts(row.origin, row.when.references(), std::nullopt);
      requireFacts(row.origin, referencesIn(row.columns), std::nullopt);
    }
  }

  void lint(const Check& check) {
    Strings own = itemFactsOf(check);
    append(own, keysOf(check.constants));
    requireFacts(check.origin, inputsOf(check), own);
    append(own, factsOf(check));
    requireFacts(check.origin, referencesIn(check.constants), own);
    if (!check.forEach.name.empty() && check.forEachRow == nullptr)
      requireFacts(check.origin, {&check.forEach}, Strings());
    const auto accelerator = std::ranges::find(items_.accelerators, check.accelerator, &Accelerator::id);
    for (const std::string& id : check.runtimes) {
      if (accelerator == items_.accelerators.end() || std::ranges::count(accelerator->runtimes, id, &Runtime::id) == 0)
        complain(check.origin, fmt::format("unknown runtime '{}'", id));
    }
    for (const std::string& reason : check.role == Check::Role::Observation ? Strings() : reasonsOf(check)) {
      const bool covered = std::ranges::any_of(
          items_.rules, [&](const Rule& rule) { return rule.when.parts.empty() && rule.answers(check, reason); });
      if (!covered)
        complain(check.origin,
                 fmt::format("no rule without a condition covers the reason '{}' of '{}'", reason, check.id));
    }
  }

  /// The facts that a rule can be given, by whatever raises it.
  Strings factsFor(const Rule& rule) {
    Strings facts(factsFromLogs_[&rule].begin(), factsFromLogs_[&rule].end());
    append(facts, rule.raisedWith);
    for (const Rule::Trigger& trigger : rule.triggers) {
      Strings reasons;
      for (const Link<Probe>& probe : trigger.probes) {
        Check bare;
        bare.probe = probe.item;
        append(facts, factsOf(bare));
        append(reasons, reasonsOf(bare));
      }
      for (const Check& check : items_.checks) {
        if (!trigger.concerns(check)) continue;
        append(facts, factsOf(check));
        append(facts, itemFactsOf(check));
        append(reasons, reasonsOf(check));
      }
      for (const std::string& reason : trigger.reasons) {
        if (!contains(reasons, reason)) complain(rule.origin, fmt::format("unknown reason '{}'", reason));
      }
    }
    return facts;
  }

  void lint(const Rule& rule) {
    Strings facts = factsFor(rule);
    if (facts.empty() && rule.triggers.empty())
      complain(rule.origin,
               fmt::format("nothing raises '{}': give it 'on', or name it among a signature's candidates", rule.id));
    append(facts, kSupplyFacts);
    requireFacts(rule.origin, rule.when.references(), facts);
    try {
      const RuleText text = ruleSet_.textOf(rule);
      requireFacts(rule.origin, referencesIn(text), facts);
    } catch (const LinkError& error) {
      append(problems_, error.problems);
    }
  }

  void lint(const Signature& signature) {
    References references = signature.when.references();
    append(references, referencesIn(signature.constants));
    if (!references.empty()) requireFacts(signature.origin, references, factsOf(signature));
  }

  /// The checks that must be evaluated first, also for the conditions of the tables that it uses.
  static std::vector<const Check*> checksBefore(const Check& check) {
    References references = inputsOf(check);
    references.push_back(&check.forEach);
    const auto addConditions = [&](const Table& table) {
      for (const Table::Row& row : table.rows) {
        for (const Reference* inner : row.when.references()) addOnce(references, inner);
      }
    };
    if (check.forEachRow != nullptr) addConditions(*check.forEachRow);
    std::vector<const Check*> checks;
    for (const Link<Check>& need : check.needs) addOnce(checks, need.item);
    for (size_t at = 0; at < references.size(); ++at) {  // NOLINT(modernize-loop-convert): it grows meanwhile
      const Reference& reference = *references[at];
      if (reference.owner == Reference::Owner::Check) addOnce(checks, static_cast<const Check*>(reference.item));
      if (reference.owner == Reference::Owner::Table) addConditions(static_cast<const Table&>(*reference.item));
    }
    return checks;
  }

  void findCycle(const Check& check, const std::vector<const Check*>& path) {
    if (acyclic_.contains(&check)) return;
    for (const Check* next : checksBefore(check)) {
      std::vector<const Check*> longer = path;
      longer.push_back(next);
      if (!contains(path, next)) {
        findCycle(*next, longer);
        continue;
      }
      Strings ids(longer.size());
      std::ranges::transform(longer, ids.begin(), &Check::id);
      complain(check.origin, "checks form a cycle: " + join(ids, " -> "));
    }
    acyclic_.insert(&check);
  }

  const RuleSet& ruleSet_;
  const PackItems& items_;
  std::map<const Rule*, std::set<std::string>> factsFromLogs_;
  std::set<const Check*> acyclic_;
  Strings problems_;
};

}  // namespace

Strings lintRules(const RuleSet& ruleSet) {
  Strings problems = Linter(ruleSet).run();
  const PackItems& items = ruleSet.items();
  for (const OperatorTableEntry& table : items.operatorTables) {
    const auto added = [&](const Field& rows) { return rows["id"].text() == table.id; };
    if (!table.definition->isTested() || std::ranges::any_of(items.operatorRows, added))
      parseOperatorTable(items, table);
  }
  const std::vector<CodeFamily> families = parseCodeFamilies(items);
  for (const Component& component : items.components) {
    for (const std::string& id : component.codes) {
      if (std::ranges::count(families, id, &CodeFamily::id) == 0)
        problems.push_back(fmt::format("{}: unknown family of codes '{}'", component.origin, id));
    }
  }
  const Table& converters = ruleSet.table("converters");
  for (const std::string& id : converters.column("operator_tables")) {
    if (std::ranges::count(items.operatorTables, id, &Item::id) == 0)
      problems.push_back(fmt::format("{}: a converter names the unknown operator table '{}'", converters.origin, id));
  }
  for (const Field& rows : items.operatorRows) {
    if (std::ranges::count(items.operatorTables, rows["id"].text(), &Item::id) == 0)
      problems.push_back(
          fmt::format("{}: there is no operator table '{}' to extend", rows.origin(), rows["id"].text()));
  }
  return problems;
}

}  // namespace npu_doctor
