#pragma once

#include "npu_doctor/diagnosis/action.h"
#include "npu_doctor/diagnosis/changes.h"
#include "npu_doctor/target/target.h"

namespace npu_doctor {

/// Changes that have been made only in memory. A copy can be changed further, and thrown away.
class Draft {
 public:
  explicit Draft(const Target& original);

  /// Throws FormatError with the reason if the action is out of its limits or does not fit the target. An action whose
  /// work is done already changes nothing.
  void carryOut(const Action& action);

  /// The target as it would be.
  [[nodiscard]] const Target& view() const { return view_; }
  [[nodiscard]] const Changes& changes() const { return changes_; }
  /// What this changes beyond an earlier draft of the same target.
  [[nodiscard]] std::vector<FileChange> changesSince(const Draft& earlier) const;

 private:
  friend class ActionEditor;

  /// The path with the links in its folders followed. The folders need not exist.
  [[nodiscard]] std::string placeOf(const std::string& path) const;
  [[nodiscard]] FileState stateAt(const std::string& place) const;
  void put(const std::string& place, FileState state, bool isBootFile = false);

  Target original_;
  Target view_;
  Changes changes_;
};

}  // namespace npu_doctor
