#include "npu_doctor/logs/scanner.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "npu_doctor/logs/line_meaning.h"

namespace npu_doctor {
namespace {

constexpr size_t kShownLength = 400;
constexpr size_t kErrorLines = 5;
constexpr size_t kLongestUsualMessage = 120;
/// These may be part of a name, as in RuntimeError or page_fault, but not of a word such as default or invalidate.
const std::string kLooksLikeAnError =
    R"((^|[^W])error|Error|ERROR|(?i:fail(s|ed|ing|ures?)?|exception|invalid)([^a-z]|$)|)"
    R"((?i:(^|[^e]|[^d]e)fault\b|fatal|abort|denied|unable to|cannot|can't|could not|mismatch|incompatible|timed out))";

bool isOfNpuStack(const ErrorRecord* record) { return record != nullptr && record->ofNpuStack; }

}  // namespace

LogScanner::LogScanner(std::string name, std::vector<const LogPattern*> patterns, const LogGrammar& grammar)
    : name_(std::move(name)),
      patterns_(std::move(patterns)),
      set_(listExpressions()),
      records_(grammar.formats),
      starts_(grammar.starts.empty() ? std::nullopt : std::optional(Pattern(grammar.starts))),
      reader_(starts_) {
  for (size_t expression = 0; expression < roles_.size(); ++expression)
    set_.setDropped(expression, roles_[expression].second != Role::Match);
}

Strings LogScanner::listExpressions() {
  Strings expressions;
  for (size_t index = 0; index < patterns_.size(); ++index) {
    const LogPattern& pattern = *patterns_[index];
    for (const auto& [role, expression] :
         {std::pair(Role::Match, &pattern.match), std::pair(Role::Follower, &pattern.followedBy),
          std::pair(Role::Canceller, &pattern.unlessFollowedBy)}) {
      if (expression->empty()) continue;
      if (pattern.kind == LogPattern::Kind::Progress) progressExpressions_.push_back(expressions.size());
      expressions.push_back(*expression);
      roles_.emplace_back(index, role);
    }
  }
  expressions.push_back(kLooksLikeAnError);
  return expressions;
}

void LogScanner::feed(std::string_view block) {
  reader_.feed(block, [this](const MessageBatch& batch) { scanBatch(batch); });
}

void LogScanner::scanBatch(const MessageBatch& batch) {
  batchText_.assign(batch.text);
  set_.narrowTo(batchText_);
  records_.narrowTo(batchText_);
  for (const MessageBatch::Place& place : batch.places) {
    lineNumber_ = place.lineNumber;
    scanMessage({batch.text.data() + place.start, place.size});
  }
}

/// What must or must not follow a message is often a common word, so it is looked for only once the message has come.
std::vector<size_t> LogScanner::expressionsIn(std::string_view line) {
  std::vector<size_t> found = set_.foundIn(line);
  bool looksForMore = false;
  for (const size_t expression : found) {
    for (size_t next = expression + 1; next < roles_.size() && roles_[next].second != Role::Match; ++next) {
      looksForMore = looksForMore || set_.isDropped(next);
      set_.setDropped(next, false);
    }
  }
  if (looksForMore) return set_.foundIn(line);
  return found;
}

void LogScanner::scanMessage(std::string_view line) {
  // A stack that is stuck prints the same errors without end, and the further copies tell nothing new.
  if (isRepeating_ && isOfNpuStack(records_.repeatedBy(line))) return;
  std::vector<size_t> found = expressionsIn(line);
  if (found.empty() || !starts_) return judgeMessage(line, std::move(found));
  const bool hasPattern = found.front() < roles_.size();
  const bool mayBePaste = line.size() > kLongestUsualMessage && line.size() <= kLongestKeptLine;
  const std::vector<std::string_view> messages =
      hasPattern || mayBePaste ? messagesIn(line, *starts_) : std::vector<std::string_view>();
  if (messages.size() < 2) return judgeMessage(line, std::move(found));
  for (const std::string_view message : messages) {
    const std::vector<size_t> own = expressionsIn(message);
    std::erase_if(found, [&](size_t expression) { return contains(own, expression); });
    judgeMessage(message, own);
  }
  // What spans two of them shows that they are one after all.
  if (!found.empty()) judgeMessage(line, std::move(found));
}

/// A program may print its speed for every frame, which matters only after an error.
void LogScanner::watchForProgress(bool wanted) {
  for (const size_t expression : progressExpressions_)
    set_.setDropped(expression, !wanted && states_.contains(roles_[expression].first));
}

void LogScanner::judgeMessage(std::string_view line, std::vector<size_t> found) {
  ++sequence_;
  if (listings_.awaitsDetails()) listings_.follow(locate(line, line.substr(0, 1)));
  const bool hasErrorWord = !found.empty() && found.back() == roles_.size();
  const bool mayBeError = hasErrorWord || ErrorRecords::hasErrorLetter(line);
  const ErrorRecord* repeated = mayBeError ? records_.repeatedBy(line) : nullptr;
  isRepeating_ = isOfNpuStack(repeated) && !listings_.awaitsDetails();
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
  const bool showsProgress =
      anyWholeMatch([](const LogPattern& pattern) { return pattern.kind == LogPattern::Kind::Progress; });
  // Logcat gives the level E to all that a program writes to stderr, its speed included.
  const bool isOnlyProgress = showsProgress && !hasErrorWord;
  if (!harmless && mayBeError && !isOnlyProgress && records_.hasRoom() && repeated == nullptr &&
      records_.add(line, lineNumber_, [&] { return locate(line, line.substr(0, 1)); }))
    return watchForProgress(true);
  records_.addIfContinuation(line, sequence_);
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
  const std::string mark = "...";
  const bool startFits = line.size() <= kShownLength || start + matched.size() + mark.size() <= kShownLength;
  const size_t from = startFits ? 0 : start - lead;
  std::string shown = (from > 0 ? mark + " " : "") + std::string(line.substr(from, kShownLength + 1));
  if (shown.size() > kShownLength) shown.replace(kShownLength - mark.size(), std::string::npos, mark);
  return {fmt::format("{}:{}", name_, lineNumber_), trim(shown), sequence_, lineNumber_,
          std::string(line.size() <= kLongestKeptLine ? line : "")};
}

void LogScanner::apply(size_t expression, std::string_view line) {
  const auto [index, role] = roles_[expression];
  const LogPattern& pattern = *patterns_[index];
  if (pattern.everyLine) {
    if (watched_.empty() || watched_.back().sequence != sequence_) watched_.push_back(locate(line, line.substr(0, 1)));
    return;
  }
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
  reader_.finish([this](const MessageBatch& batch) { scanBatch(batch); });
  LogMatches log{{}, errorLines_, records_.finish(reader_.lineNumber()), lastProgress_};
  for (const auto& [index, state] : states_) {
    if (state.match) log.matches.push_back(*state.match);
  }
  for (LogMatch& match : log.matches) match.entries = listings_.take(match.pattern);
  std::ranges::stable_sort(log.matches, {}, [](const LogMatch& match) { return match.line.sequence; });
  return log;
}

}  // namespace npu_doctor
