#pragma once

#include <map>
#include <string>
#include <string_view>

namespace npu_doctor {

/// Hands out each name once.
class UniqueNames {
 public:
  /// Keeps a name for the first who claims it.
  void reserve(std::string_view name) { given_.emplace(name, false); }

  /// The name itself if nobody has it yet, or else with a suffix.
  std::string claim(std::string_view name) {
    bool& given = given_[std::string(name)];
    if (given) return fresh(name);
    given = true;
    return std::string(name);
  }

  /// The same, but a reserved name gets a suffix too.
  std::string fresh(std::string_view name) {
    std::string candidate(name);
    while (!given_.emplace(candidate, true).second) candidate = std::string(name) + "__" + std::to_string(++suffixes_);
    return candidate;
  }

 private:
  std::map<std::string, bool> given_;
  size_t suffixes_ = 0;
};

}  // namespace npu_doctor
