#include "npu_doctor/rules/slips.h"

#include <fmt/format.h>

#include "npu_doctor/base/pattern.h"
#include "npu_doctor/rules/known_tables.h"
#include "npu_doctor/rules/references.h"

namespace npu_doctor {
namespace {

bool hasPlaceholder(const Field& value) { return !value.textTemplate().references().empty(); }

Strings stackNames(const PackItems& items, bool withRuntimes) {
  Strings names;
  for (const Accelerator& accelerator : items.accelerators) {
    names.push_back(accelerator.id);
    for (const Runtime& runtime : accelerator.runtimes) {
      if (withRuntimes) names.push_back(accelerator.id + ":" + runtime.id);
    }
  }
  return names;
}

bool isExpression(const std::string& text) try {
  static_cast<void>(Pattern(text));
  return true;
} catch (const FormatError&) {
  return false;
}

void checkCell(const PackItems& items, const KnownColumn& column, const Field& value, Slips& slips) {
  if (hasPlaceholder(value)) return;
  const std::string text = value.text();
  const auto require = [&](bool holds, const char* what) {
    if (!holds) slips.add(value, fmt::format("'{}' is '{}', but must be {}", column.name, text, what));
  };
  switch (column.type) {
    case ColumnType::Number:
      return require(parseNumber(text).has_value(), "a number");
    case ColumnType::Flag:
      return require(text == "true" || text == "false", "true or false");
    case ColumnType::Expression:
      return require(isExpression(text), "a regular expression");
    case ColumnType::Field:
      return require(Pattern(R"(^(0x)?[\da-fA-F]+[=>](0x)?[\da-fA-F]+$)").foundIn(text),
                     "OFFSET=VALUE or OFFSET>VALUE");
    case ColumnType::Area:
      return slips.requireKnown(value, "area", text, kAreas);
    case ColumnType::Accelerator:
      return slips.requireKnown(value, "accelerator", text, stackNames(items, false));
    case ColumnType::Stack:
      return slips.requireKnown(value, "stack", text, stackNames(items, true));
    case ColumnType::Rule:
      return require(std::ranges::count(items.rules, text, &Rule::id) > 0, "the id of a rule");
    case ColumnType::Text:
      return;
  }
}

Strings columnsInUse(const RuleSet& ruleSet, const Table& table) {
  return factsNamedIn(ruleSet, [&](const Reference& reference) { return reference.item == &table; });
}

/// A table that extends one that is not there is never read, unless a placeholder or a check uses it.
void checkExtendedId(const RuleSet& ruleSet, const Field& id, Slips& slips) {
  const Table& table = ruleSet.table(id.text());
  if (!table.extends || !columnsInUse(ruleSet, table).empty()) return;
  if (std::ranges::count(ruleSet.items().checks, &table, &Check::forEachRow) > 0) return;
  Strings ids;
  for (const Table& other : ruleSet.items().tables) {
    if (!other.extends) ids.push_back(other.id);
  }
  slips.requireKnown(id, "table", id.text(), ids);
}

void checkTable(const RuleSet& ruleSet, const Field& table, Slips& slips) {
  const auto known = std::ranges::find(knownTables(), table["id"].text(), &KnownTable::id);
  if (known == knownTables().end()) return checkExtendedId(ruleSet, table["id"], slips);
  Strings names = {"when", "source"};
  for (const KnownColumn& column : known->columns) names.push_back(column.name);
  for (const Field& row : table["rows"].items()) {
    for (const Field& cell : row.entries()) {
      const auto column = std::ranges::find(known->columns, cell.key(), &KnownColumn::name);
      if (column != known->columns.end()) {
        for (const Field& value : cell.items()) checkCell(ruleSet.items(), *column, value, slips);
      } else if (!contains(names, cell.key()) &&
                 !contains(columnsInUse(ruleSet, ruleSet.table(known->id)), cell.key())) {
        // A pack may add a column that its own placeholders read.
        slips.requireKnown(cell, "column", cell.key(), names);
      }
    }
  }
}

/// Goes through every value below a field, for the slips that can stand in any item.
void checkValues(const Field& field, Slips& slips, bool inCondition = false) {
  static const Strings kConditions = {"when", "expect", "fits", "installed"};
  static const Strings kProse = {"title", "idle_title", "explanation", "text", "meaning", "sources"};
  if (field.isMap() || field.isList()) {
    for (const Field& inner : field.isMap() ? field.entries() : field.items())
      checkValues(inner, slips, inCondition || contains(kConditions, field.key()));
  } else if (!inCondition && contains(kProse, field.key()) && hasText(field.text(), "TODO")) {
    slips.add(field, fmt::format("'{}' still has the TODO of a draft", field.key()));
  } else if (inCondition && (field.key() == "at_least" || field.key() == "below") && !hasPlaceholder(field)) {
    slips.requireVersion(field);
  }
}

}  // namespace

void Slips::add(const Field& where, const std::string& complaint) {
  addOnce(lines_, fmt::format("{}: {}", where.origin(), complaint));
}

void Slips::requireKnown(const Field& where, const std::string& what, const std::string& word, const Strings& known) {
  if (contains(known, word)) return;
  const std::string nearest = nearestWord(word, known);
  add(where, fmt::format("unknown {} '{}'{}", what, word, nearest.empty() ? "" : "; did you mean " + nearest + "?"));
}

void Slips::requireVersion(const Field& version) {
  static const Pattern kVersion(R"(^([a-zA-Z]{0,3}-?)\d)");
  if (!version || kVersion.foundIn(version.text())) return;
  add(version, fmt::format("'{}' is '{}', which is no version or number", version.key(), version.text()));
}

Strings slipsIn(const RuleSet& ruleSet) {
  Slips slips;
  for (const RuleFile& file : ruleSet.files()) {
    if (file.tested || file.isTest()) continue;
    const Field top(file.document, file.path, "a rule file");
    for (const Field& table : top["tables"].items()) checkTable(ruleSet, table, slips);
    for (const Field& table : top["operator_tables"].items()) addSlipsOfOperatorTable(ruleSet.items(), table, slips);
    for (const char* kind : {"accelerators", "tables", "checks", "rules", "signatures"}) checkValues(top[kind], slips);
  }
  return slips.all();
}

}  // namespace npu_doctor
