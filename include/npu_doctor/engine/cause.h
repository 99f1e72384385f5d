#pragma once

#include <set>

#include "npu_doctor/engine/view.h"

namespace npu_doctor {

/// Where evidence comes from.
enum class Source { Board, KernelLog, Log, Trace, Model };

/// A finding before it is put into words.
struct Cause {
  /// Why a cause counts for less than its rule says.
  enum class Caveat { None, NotInUse, OnlyUnderSudo, OnlyWithoutSudo };

  const Rule* rule = nullptr;
  Severity severity = Severity::Error;
  Severity severityWithoutLog = Severity::Info;  ///< What the checks alone would make of it.
  bool likely = false;
  bool undecided = false;  ///< Its rule is only the first of several that a general message may mean.
  bool idle = false;       ///< It explains something that has not gone wrong.
  Caveat caveat = Caveat::None;
  std::optional<Area> area;  ///< In place of the rule's.
  std::set<Source> support;

  std::vector<const Observation*> failures;   ///< The results that the rule answers.
  std::vector<const Observation*> following;  ///< The failures that would go away with it.
  const Message* message = nullptr;           ///< The first log line that points to it.
  const FirstError* firstError = nullptr;
  std::vector<Evidence> evidence;  ///< Besides that of the failures.
  std::vector<Evidence> kernelLines;
  std::vector<const Message*> laterMessages;
  std::vector<const Rule*> alternatives;
  Facts raised;  ///< For a rule with `raised_with`.
  /// Faults that it stands for without being certain to cause them. They come out if it is waived.
  std::vector<Cause> presumed;
  size_t inspection = 0;

  bool refutedByInference = false;  ///< An inference worked in spite of it.

  [[nodiscard]] bool involves(const Check* check) const;
  [[nodiscard]] bool isNamedByProgram() const {
    return support.contains(Source::Log) || support.contains(Source::Trace);
  }
  /// Whether the evidence shows where the run failed, but not why.
  [[nodiscard]] bool isUnexplained() const { return rule->tellsOnlyWhere || (undecided && likely); }
  [[nodiscard]] bool isSymptom() const { return !failures.empty() && failures.front()->origin() == Origin::Symptom; }
  /// Empty if it is of no accelerator in particular.
  [[nodiscard]] std::string accelerator() const;
};

}  // namespace npu_doctor
