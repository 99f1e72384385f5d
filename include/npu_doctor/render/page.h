#pragma once

#include "npu_doctor/base/text.h"
#include "npu_doctor/diagnosis/report.h"

namespace npu_doctor {

/// Text for a terminal: ASCII only, with anything from a target spelt out. Prose wraps at 80 columns.
class Page {
 public:
  enum class Ink { Plain, Bold = 1, Red = 31, Green = 32, Yellow = 33 };

  static constexpr size_t kWidth = 80;

  explicit Page(bool colour = false) : colour_(colour) {}

  /// `lead` starts the first line, and the others are indented as far.
  void prose(const std::string& lead, const std::string& text, Ink leadInk = Ink::Plain);
  /// Never wrapped, so that it can be copied.
  void command(const std::string& lead, const std::string& text);
  /// A list under a heading.
  void list(const std::string& heading, const std::vector<NotChecked>& all);
  /// The same after a blank line. It adds nothing if the list is empty.
  void gaps(const std::string& heading, const std::vector<NotChecked>& all);
  /// Shortened to fit one line.
  void oneLine(const std::string& lead, const std::string& text, Ink leadInk = Ink::Plain);
  /// As a terminal shows it, which folds a long command.
  [[nodiscard]] size_t rows() const;
  void add(const Page& other) { text_ += other.text_; }
  void blankLine() { text_ += "\n"; }
  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  bool colour_;
  std::string text_;
};

/// A finding's labels stand in a column of this width.
std::string labelColumn(const std::string& label);

/// The text, or else as much of its start as fits the width together with "...". It ends after a word where it can.
std::string shortened(const std::string& text, size_t width);

/// For a lead that holds text from a target.
std::string asciiOnly(const std::string& text);

}  // namespace npu_doctor
