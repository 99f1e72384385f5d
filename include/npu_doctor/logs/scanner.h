#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "npu_doctor/base/facts.h"
#include "npu_doctor/base/text.h"
#include "npu_doctor/logs/error_records.h"
#include "npu_doctor/logs/indexed_text.h"
#include "npu_doctor/logs/listings.h"
#include "npu_doctor/logs/message_reader.h"
#include "npu_doctor/logs/pattern_set.h"

namespace npu_doctor {

/// What to look for in a log.
struct LogPattern {
  /// A message that is harmless is no fault, whatever else matches it. Progress shows that the run went on.
  enum class Kind { Fault, Harmless, Progress, Other };

  std::string match;
  std::string followedBy = {};
  uint64_t within = 0;
  std::string unlessFollowedBy = {};
  Kind kind = Kind::Fault;
  bool explainsLine = true;  ///< Its line is not listed among the errors that nothing knows.
  bool lists = false;        ///< Its later matches are kept too, as entries.
  std::string details = {};  ///< An expression for the lines that follow such a match `within` so many.
  bool everyLine = false;    ///< All of its lines go to `takeWatchedLines`, and none is a match.
};

inline constexpr size_t kLongestKeptLine = 4096;

/// What is known of lines in general.
struct LogGrammar {
  std::vector<LineFormat> formats;
  std::string starts;  ///< An expression for a space and what only a new message begins with; may be empty.
};

/// The first line on which a pattern matched.
struct LogMatch {
  size_t pattern = 0;
  LogLine line;
  Facts captures;
  std::optional<LogLine> follower;  ///< The line that matched `followedBy`.
  std::vector<ListEntry> entries = {};
};

struct LogMatches {
  std::vector<LogMatch> matches;    ///< Earliest first, and on one line in the order of the patterns.
  std::vector<LogLine> errorLines;  ///< The first few that look like errors and that no pattern knows.
  std::vector<ErrorRecord> records;
  std::optional<LogLine> lastProgress;  ///< The line that showed the last of the recovered errors to be so.
};

/// Matches patterns against a stream of text in one pass and bounded memory. Patterns are not anchored, so whatever
/// prefix a line has been given does not matter; colour codes and NUL bytes are dropped.
class LogScanner {
 public:
  /// The patterns must outlive this.
  LogScanner(std::string name, std::vector<const LogPattern*> patterns, const LogGrammar& grammar = {});

  /// Any piece of the stream; lines may span pieces.
  void feed(std::string_view block);
  LogMatches finish();
  /// Those since the last call, so call it after each piece.
  std::vector<LogLine> takeWatchedLines() { return std::exchange(watched_, {}); }

 private:
  enum class Role { Match, Follower, Canceller };
  struct State {
    std::optional<LogMatch> match;
    std::optional<LogMatch> awaitingFollower;
  };

  Strings listExpressions();
  void scanBatch(const MessageBatch& batch);
  std::vector<size_t> expressionsIn(std::string_view line);
  void judgeMessage(std::string_view line, std::vector<size_t> found);
  void watchForProgress(bool wanted);
  void scanMessage(std::string_view line);
  void apply(size_t expression, std::string_view line);
  [[nodiscard]] LogLine locate(std::string_view line, std::string_view matched) const;

  std::string name_;
  std::vector<const LogPattern*> patterns_;
  std::map<size_t, State> states_;
  std::vector<std::pair<size_t, Role>> roles_;  ///< For each expression of the set.
  std::vector<size_t> progressExpressions_;
  PatternSet set_;
  ErrorRecords records_;
  Listings listings_;
  std::optional<Pattern> starts_;
  std::optional<LogLine> lastProgress_;
  MessageReader reader_;
  IndexedText batchText_;
  uint64_t lineNumber_ = 1;
  uint64_t sequence_ = 0;
  bool isRepeating_ = false;  ///< The last message only repeated an open error of an NPU stack.
  std::vector<LogLine> errorLines_;
  std::vector<LogLine> watched_;
};

}  // namespace npu_doctor
