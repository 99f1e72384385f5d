#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "npu_doctor/base/text.h"
#include "npu_doctor/diagnosis/terms.h"

namespace npu_doctor {

struct TypedOption {
  std::string name;  ///< The long one, with its dashes.
  Strings values;    ///< Empty for a flag.
};

/// The user's command line, from which the command that confirms a fix is made.
struct TypedQuestion {
  std::vector<TypedOption> options;
  Strings operands;  ///< The files of `model`, or the command of `run`.
  bool targetIsBundle = false;

  [[nodiscard]] bool has(std::string_view name) const {
    return std::ranges::count(options, name, &TypedOption::name) > 0;
  }
};

struct NamedModel {
  std::string path;   ///< Inside the target.
  std::string shown;  ///< As the user wrote it.
};

/// What the user asks. It holds nothing that was observed.
struct Question {
  std::string soc;
  std::string model;  ///< A file or a folder, inside the target.
  std::string backend;
  Strings required;  ///< Each is STACK or STACK:RUNTIME.
  Inquiry inquiry = Inquiry::Board;
  // Only the command `model` has the next three.
  std::vector<NamedModel> models = {};
  std::string stack = {};
  std::string release = {};
  TypedQuestion typed = {};
};

}  // namespace npu_doctor
