#pragma once

#include <map>

#include "npu_doctor/logs/pattern_set.h"

namespace npu_doctor {

struct LogLine {
  std::string source;  ///< FILE:LINE
  std::string text;
  uint64_t sequence = 0;  ///< Counts messages, of which a line may have several.
  uint64_t number = 0;
  std::string whole = {};  ///< `text` is cut to what can be shown. This is empty only past kLongestKeptLine.
};

/// How one component prints an error.
struct LineFormat {
  std::string match;  ///< With the groups `message` and, if it prints them, `function` and `severity`.
  bool ofNpuStack = true;
  bool exclusive = false;  ///< Its lines are its own, even where they name a part of an NPU stack.
  bool byName = false;     ///< It has no prefix, and `match` only finds a name. The line's words must show an error.
};

/// An error line, taken apart.
struct ErrorRecord {
  size_t format = 0;
  LogLine line;
  std::string function;
  std::string message;
  bool ofNpuStack = false;
  bool recovered = false;  ///< A later line shows the run going on.
  bool repeats = false;    ///< It came again on every frame, up to the end of the log.
};

/// Keeps the first errors of a log that have a known format, and the first after each sign that the run went on.
class ErrorRecords {
 public:
  explicit ErrorRecords(std::vector<LineFormat> formats);

  /// Many formats mark an error only by a lone E or F, which is too short to look for as a word.
  static bool hasErrorLetter(std::string_view line);

  /// A cheap test for a line that `add` would refuse: it is an open error again, with at most another time before it.
  /// It gives that error, or else null.
  [[nodiscard]] const ErrorRecord* repeatedBy(std::string_view line) const;
  void narrowTo(const IndexedText& text) { set_.narrowTo(text); }
  [[nodiscard]] bool hasRoom() const;
  [[nodiscard]] bool hasOpenError() const { return !records_.empty() && !records_.back().recovered; }
  /// `locate` is called only if the line is kept, which is what the result says.
  bool add(std::string_view line, uint64_t lineNumber, const std::function<LogLine()>& locate);
  /// An indented line goes on with the message before it.
  void addIfContinuation(std::string_view line, uint64_t sequence);
  void runWentOn(uint64_t lineNumber);
  /// The records of a log that has so many lines.
  [[nodiscard]] std::vector<ErrorRecord> finish(uint64_t lines) const;

 private:
  /// An error that came back after the run had gone on.
  struct Recurrence {
    uint64_t frames = 0;  ///< On how many frames in a row it came.
    uint64_t lastLine = 0;
    uint64_t linesApart = 0;
  };

  [[nodiscard]] std::optional<ErrorRecord> takeApart(std::string_view line);
  void countFrame(const std::string& message, uint64_t lineNumber);
  [[nodiscard]] bool repeatsUpTo(const ErrorRecord& record, uint64_t lines) const;

  std::vector<LineFormat> formats_;
  PatternSet set_;
  std::vector<ErrorRecord> records_;
  std::map<std::string, Recurrence> recurrences_;  ///< By the message without its numbers.
  uint64_t lastProgressLine_ = 0;
  uint64_t lastContinued_ = 0;  ///< The sequence number of the last record's last piece.
};

}  // namespace npu_doctor
