#include "npu_doctor/observe/conversion.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "npu_doctor/checks/fact_scope.h"
#include "npu_doctor/checks/log_hits.h"
#include "npu_doctor/formats/tflite_operators.h"
#include "npu_doctor/observe/conversion_summary.h"
#include "npu_doctor/rules/operator_table_file.h"

namespace npu_doctor {
namespace {

constexpr size_t kMostReasonsTold = 4;
constexpr size_t kMostChangesTold = 4;

/// An entry of a converter's signature, with that signature's own facts among its captures.
struct Statement {
  ListEntry entry;

  [[nodiscard]] const Facts& facts() const { return entry.captures; }
  [[nodiscard]] uint64_t sequence() const { return entry.lines.front().sequence; }
  [[nodiscard]] bool isError() const { return facts().has("message"); }
  [[nodiscard]] bool namesOperator() const { return facts().has("operator") || facts().has("node"); }
};

bool hasLine(const ListEntry& entry, const LogLine& line) {
  return std::ranges::count(entry.lines, line.sequence, &LogLine::sequence) > 0;
}

bool isInEntries(const std::vector<ListEntry>& entries, const LogLine& line) {
  return std::ranges::any_of(entries, [&](const ListEntry& entry) { return hasLine(entry, line); });
}

/// One line may list several operators, and TensorFlow Lite's may be given by number. If the lines below name the
/// operator again, they have its exact type.
Strings operatorNamesIn(const Facts& facts) {
  if (!facts.has("operator")) return {facts.text("node")};
  Strings names = split(facts.texts("operator").back(), " ,'\"[]");
  for (std::string& name : names) {
    const std::optional<uint64_t> code = parseNumber(name, 10);
    if (!code) continue;
    const std::string known = tfliteOperatorName(static_cast<int64_t>(*code));
    name = known.empty() ? fmt::format("operator {}", *code) : known;
  }
  return names;
}

/// A log of several models has several totals, and then none of them is known to be about the refused operators.
std::optional<uint64_t> totalIn(const std::vector<Statement>& statements, std::string_view fact) {
  Strings said;
  for (const Statement& statement : statements) {
    if (statement.facts().has(fact)) addOnce(said, statement.facts().text(fact));
  }
  return said.size() == 1 ? parseNumber(said.front(), 10) : std::nullopt;
}

ConversionTotals totalsIn(const std::vector<Statement>& statements) {
  ConversionTotals totals{totalIn(statements, "on_npu"), totalIn(statements, "on_cpu"),
                          totalIn(statements, "partitions")};
  const std::optional<uint64_t> all = totalIn(statements, "in_all");
  if (all && totals.onNpu && *all >= *totals.onNpu) totals.onCpu = *all - *totals.onNpu;
  return totals;
}

Strings reasonsInWords(const ConversionSummary& summary, const std::vector<RefusedOperator>& refused) {
  Strings sentences;
  for (const RefusalGroup& group : summary.groups) {
    const std::string& reason = refused[group.first].reason;
    if (reason.empty() || sentences.size() == kMostReasonsTold) continue;
    sentences.push_back(fmt::format("For {}, it says \"{}\".", listInProse(group.names), reason));
  }
  return sentences;
}

class ConversionReader {
 public:
  ConversionReader(const RuleSet& ruleSet, CheckRunner& checks, std::vector<Hit>& hits)
      : ruleSet_(ruleSet), checks_(checks), hits_(hits) {}

  void read() {
    const auto first = std::ranges::find_if(hits_, [&](const Hit& hit) { return isOfConverter(hit); });
    if (first == hits_.end()) return;
    const Hit started{.line = first->line, .captures = {{"converter", {first->signature->converter}}}};
    const std::map<std::string, std::vector<Statement>> byConverter = statementsByConverter();
    raise(TraceEvent::Conversion, started);
    for (const auto& [converter, statements] : byConverter) {
      readRefusals(converter, statements);
      readFailure(statements);
    }
  }

 private:
  [[nodiscard]] bool isOfConverter(const Hit& hit) const {
    return !hit.signature->converter.empty() &&
           hit.signature->when.holds(FactScope(checks_, nullptr, &hit)).valueOr(true);
  }

  /// Each converter's are in the order of the log.
  [[nodiscard]] std::map<std::string, std::vector<Statement>> statementsByConverter() const {
    std::map<std::string, std::vector<Statement>> all;
    for (const Signature* signature : signaturesOf(ruleSet_)) {
      const auto hit = std::ranges::find(hits_, signature, &Hit::signature);
      if (hit == hits_.end() || !isOfConverter(*hit)) continue;
      const FactScope scope(checks_, nullptr, &*hit);
      for (ListEntry entry : hit->entries) {
        for (const auto& [name, templates] : signature->constants) {
          if (!entry.captures.has(name)) entry.captures.set(name, scope.named(signature->constants, name).valueOr());
        }
        entry.captures.add("converter", signature->converter);
        all[signature->converter].push_back({std::move(entry)});
      }
    }
    for (auto& [converter, statements] : all) std::ranges::stable_sort(statements, {}, &Statement::sequence);
    return all;
  }

  [[nodiscard]] RefusedOperator refusalOf(const Facts& facts, const std::string& name) const {
    FactScope scope(checks_);
    scope.raised = facts;
    scope.raised.set("operator", valuesFrom({name}));
    const auto kind = std::ranges::find(kRefusalKinds, scope.textOfTable(ruleSet_.table("refusal-kind"), "kind"));
    RefusedOperator refused{.name = name, .reason = facts.text("reason"), .stopped = facts.flag("stopped")};
    if (kind != kRefusalKinds.end()) refused.kind = static_cast<RefusalKind>(kind - kRefusalKinds.begin());
    return refused;
  }

  void readRefusals(const std::string& converter, const std::vector<Statement>& statements) {
    std::vector<RefusedOperator> refused;
    std::vector<const ListEntry*> entryOf;
    std::set<uint64_t> linesRead;
    for (const Statement& statement : statements) {
      // Several signatures may match one line, or the details of another's.
      if (!statement.namesOperator() || linesRead.contains(statement.sequence())) continue;
      for (const LogLine& line : statement.entry.lines) linesRead.insert(line.sequence);
      for (const std::string& name : operatorNamesIn(statement.facts())) {
        refused.push_back(refusalOf(statement.facts(), name));
        entryOf.push_back(&statement.entry);
      }
    }
    if (refused.empty()) return;
    // The common signatures for a refused operator say less about these lines.
    std::erase_if(hits_, [&](const Hit& hit) {
      return hit.signature->pack == kCommonPack && hit.signature->kind == Signature::Kind::Specific &&
             linesRead.contains(hit.line.sequence);
    });

    const ConversionSummary summary = summariseConversion(refused, totalsIn(statements));
    Hit event{.line = entryOf[summary.groups.front().first]->lines.front(),
              .captures = {{"converter", {converter}},
                           {"outcome", {kConversionOutcomes[static_cast<size_t>(summary.outcome)]}},
                           {"kind", {kRefusalKinds[static_cast<size_t>(summary.kind)]}},
                           {"failed", {std::ranges::any_of(statements, &Statement::isError) ? "true" : "false"}},
                           {"operator", summary.blamed},
                           {"others", summary.others},
                           {"stranded", summary.stranded},
                           {"reasons", reasonsInWords(summary, refused)},
                           {"changes", changesFor(converter, summary, refused)}}};
    for (const RefusalGroup& group : summary.groups) {
      if (event.entries.size() < kMostReasonsTold) event.entries.push_back(*entryOf[group.first]);
    }
    raise(TraceEvent::OperatorsRefused, event);
  }

  [[nodiscard]] std::vector<OperatorTable> operatorTablesOf(const std::string& converter) const {
    FactScope scope(checks_);
    scope.raised = {{"converter", {converter}}};
    const Strings ids = textsOf(scope.ofTable(ruleSet_.table("converters"), "operator_tables").valueOr());
    std::vector<OperatorTable> tables;
    for (const OperatorTableEntry& entry : ruleSet_.items().operatorTables) {
      if (contains(ids, entry.id)) tables.push_back(parseOperatorTable(ruleSet_.items(), entry));
    }
    return tables;
  }

  [[nodiscard]] Strings changesFor(const std::string& converter, const ConversionSummary& summary,
                                   const std::vector<RefusedOperator>& refused) const {
    const std::vector<OperatorTable> tables = operatorTablesOf(converter);
    Strings advised;
    Strings sentences;
    for (const RefusedOperator& one : refused) {
      const bool isNamed = contains(summary.blamed, one.name) || contains(summary.others, one.name);
      if (!isNamed || one.kind < RefusalKind::Type || sentences.size() == kMostChangesTold) continue;
      for (const OperatorTable& table : tables) {
        const std::string advice = contains(advised, one.name) ? "" : adviceOfTable(table, one);
        if (advice.empty()) continue;
        advised.push_back(one.name);
        sentences.push_back(fmt::format("For {}, {}.", one.name, advice));
      }
    }
    return sentences;
  }

  /// A converter wraps its first error in others, so the first tells the most.
  void readFailure(const std::vector<Statement>& statements) {
    const auto failure = std::ranges::find_if(statements, &Statement::isError);
    if (failure == statements.end()) return;
    raise(TraceEvent::ConverterFailed,
          {.line = failure->entry.lines.front(), .captures = failure->facts(), .entries = {failure->entry}});
  }

  /// All the signatures that only give facts get the event, but of the others only the first whose condition holds.
  void raise(TraceEvent event, Hit hit) {
    bool isAnswered = false;
    for (const Signature* signature : signaturesOf(ruleSet_)) {
      const bool isContext = signature->kind == Signature::Kind::Context;
      if (signature->event != event || (isAnswered && !isContext)) continue;
      hit.signature = signature;
      if (!signature->when.holds(FactScope(checks_, nullptr, &hit)).valueOr(false)) continue;
      isAnswered = isAnswered || !isContext;
      insert(hit);
    }
  }

  /// The first hit on a line decides. Only a pack's signature for an error on that very line knows it better.
  void insert(const Hit& hit) {
    const auto next = std::ranges::find_if(hits_, [&](const Hit& other) {
      const bool knowsBetter = other.signature->pack != kCommonPack && other.signature->severity == Severity::Error;
      return other.line.sequence > hit.line.sequence || (other.line.sequence == hit.line.sequence && !knowsBetter);
    });
    hits_.insert(next, hit);
  }

  const RuleSet& ruleSet_;
  CheckRunner& checks_;
  std::vector<Hit>& hits_;
};

}  // namespace

void addConversionHits(const RuleSet& ruleSet, CheckRunner& checks, std::vector<Hit>& hits) {
  ConversionReader(ruleSet, checks, hits).read();
}

bool isLineOfConverter(const std::vector<Hit>& hits, const LogLine& line) {
  return std::ranges::any_of(
      hits, [&](const Hit& hit) { return !hit.signature->converter.empty() && isInEntries(hit.entries, line); });
}

}  // namespace npu_doctor
