#pragma once

#include "npu_doctor/checks/inspection.h"

namespace npu_doctor {

/// How one stack is made to run a model: a row of the table `selftest` and its alternatives, as they come out on this
/// board.
struct Recipe {
  std::string stack;
  std::string format;  ///< tflite or onnx; empty if neither mechanism fits.
  std::string library = {};
  Strings arguments = {};  ///< For the runner: those that choose the NPU.
  Strings options = {};
  bool compiledOnly = false;
  Strings samples = {};         ///< Shell patterns for a compiled model that the vendor ships.
  std::string whyNot = {};      ///< Why it cannot be run; empty if it can.
  std::string command = {};     ///< The vendor's own.
  bool needsArtifacts = false;  ///< It takes only a model that comes with a compiler's folder.
};

/// One for each stack that is installed or required. `format` is that of the user's model, or empty.
std::vector<Recipe> recipesFor(const RuleSet& ruleSet, Inspection& board, const std::string& format);
Recipe recipeForDelegate(const RuleSet& ruleSet, Inspection& board, const std::string& path);

}  // namespace npu_doctor
