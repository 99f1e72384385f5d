#include "npu_doctor/rules/rule_set.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <tuple>
#include <unordered_map>

namespace npu_doctor {
namespace {

template <class Kind>
void inherit(Kind& /*replacement*/, const Kind& /*replaced*/) {}

/// A rule with `raised_with` and no `on` says nothing of when it fires, so it fires where the rule that it replaces
/// did.
void inherit(Rule& replacement, const Rule& replaced) {
  if (replacement.raisedWith.empty() || !replacement.triggers.empty()) return;
  replacement.triggers = replaced.triggers;
  replacement.when = replaced.when;
}

/// Gathers the items of one kind from file after file.
template <class Kind>
class Merger {
 public:
  explicit Merger(std::deque<Kind>& all) : all_(all) {}

  void add(Kind&& item, bool mayReplace) {
    const auto [place, isNew] = places_.try_emplace(item.id, all_.size());
    if (isNew) return all_.push_back(std::move(item));
    Kind& same = all_[place->second];
    if (!mayReplace || same.pack == item.pack)
      throw InputError("bad-rules",
                       fmt::format("{}: the id '{}' is already used at {}", item.origin, item.id, same.origin));
    inherit(item, same);
    same = std::move(item);
  }

  void add(std::deque<Kind>& items, bool mayReplace) {
    for (Kind& item : items) add(std::move(item), mayReplace);
  }

 private:
  std::deque<Kind>& all_;
  std::unordered_map<std::string, size_t> places_;
};

void extend(std::deque<Table>& tables, Table extension) {
  const auto extended = std::ranges::find(tables, extension.id, &Table::id);
  if (extended == tables.end()) return tables.push_back(std::move(extension));
  extended->rows.insert(extended->rows.begin(), std::make_move_iterator(extension.rows.begin()),
                        std::make_move_iterator(extension.rows.end()));
}

std::vector<RuleFile> readyToMerge(std::vector<RuleFile> files, RuleSet::TestItems testItems) {
  if (testItems == RuleSet::TestItems::Included) std::ranges::transform(files, files.begin(), &RuleFile::expanded);
  return files;
}

PackItems mergedItems(const std::vector<RuleFile>& files, RuleSet::TestItems testItems) {
  std::vector<const RuleFile*> ordered;
  for (const RuleFile& file : files) {
    if (!file.isTest() || testItems == RuleSet::TestItems::Included) ordered.push_back(&file);
  }
  std::ranges::stable_sort(ordered, {}, [](const RuleFile* file) {
    return std::tuple(file->isTest(), file->added, !file->added && !file->isHeader());
  });

  PackItems all;
  Merger accelerators(all.accelerators);
  Merger tables(all.tables);
  Merger checks(all.checks);
  Merger rules(all.rules);
  Merger signatures(all.signatures);
  Merger operatorTables(all.operatorTables);
  Merger components(all.components);
  Merger codeTables(all.codeTables);
  std::vector<Table> extensions;
  for (const RuleFile* file : ordered) {
    PackItems items = parsePackFile(*file);
    for (Soc& soc : items.socs) {
      std::erase_if(all.socs, [&](const Soc& known) { return known.id == soc.id; });
      all.socs.push_back(std::move(soc));
    }
    for (Table& table : items.tables)
      table.extends ? extensions.push_back(std::move(table)) : tables.add(std::move(table), file->added);
    accelerators.add(items.accelerators, file->added);
    checks.add(items.checks, file->added);
    rules.add(items.rules, file->added);
    signatures.add(items.signatures, file->added);
    operatorTables.add(items.operatorTables, file->added);
    append(all.operatorRows, items.operatorRows);
    components.add(items.components, file->added);
    codeTables.add(items.codeTables, file->added);
  }
  for (; !extensions.empty(); extensions.pop_back()) extend(all.tables, std::move(extensions.back()));
  return all;
}

}  // namespace

Strings Table::column(std::string_view name) const {
  Strings values;
  for (const Row& row : rows) {
    const auto cell = row.columns.find(name);
    if (cell == row.columns.end()) continue;
    for (const Template& value : cell->second) values.push_back(value.outline());
  }
  return values;
}

RuleSet::RuleSet(std::vector<RuleFile> files, TestItems testItems)
    : files_(readyToMerge(std::move(files), testItems)),
      items_(mergedItems(files_, testItems)),
      index_(linkItems(items_)) {}

const Rule* RuleSet::findRule(std::string_view id) const {
  return index_.rules.contains(id) ? index_.rules.at(id) : nullptr;
}

const Rule& RuleSet::rule(std::string_view id) const {
  const Rule* found = findRule(id);
  if (found == nullptr) throw InputError("bad-rules", fmt::format("the rule base lacks the rule '{}'", id));
  return *found;
}

const Table& RuleSet::table(std::string_view id) const {
  static const Table kEmpty;
  return index_.tables.contains(id) ? *index_.tables.at(id) : kEmpty;
}

RuleText RuleSet::textOf(const Rule& rule) const {
  RuleText text = parseRuleText(rule);
  linkRuleText(index_, rule, text);
  return text;
}

}  // namespace npu_doctor
