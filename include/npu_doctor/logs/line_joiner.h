#pragma once

#include <algorithm>

#include "npu_doctor/base/pattern.h"

namespace npu_doctor {

/// Puts together the lines that a terminal or a mail program cut at a fixed width.
class LineJoiner {
 public:
  /// Learns the width from the start of a log. `starts` finds what only a new message begins with.
  LineJoiner(std::string_view sample, std::optional<Pattern> starts);

  [[nodiscard]] bool isWrapped() const { return width_ > 0; }
  /// A prefix such as "> " may have been put before every piece after the lines were cut. Widths do not count it.
  [[nodiscard]] std::string_view withoutPrefix(std::string_view line) const {
    return line.substr(std::min(prefix_, line.size()));
  }
  /// Whether `next` is the rest of a message whose last piece was `last`.
  [[nodiscard]] bool continues(std::string_view last, std::string_view next) const;
  /// A longer line shows that the log is not wrapped after all.
  void see(std::string_view line) { width_ = line.size() > width_ ? 0 : width_; }

 private:
  std::optional<Pattern> starts_;
  size_t prefix_ = 0;
  size_t width_ = 0;
};

/// The messages of a line whose ends were lost, as in a paste into a web form.
std::vector<std::string_view> messagesIn(std::string_view line, const Pattern& starts);

/// Undoes what terminals, web pages and JSON logs do to a line.
std::string plainLine(std::string_view line);
/// False if plainLine would change no line of this text.
bool mayNeedCleaning(std::string_view text);

}  // namespace npu_doctor
