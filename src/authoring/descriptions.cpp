#include "npu_doctor/authoring/descriptions.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "npu_doctor/actions/commands.h"
#include "npu_doctor/checks/accelerators.h"
#include "npu_doctor/placement/operator_table.h"
#include "npu_doctor/rules/known_tables.h"
#include "npu_doctor/rules/operator_table_file.h"
#include "npu_doctor/rules/subject_facts.h"

namespace npu_doctor {

namespace {

const Strings kArgumentTypes = {"text", "list", "flag", "number", "expression"};

template <class Kind>
Strings idsOf(const Links<Kind>& links) {
  Strings ids;
  for (const Link<Kind>& link : links) ids.push_back(link.id);
  return ids;
}

Action outlineOf(const ActionOfRule& action) {
  Facts arguments;
  for (const auto& [name, templates] : action.arguments) {
    Strings outlines;
    for (const Template& one : templates) outlines.push_back(one.outline());
    arguments.set(name, valuesFrom(outlines));
  }
  return action.kind->make(arguments);
}

}  // namespace

RuleDescription describeRule(const RuleSet& ruleSet, const Rule& rule) {
  const RuleText text = ruleSet.textOf(rule);
  RuleDescription described{rule.pack,
                            rule.origin,
                            {.rule = rule.id,
                             .severity = rule.severity,
                             .likely = rule.likely,
                             .area = rule.area,
                             .title = text.title.outline(),
                             .explanation = text.explanation.outline(),
                             .verify = text.verify.empty() ? "" : text.verify.front().outline(),
                             .sources = text.sources}};
  for (const Fix& fix : text.fixes) {
    Finding::Fix& shown = described.finding.fixes.emplace_back(Finding::Fix{fix.where, fix.text.outline(), {}});
    for (const ActionOfRule& action : fix.actions) append(shown.commands, commandsFor(outlineOf(action), nullptr));
    for (const Template& command : fix.commands) shown.commands.push_back(command.outline());
  }
  for (const Rule::Trigger& trigger : rule.triggers)
    described.triggers.push_back({idsOf(trigger.checks), idsOf(trigger.probes), trigger.reasons});
  for (const Signature& signature : ruleSet.items().signatures) {
    if (contains(signature.candidates, &rule) && !signature.pattern.match.empty())
      described.logLines.push_back(signature.pattern.match);
  }
  return described;
}

std::vector<RuleDescription> describeRules(const RuleSet& ruleSet) {
  std::vector<RuleDescription> all;
  for (const Rule& rule : ruleSet.items().rules) all.push_back(describeRule(ruleSet, rule));
  std::ranges::sort(all, {}, [](const RuleDescription& rule) { return std::tie(rule.pack, rule.finding.rule); });
  return all;
}

std::vector<Declaration> describeProbes() {
  std::vector<Declaration> all;
  for (const auto& [name, probe] : allProbes()) {
    std::vector<Declaration::Row>& rows = all.emplace_back(Declaration{name, probe.summary}).rows;
    for (const Argument& argument : probe.arguments) {
      const std::string choices = argument.choices.empty() ? "" : fmt::format(" ({})", join(argument.choices));
      rows.push_back({argument.required ? "required" : "optional", argument.name,
                      kArgumentTypes.at(static_cast<size_t>(argument.type)), argument.help + choices});
    }
    for (const Reason& reason : probe.reasons)
      rows.push_back({"reason", reason.name, kOrigins.at(static_cast<size_t>(reason.origin)), reason.help});
    for (const Term& fact : probe.facts)
      rows.push_back({"fact", fact.name, kValueTypes.at(static_cast<size_t>(fact.type)), fact.help});
  }
  return all;
}

std::vector<Declaration> describeKnownTables() {
  std::vector<Declaration> all;
  for (const KnownTable& table : knownTables()) {
    Declaration& described = all.emplace_back(Declaration{table.id, table.summary});
    for (const KnownColumn& column : table.columns)
      described.rows.push_back({"column", column.name, kColumnTypes.at(static_cast<size_t>(column.type)), column.help});
  }
  return all;
}

Declaration describeKnownFacts() {
  Declaration facts{"Facts that the engine reads",
                    "A log line and a check result are about the same thing if one of the subject facts has the same "
                    "value in both. The first subject fact that has a value is a finding's subject."};
  for (const KnownFact& fact : kSubjectFacts)
    facts.rows.push_back({"subject", std::string(fact.name), "", std::string(fact.meaning)});
  for (const KnownFact& fact : kOtherKnownFacts)
    facts.rows.push_back({"other", std::string(fact.name), "", std::string(fact.meaning)});
  return facts;
}

std::vector<CodeDescription> describeCode(const RuleSet& ruleSet, const std::string& word) {
  std::vector<CodeDescription> all;
  for (const CodeFamily& family : parseCodeFamilies(ruleSet.items())) {
    // Nearly any number has some flag set, and a status word is always printed in hexadecimal.
    if (family.areBits && parseNumber(word, 10)) continue;
    for (const DecodedCode& decoded : decodeWord(family, word)) {
      const ErrorCode& code = *decoded.code;
      all.push_back({family.name, code.name, code.meaning, code.cause, spellingsOf(family, code), family.source});
    }
  }
  return all;
}

KnownStacks describeStacks(const RuleSet& ruleSet) {
  const PackItems& items = ruleSet.items();
  KnownStacks known{.values = {{"backend", ruleSet.table("backends").column("name")}}};
  for (const Soc& soc : items.socs) {
    known.socs[soc.pack].push_back(soc.id);
    known.values["soc"].push_back(soc.id);
    append(known.values["soc"], soc.names);
  }
  for (const Accelerator& accelerator : items.accelerators) {
    StackDescription& stack = known.stacks.emplace_back(StackDescription{accelerator.title, namesOf(accelerator)});
    append(known.values["stack"], stack.names);
    for (const OperatorTableEntry& entry : items.operatorTables) {
      if (!isForStack(items, entry, accelerator.id)) continue;
      const OperatorTable table = parseOperatorTable(items, entry);
      std::set<std::string> types;
      for (const OperatorTable::Row& row : table.operators) types.insert(row.types.begin(), row.types.end());
      stack.tables.push_back({table.stack, table.name, entry.format, table.releaseName, table.releases, table.exact,
                              types.size(), table.limits.size(), table.unlisted.source});
      for (const std::string& release : table.releases) addOnce(known.values["sdk"], release);
    }
  }
  return known;
}

}  // namespace npu_doctor
