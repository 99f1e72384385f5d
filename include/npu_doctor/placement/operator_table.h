#pragma once

#include "npu_doctor/placement/constraint.h"

namespace npu_doctor {

/// What one runtime or compiler takes. docs/operator-tables.md describes each key.
struct OperatorTable {
  enum class Answer { Npu, Cpu, Unknown, Folded, Follows, Compiled, Warn };

  /// A row of `operators`, which has no `needs`, or of `limits`.
  struct Row {
    Strings types;  ///< Empty for every operator.
    Strings except;
    std::string since;
    std::string before;
    Strings socs;
    Constraint when;
    Constraint needs;
    Answer answer = Answer::Npu;
    std::string why;
    std::string fix;
    std::string source;
  };

  std::string stack;
  std::string name;
  std::string npu;
  bool exact = false;
  std::string releaseName;
  Strings releases;  ///< Oldest first.
  Row unlisted;
  size_t maxPartitions = SIZE_MAX;
  bool qdqGroups = false;
  /// Where the operators in the bodies of branches and loops go. With `Npu` they are judged like any others.
  Row bodies = {};
  std::vector<Row> operators;
  std::vector<Row> limits;
};

/// The numbers of a release however it is spelt: 6.6.3 of lf-6.6.3_1.0.0, and 9.0.0.6 of 09_00_00_06. May be empty.
std::string releaseNumber(std::string_view spelt);
/// The latest that is not after the one asked for; the oldest if all are, and the newest if none is asked for.
std::string nearestRelease(const Strings& releases, const std::string& asked);

}  // namespace npu_doctor
