#include "npu_doctor/engine/cause.h"

#include <algorithm>

namespace npu_doctor {

bool Cause::involves(const Check* check) const {
  const auto isIt = [&](const Observation* observation) { return &observation->check() == check; };
  return std::ranges::any_of(failures, isIt) || std::ranges::any_of(following, isIt);
}

std::string Cause::accelerator() const {
  if (!failures.empty() && !failures.front()->accelerator.empty()) return failures.front()->accelerator;
  if (!rule->accelerator.empty()) return rule->accelerator;
  if (firstError != nullptr) return firstError->accelerator;
  return message != nullptr ? message->signature().accelerator : "";
}

}  // namespace npu_doctor
