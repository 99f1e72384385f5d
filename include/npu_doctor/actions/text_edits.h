// Edits of configuration files that keep everything else as it is.
#pragma once

#include "npu_doctor/diagnosis/action.h"

namespace npu_doctor {

/// A file's lines with their own line ends, so that what is not edited stays byte for byte.
class LinesOfFile {
 public:
  explicit LinesOfFile(std::string_view text);

  [[nodiscard]] size_t size() const { return lines_.size(); }
  /// Without its line end.
  [[nodiscard]] const std::string& operator[](size_t at) const { return lines_[at].text; }
  void replace(size_t at, std::string text) { lines_[at].text = std::move(text); }
  /// The new line ends as the file's first one does.
  void insert(size_t at, std::string text);
  /// Unless the file has that line.
  void appendOnce(const std::string& text);
  [[nodiscard]] std::string text() const;

 private:
  struct Line {
    std::string text;
    std::string end;
  };
  std::vector<Line> lines_;
};

/// The line of a boot file that U-Boot takes a setting from.
struct BootLine {
  size_t index = 0;
  std::string lead = {};  ///< Up to where the value starts.
  std::string value;
};
bool isExtlinux(const BootSetting& setting);
std::optional<BootLine> findBootLine(const LinesOfFile& file, const BootSetting& setting);

/// The value that a boot file's action gives its setting, from the value that it has.
std::string listWith(const std::string& list, const Strings& items);
std::string listWithout(const std::string& list, const Strings& items);
std::string listUnquoted(const std::string& list);

/// It adds a line if none sets the key. Throws FormatError if extlinux.conf has no entry at that line.
std::string withBootValue(std::string_view text, const BootSetting& setting, const std::string& value);

/// The lines of a file in modprobe.d that keep a module from loading.
std::vector<size_t> blacklistLines(const LinesOfFile& file, const std::string& module);

/// For /etc/group and /etc/gshadow, whose fourth field is the same.
std::string withGroupMember(std::string_view text, const std::string& group, const std::string& user);
/// The highest number below those of people's own groups that /etc/group does not use. Throws FormatError.
uint32_t freeSystemGroupNumber(std::string_view groups);

/// The lines that differ, each with - or + before it.
Strings changedLines(std::string_view before, std::string_view after);

}  // namespace npu_doctor
