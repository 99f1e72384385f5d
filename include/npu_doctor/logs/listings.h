#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "npu_doctor/base/facts.h"
#include "npu_doctor/base/pattern.h"
#include "npu_doctor/logs/error_records.h"

namespace npu_doctor {

/// One item of a list in a log, such as an operator that a converter refuses, with the reason on the lines below.
struct ListEntry {
  std::vector<LogLine> lines;  ///< There is at least one.
  Facts captures;
  std::optional<LogLine> heading = {};  ///< The line that began its table or traceback.
};

/// Keeps every match of the patterns that list things, where the scanner keeps only the first. It keeps a few entries
/// for each operator, so that the many of one type do not crowd out a rare one.
class Listings {
 public:
  using Captures = std::map<std::string, std::string>;

  /// Takes a line on which a pattern matched. `details` is an expression for the lines below it, and may be empty.
  /// If the match captured nothing it is a heading, and each such line is an entry. Otherwise they add to the match.
  void add(size_t pattern, LogLine line, const Captures& captures, const std::string& details, uint64_t within);

  /// While this is false, `follow` need not be called.
  [[nodiscard]] bool awaitsDetails() const { return !open_.empty(); }
  /// Takes each line, before any match on it is added.
  void follow(const LogLine& line);

  /// Removes the entries of a pattern, and returns them.
  std::vector<ListEntry> take(size_t pattern);

 private:
  struct List {
    std::vector<ListEntry> entries;
    std::map<std::string, size_t> counts;  ///< By operator.
    std::optional<Pattern> details;
    std::optional<LogLine> heading;
    uint64_t lastSequence = 0;  ///< Of the last line that belonged to it.
    uint64_t within = 0;

    /// False if there is no room for it.
    bool keep(ListEntry entry);
  };

  std::map<size_t, List> lists_;
  std::vector<size_t> open_;  ///< The patterns whose details may still come.
};

}  // namespace npu_doctor
