#include "npu_doctor/logs/scanner.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "npu_doctor/base/descriptor.h"
#include "npu_doctor/base/error.h"
#include "npu_doctor/formats/archive.h"
#include "npu_doctor/logs/line_meaning.h"

namespace npu_doctor {
namespace {

constexpr size_t kWindow = size_t{64} << 10U;  // A longer line is read in windows that overlap.
constexpr size_t kOverlap = 2048;
constexpr size_t kShownLength = 400;
constexpr size_t kErrorLines = 5;
constexpr size_t kSampleForWidth = 8192;
const std::string kLooksLikeAnError =
    "(?i)error|fail|fatal|fault\\b|abort|exception|denied|unable to|cannot|can't|could "
    "not|invalid|mismatch|incompatible|timed out";

}  // namespace

LogScanner::LogScanner(std::string name, std::vector<const LogPattern*> patterns, const LogGrammar& grammar)
    : name_(std::move(name)),
      patterns_(std::move(patterns)),
      set_(listExpressions()),
      records_(grammar.formats),
      starts_(grammar.starts.empty() ? std::nullopt : std::optional(Pattern(grammar.starts))) {}

Strings LogScanner::listExpressions() {
  Strings expressions;
  for (size_t index = 0; index < patterns_.size(); ++index) {
    const LogPattern& pattern = *patterns_[index];
    for (const auto& [role, expression] :
         {std::pair(Role::Match, &pattern.match), std::pair(Role::Follower, &pattern.followedBy),
          std::pair(Role::Canceller, &pattern.unlessFollowedBy)}) {
      if (expression->empty()) continue;
      expressions.push_back(*expression);
      roles_.emplace_back(index, role);
    }
  }
  expressions.push_back(kLooksLikeAnError);
  return expressions;
}

void LogScanner::feed(std::string_view block) {
  if (!joiner_) {
    const size_t taken = std::min(block.size(), kSampleForWidth - head_.size());
    head_ += block.substr(0, taken);
    block.remove_prefix(taken);
    if (head_.size() < kSampleForWidth) return;
    joiner_.emplace(head_, starts_);
    scanBlock(std::exchange(head_, ""));
  }
  scanBlock(block);
}

void LogScanner::takeLine(std::string_view line) {
  if (!joiner_->isWrapped() && joined_.empty()) return scanLine(line);
  if (line.ends_with('\r')) line.remove_suffix(1);
  joiner_->see(line);
  const std::string_view last = std::string_view(joined_).substr(joined_.size() - lastPiece_);
  if (!joiner_->continues(last, line) || joined_.size() > kWindow) flushJoined();
  joined_ += line;
  lastPiece_ = line.size();
  ++joinedLines_;
}

void LogScanner::flushJoined() {
  const uint64_t back = std::exchange(joinedLines_, 0);
  const BlockContents ofBlock = std::exchange(block_, {});
  lineNumber_ -= back;
  scanLine(std::exchange(joined_, ""));
  lineNumber_ += back;
  lastPiece_ = 0;
  block_ = ofBlock;
}

void LogScanner::scanBlock(std::string_view block) {
  block_ = {mayNeedCleaning(block) || mayNeedCleaning(partial_), hasText(block, "\r") || hasText(partial_, "\r")};
  while (!block.empty()) {
    const std::string_view window(block.data(), std::min(block.size(), kWindow));
    const size_t end = window.find('\n');
    const std::string_view piece(block.data(), std::min(end, window.size()));
    block.remove_prefix(piece.size() + (end == std::string_view::npos ? 0 : 1));
    if (end != std::string_view::npos && partial_.empty()) {
      takeLine(piece);
    } else {
      partial_ += piece;
      if (end == std::string_view::npos && partial_.size() < kWindow) continue;
      takeLine(partial_);
      partial_.erase(0, end == std::string_view::npos ? partial_.size() - kOverlap : std::string::npos);
    }
    if (end != std::string_view::npos) ++lineNumber_;
  }
}

void LogScanner::scanLine(std::string_view line) {
  if (line.starts_with(kLinesLeftOut)) lineNumber_ += parseNumber(line.substr(kLinesLeftOut.size())).value_or(1) - 1;
  if (!block_.mayNeedCleaning && !block_.hasCarriageReturn) return scanMessage(line);
  std::string cleaned;
  if (block_.mayNeedCleaning && mayNeedCleaning(line)) line = cleaned = plainLine(line);
  // What follows a carriage return, as after a progress bar, is another message on the same line.
  while (!line.empty()) {
    const std::string_view message = line.substr(0, line.find('\r'));
    scanMessage(message);
    line.remove_prefix(std::min(line.size(), message.size() + 1));
  }
}

void LogScanner::scanMessage(std::string_view line) {
  while (line.ends_with(' ')) line.remove_suffix(1);
  if (line.empty()) return;
  std::vector<size_t> found = set_.foundIn(line);
  const bool mayHoldSeveral = starts_ && !found.empty() && (found.size() > 1 || found.front() < roles_.size());
  const std::vector<std::string_view> messages =
      mayHoldSeveral ? messagesIn(line, *starts_) : std::vector<std::string_view>();
  if (messages.size() < 2) return judgeMessage(line, std::move(found));
  for (const std::string_view message : messages) {
    const std::vector<size_t> own = set_.foundIn(message);
    std::erase_if(found, [&](size_t expression) { return contains(own, expression); });
    judgeMessage(message, own);
  }
  // What spans two of them shows that they are one after all.
  if (!found.empty()) judgeMessage(line, std::move(found));
}

/// A program may print its speed for every frame, which matters only after an error.
void LogScanner::watchForProgress(bool wanted) {
  for (size_t expression = 0; expression < roles_.size(); ++expression) {
    const size_t index = roles_[expression].first;
    if (patterns_[index]->kind == LogPattern::Kind::Progress)
      set_.setDropped(expression, !wanted && states_.contains(index));
  }
}

void LogScanner::judgeMessage(std::string_view line, std::vector<size_t> found) {
  ++sequence_;
  if (listings_.awaitsDetails()) listings_.follow(locate(line, line.substr(0, 1)));
  const bool hasErrorWord = !found.empty() && found.back() == roles_.size();
  const bool mayBeError = hasErrorWord || ErrorRecords::hasErrorLetter(line);
  if (!mayBeError && found.empty()) return records_.addIfContinuation(line, sequence_);
  const auto anyWholeMatch = [&](const auto& test) {
    return std::ranges::any_of(found, [&](size_t expression) {
      const auto [index, role] = roles_[expression];
      return role == Role::Match && patterns_[index]->followedBy.empty() && test(*patterns_[index]);
    });
  };
  if (hasErrorWord) {
    found.pop_back();
    if (errorLines_.size() < kErrorLines &&
        !anyWholeMatch([](const LogPattern& pattern) { return pattern.explainsLine; }))
      errorLines_.push_back(locate(line, set_.pattern(roles_.size()).search(line)->text));
  }
  const bool harmless =
      anyWholeMatch([](const LogPattern& pattern) { return pattern.kind == LogPattern::Kind::Harmless; });
  for (const size_t expression : found) {
    const auto [index, role] = roles_[expression];
    if (!harmless || role != Role::Match || patterns_[index]->kind != LogPattern::Kind::Fault) apply(expression, line);
  }
  if (!harmless && mayBeError && records_.hasRoom() &&
      records_.add(line, lineNumber_, [&] { return locate(line, line.substr(0, 1)); }))
    return watchForProgress(true);
  records_.addIfContinuation(line, sequence_);
  const bool showsProgress =
      anyWholeMatch([](const LogPattern& pattern) { return pattern.kind == LogPattern::Kind::Progress; });
  if (showsProgress && !(hasErrorWord && saysThatSomethingFailed(line))) {
    if (records_.hasOpenError()) lastProgress_ = locate(line, line.substr(0, 1));
    records_.runWentOn(lineNumber_);
    watchForProgress(false);
  }
}

LogLine LogScanner::locate(std::string_view line, std::string_view matched) const {
  const auto start = static_cast<size_t>(matched.data() - line.data());
  // Without the whole line, nobody could tell whether the words before the match are the end of a secret.
  const size_t lead = line.size() <= kLongestKeptLine ? std::min<size_t>(start, 40) : 0;
  const size_t from = start + matched.size() <= kShownLength ? 0 : start - lead;
  return {fmt::format("{}:{}", name_, lineNumber_), trim(line.substr(from, kShownLength)), sequence_, lineNumber_,
          std::string(line.size() <= kLongestKeptLine ? line : "")};
}

void LogScanner::apply(size_t expression, std::string_view line) {
  const auto [index, role] = roles_[expression];
  const LogPattern& pattern = *patterns_[index];
  State& state = states_[index];
  if (role == Role::Canceller) state = {};
  if (role == Role::Canceller) listings_.take(index);
  if (role == Role::Match && pattern.lists) {
    if (const std::optional<Pattern::Match> entry = set_.pattern(expression).search(line))
      listings_.add(index, locate(line, entry->text), entry->captures, pattern.details, pattern.within);
  }
  if (role == Role::Canceller || state.match) return;
  if (role == Role::Follower &&
      (!state.awaitingFollower || sequence_ - state.awaitingFollower->line.sequence > pattern.within))
    return;
  const std::optional<Pattern::Match> found = set_.pattern(expression).search(line);
  if (!found) return;
  std::optional<LogMatch>& match =
      role == Role::Match && !pattern.followedBy.empty() ? state.awaitingFollower : state.match;
  match = role == Role::Match ? LogMatch{index, locate(line, found->text), {}, {}} : state.awaitingFollower;
  if (role == Role::Follower) match->follower = locate(line, found->text);
  for (const auto& [name, text] : found->captures) {
    if (!match->captures.has(name)) match->captures.add(name, text);
  }
  const uint64_t whole = parseNumber(match->captures.text("whole")).value_or(0);
  if (const auto part = parseNumber(match->captures.text("part")); part && whole > 0 && !match->captures.has("percent"))
    match->captures.add("percent", std::to_string(*part * 100 / whole));
}

LogMatches LogScanner::finish() {
  if (!joiner_) joiner_.emplace(head_, starts_);
  scanBlock(std::exchange(head_, ""));
  takeLine(std::exchange(partial_, ""));
  ++lineNumber_;
  flushJoined();
  LogMatches log{{}, errorLines_, records_.finish(lineNumber_), lastProgress_};
  for (const auto& [index, state] : states_) {
    if (state.match) log.matches.push_back(*state.match);
  }
  for (LogMatch& match : log.matches) match.entries = listings_.take(match.pattern);
  std::ranges::stable_sort(log.matches, {}, [](const LogMatch& match) { return match.line.sequence; });
  return log;
}

}  // namespace npu_doctor
