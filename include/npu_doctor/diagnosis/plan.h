// What `fix` proposes.
#pragma once

#include "npu_doctor/diagnosis/action.h"
#include "npu_doctor/diagnosis/changes.h"
#include "npu_doctor/diagnosis/terms.h"

namespace npu_doctor {

/// The lines of one file that a step changes. Each starts with + or -.
struct FileDiff {
  std::string path;
  Strings lines;
};

struct PlanStep {
  std::string rule;
  std::string fault;  ///< The title of the finding that it ends.
  std::string text;
  bool automatic = false;
  Restart then = Restart::None;
  std::vector<FileDiff> diffs = {};
  Strings commands = {};       ///< To do it by hand.
  std::string whyByHand = {};  ///< Set if its rule has actions, but they are not offered.
  std::string inImage = {};    ///< The same fix for the image's build.
  Strings imageLines = {};
};

struct Plan {
  std::vector<PlanStep> steps = {};
  Restart then = Restart::None;
  Verdict expected = Verdict::Unknown;  ///< Of `check`, after the automatic steps and what they ask for.
  Strings notForeseen = {};             ///< What keeps the next boot from being predicted in full.
  Changes changes = {};
  std::string cannotApply = {};  ///< Why this target cannot be changed, and where the change belongs.
  bool belongsInImage = false;
  bool applied = false;
};

}  // namespace npu_doctor
