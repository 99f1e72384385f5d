#pragma once

#include "npu_doctor/base/facts.h"
#include "npu_doctor/diagnosis/action.h"

namespace npu_doctor {

/// How a rule pack spells one kind of action.
struct ActionKind {
  std::string name;
  Strings required;
  Strings optional;
  Action (*make)(const Facts& arguments);
};

const std::vector<ActionKind>& actionKinds();

Restart restartAfter(const Action& action);

/// What it does, as an instruction without a full stop.
std::string actionInWords(const Action& action);

/// Calls the one of several lambdas that takes an action's own type.
template <class... Lambdas>
struct ForEachKind : Lambdas... {
  using Lambdas::operator()...;
};
template <class... Lambdas>
ForEachKind(Lambdas...) -> ForEachKind<Lambdas...>;

bool isFirmwarePath(const std::string& path);

}  // namespace npu_doctor
