#include "npu_doctor/observe/conversion_summary.h"

#include <algorithm>
#include <set>

namespace npu_doctor {
namespace {

/// With one partition, the CPU's operators are all before or after it. They matter only if they are many.
constexpr uint64_t kHarmlessPercentOnCpu = 10;
/// A limit of a table is taken for the converter's reason only if both have so many words in common.
constexpr size_t kFewestSharedWords = 2;

bool isSameOperator(const std::string& one, const std::string& other) { return lower(one) == lower(other); }

bool hasOperator(const Strings& names, const std::string& name) {
  return std::ranges::any_of(names, [&](const std::string& known) { return isSameOperator(known, name); });
}

void addOperator(Strings& names, const std::string& name) {
  if (!hasOperator(names, name)) names.push_back(name);
}

/// A missing type and a broken limit make the same finding, as both are faults of the operator itself.
RefusalKind broadKindOf(RefusalKind kind) { return kind == RefusalKind::Limit ? RefusalKind::Type : kind; }

bool staysAtEdges(const ConversionTotals& totals) {
  if (totals.partitions != 1 || !totals.onNpu || totals.onCpu.value_or(0) == 0) return false;
  return *totals.onCpu * 100 <= (*totals.onNpu + *totals.onCpu) * kHarmlessPercentOnCpu;
}

ConversionOutcome outcomeOf(const std::vector<RefusedOperator>& refused, const ConversionTotals& totals) {
  if (std::ranges::any_of(refused, &RefusedOperator::stopped)) return ConversionOutcome::Stopped;
  if (totals.onNpu == 0) return ConversionOutcome::NothingOnNpu;
  const auto isHarmless = [](const RefusedOperator& one) { return one.kind >= RefusalKind::Edge; };
  if (std::ranges::all_of(refused, isHarmless)) return ConversionOutcome::Harmless;
  const bool strandsOthers = std::ranges::count(refused, RefusalKind::Stranded, &RefusedOperator::kind) > 0;
  return staysAtEdges(totals) && !strandsOthers ? ConversionOutcome::Harmless : ConversionOutcome::OnCpu;
}

void addToGroups(std::vector<RefusalGroup>& groups, const std::vector<RefusedOperator>& refused, size_t index) {
  auto group = std::ranges::find_if(
      groups, [&](const RefusalGroup& known) { return refused[known.first].reason == refused[index].reason; });
  if (group == groups.end()) group = groups.insert(group, RefusalGroup{index, {}});
  addOperator(group->names, refused[index].name);
}

/// The beginnings of the words that tell one reason from another, so that "input" and "inputs" are one.
std::set<std::string> stemsOf(const std::string& text) {
  constexpr size_t kShortestWord = 4;
  constexpr size_t kStem = 5;
  static const Strings kCommonStems = {"must", "only",  "than",  "that",  "this",  "with",  "have",
                                       "from", "shoul", "suppo", "unsup", "layer", "opera", "tenso"};
  std::set<std::string> stems;
  for (const std::string& word : split(lower(text), " ,.:;()[]'\"/-_")) {
    if (word.size() >= kShortestWord && !contains(kCommonStems, word.substr(0, kStem)))
      stems.insert(word.substr(0, kStem));
  }
  return stems;
}

std::string adviceOfLimits(const OperatorTable& table, const RefusedOperator& refused) {
  const std::set<std::string> said = stemsOf(refused.reason);
  std::string advice;
  size_t mostShared = kFewestSharedWords - 1;
  for (const OperatorTable::Row& limit : table.limits) {
    if (!hasOperator(limit.types, refused.name)) continue;
    const auto shared = static_cast<size_t>(
        std::ranges::count_if(stemsOf(limit.why), [&](const std::string& stem) { return said.contains(stem); }));
    if (shared <= mostShared) continue;
    mostShared = shared;
    advice = limit.fix;
  }
  return advice;
}

}  // namespace

ConversionSummary summariseConversion(const std::vector<RefusedOperator>& refused, const ConversionTotals& totals) {
  ConversionSummary summary{.outcome = outcomeOf(refused, totals), .kind = RefusalKind::Chosen};
  std::vector<size_t> counted;
  for (size_t index = 0; index < refused.size(); ++index) {
    if (summary.outcome == ConversionOutcome::Stopped && !refused[index].stopped) continue;
    counted.push_back(index);
    summary.kind = std::min(summary.kind, broadKindOf(refused[index].kind));
  }
  for (const size_t index : counted) {
    if (broadKindOf(refused[index].kind) != summary.kind) continue;
    addOperator(summary.blamed, refused[index].name);
    addToGroups(summary.groups, refused, index);
  }
  // In a float model every operator is refused, and quantising it answers them all.
  if (summary.kind == RefusalKind::FloatModel) return summary;
  for (const size_t index : counted) {
    const RefusedOperator& one = refused[index];
    if (broadKindOf(one.kind) == summary.kind || hasOperator(summary.blamed, one.name)) continue;
    if (one.kind == RefusalKind::Stranded) addOperator(summary.stranded, one.name);
    if (one.kind >= RefusalKind::Stranded) continue;
    addOperator(summary.others, one.name);
    addToGroups(summary.groups, refused, index);
  }
  return summary;
}

std::string adviceOfTable(const OperatorTable& table, const RefusedOperator& refused) {
  using Answer = OperatorTable::Answer;
  const auto isAlwaysAbout = [&](const OperatorTable::Row& row) {
    return hasOperator(row.types, refused.name) && row.when.kind == Constraint::Kind::Nothing;
  };
  const bool someReleaseTakesIt = std::ranges::any_of(
      table.operators, [&](const OperatorTable::Row& row) { return isAlwaysAbout(row) && row.answer == Answer::Npu; });
  if (someReleaseTakesIt && refused.kind != RefusalKind::Type) return adviceOfLimits(table, refused);
  const auto row = std::ranges::find_if(
      table.operators, [&](const OperatorTable::Row& one) { return isAlwaysAbout(one) && !one.fix.empty(); });
  return row == table.operators.end() ? "" : row->fix;
}

}  // namespace npu_doctor
