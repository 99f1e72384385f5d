#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "npu_doctor/actions/kinds.h"
#include "npu_doctor/logs/scanner.h"
#include "npu_doctor/probes/probe.h"
#include "npu_doctor/rules/condition.h"
#include "npu_doctor/rules/fields.h"

namespace npu_doctor {

// What rule packs are made of. docs/writing-rules.md describes each key.

struct Item {
  std::string id;
  std::string origin;  ///< FILE:LINE
  std::string pack;
  std::string accelerator;  ///< Empty for what holds everywhere.
};

struct Runtime {
  std::string id;
  Strings requiredAs;  ///< Further names for --require.
  Condition fits;
  Condition installed;
  Strings models = {};  ///< The formats that it runs.
};

struct Accelerator : Item {
  std::string title;
  Condition when;
  std::vector<Runtime> runtimes;
};

struct Table : Item {
  struct Row {
    Condition when;
    Templates columns;
    std::string origin;
  };

  bool extends = false;
  std::vector<Row> rows;  ///< Once linked, with those of the tables that extend it first.

  /// A column of all the rows, as it is written.
  [[nodiscard]] Strings column(std::string_view name) const;
};

/// The id of the common check that reads the model which the user gave.
inline constexpr std::string_view kModelCheck = "model";

struct Check : Item {
  enum class Role { Requirement, Advice, Observation, Explanation };

  std::string title;
  Stage stage = Stage::Libraries;
  Role role = Role::Requirement;
  const Probe* probe = nullptr;  ///< Null for a check that only tests `expect`.
  Templates arguments;
  Condition expect;
  Template detail;
  Templates constants;
  Condition when;
  Strings runtimes;
  Reference forEach;  ///< A list fact or, once linked, perhaps a table in `forEachRow`.
  const Table* forEachRow = nullptr;
  Links<Check> needs;
  Links<Check> explains;
  bool standsIn = false;

  [[nodiscard]] bool isMeasured() const { return probe != nullptr && probe->isMeasured(); }
};

struct ActionOfRule {
  const ActionKind* kind = nullptr;
  Templates arguments;
};

struct Fix {
  Place where = Place::Board;
  Template text;
  std::vector<Template> commands;
  Condition when;
  std::vector<ActionOfRule> actions = {};
  Restart then = Restart::None;
};

/// What a rule says. This is most of a pack, so it is read only for the rules that are raised.
struct RuleText {
  Template subject;
  Template title;
  Template idleTitle;
  Template explanation;
  std::vector<Fix> fixes;
  std::vector<Template> verify;  ///< The first that has all its values counts.
  Strings sources;
};

struct Rule : Item {
  struct Trigger {
    Links<Check> checks;
    Links<Probe> probes;
    Strings reasons;

    [[nodiscard]] bool concerns(const Check& check) const {
      return contains(checks, &check) || contains(probes, check.probe);
    }
  };

  [[nodiscard]] bool concerns(const Check& check) const {
    return std::ranges::any_of(triggers, [&](const Trigger& trigger) { return trigger.concerns(check); });
  }
  /// Whether it is written for this check itself, and not only for its probe.
  [[nodiscard]] bool names(const Check& check) const {
    return std::ranges::any_of(triggers, [&](const Trigger& trigger) { return contains(trigger.checks, &check); });
  }
  [[nodiscard]] bool answers(const Check& check, const std::string& reason) const {
    return std::ranges::any_of(triggers, [&](const Trigger& trigger) {
      return trigger.concerns(check) && (trigger.reasons.empty() || contains(trigger.reasons, reason));
    });
  }

  std::vector<Trigger> triggers;
  Strings raisedWith;  ///< For a rule about the log or the waivers as a whole: the facts that it is given.
  Condition when;
  Area area = Area::Usage;
  Severity severity = Severity::Error;
  bool likely = false;
  bool tellsOnlyWhere = false;  ///< It says where a run failed, and names no cause.
  bool hasIdleTitle = false;
  Links<Rule> subsumes;
  std::optional<Field> definition;  ///< From which its RuleText is read.
};

/// An operator table's heading. Its rows are read only for the models that it is asked about.
struct OperatorTableEntry : Item {
  Strings stacks;
  std::string format;
  Strings socs;               ///< Empty for all those of its pack.
  Strings compiledOperators;  ///< Those into which its compiler packs a model.
  std::string npu;
  std::string releaseFrom;  ///< The table whose column `version` is the board's release.
  std::optional<Field> definition;
};

/// Something that prints errors in a format of its own.
struct Component : Item {
  std::string name;
  LineFormat format;
  std::string starts;  ///< An expression for what its lines, of any severity, begin with.
  Strings codes;       ///< The families of the numbers that it prints, likeliest first.
};

/// Its codes are read only when one is looked for.
struct CodeTable : Item {
  std::optional<Field> definition;
};

/// What `run` sees a program do, and what a converter's lines add up to. docs/writing-rules.md lists the facts of each.
enum class TraceEvent {
  None,
  OpenFailed,
  LibraryMissing,
  LibrariesLoaded,
  Crash,
  CallFailed,
  Conversion,
  OperatorsRefused,
  ConverterFailed
};
inline const Strings kTraceEvents = {"none",        "open-failed", "library-missing",   "libraries-loaded", "crash",
                                     "call-failed", "conversion",  "operators-refused", "converter-failed"};

struct Signature : Item {
  enum class Kind { Specific, Generic, Harmless, Context, Success, Progress };

  Kind kind = Kind::Specific;
  LogPattern pattern;
  TraceEvent event = TraceEvent::None;
  std::string converter;  ///< Set if its matches are what that converter says.
  bool fromKernel = false;
  bool standalone = false;
  Severity severity = Severity::Error;
  std::string meaning;
  Templates constants;
  Condition when;
  Links<Rule> candidates;
  Links<Check> checks;
};

}  // namespace npu_doctor
