#include "npu_doctor/privacy/mark.h"

#include <algorithm>

namespace npu_doctor {

std::string blanked(Pattern::Match match) {
  const std::string kept = match.captures["keep"];
  const std::string after = match.captures["after"];
  const std::string_view removed = match.text.substr(kept.size(), match.text.size() - kept.size() - after.size());
  return kept + kRemoved + std::string(std::ranges::count(removed, '\n'), '\n') + after;
}

}  // namespace npu_doctor
