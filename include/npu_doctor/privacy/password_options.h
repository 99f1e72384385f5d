#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace npu_doctor {

/// Follows the words of a command line, to find the options that take a password only in certain commands.
class PasswordOptions {
 public:
  /// Where a password starts in the next word of the line. The word's size means that it is the word after.
  std::optional<size_t> see(std::string_view word);

 private:
  std::vector<std::string_view> options_;  ///< Those of the commands seen so far.
};

/// Removes the rest of a line from such a password on, because a log does not show where a word ended.
std::string withoutPasswordOptions(std::string_view line);

}  // namespace npu_doctor
