#include "npu_doctor/logs/error_records.h"

#include <algorithm>
#include <tuple>

#include "npu_doctor/logs/line_meaning.h"

namespace npu_doctor {
namespace {

constexpr size_t kMostOpen = 24, kMostRecovered = 8, kMostOfOthers = 4, kLongestMessage = 400;
// An error counts as one of every frame if it came on so many frames, each of which printed no more than so many lines.
constexpr uint64_t kFewestFrames = 3, kMostLinesOfFrame = 50;
// A program prints about so many lines between its last error and its end.
constexpr uint64_t kLinesOfEnding = 25;
constexpr size_t kMostRecurrences = 256;

Strings expressionsOf(const std::vector<LineFormat>& formats) {
  Strings expressions(formats.size());
  std::ranges::transform(formats, expressions.begin(), &LineFormat::match);
  return expressions;
}

}  // namespace

ErrorRecords::ErrorRecords(std::vector<LineFormat> formats)
    : formats_(std::move(formats)), set_(expressionsOf(formats_)) {}

bool ErrorRecords::hasErrorLetter(std::string_view line) {
  // It is part of the prefix.
  line = {line.data(), std::min<size_t>(line.size(), 100)};
  for (const char letter : {'E', 'F'}) {
    for (size_t at = line.find(letter); at != std::string_view::npos; at = line.find(letter, at + 1)) {
      const bool starts = at == 0 || contains(std::string_view(" [<\t"), line[at - 1]);
      if (starts && at + 1 < line.size() && contains(std::string_view(" :>/]01"), line[at + 1])) return true;
    }
  }
  return false;
}

const ErrorRecord* ErrorRecords::repeatedBy(std::string_view line) const {
  const auto isDigit = [](char letter) { return letter >= '0' && letter <= '9'; };
  const auto isAlike = [&](char one, char other) { return one == other || (isDigit(one) && isDigit(other)); };
  const auto found = std::ranges::find_if(records_, [&](const ErrorRecord& record) {
    return !record.recovered && !record.message.empty() && line.ends_with(record.message) &&
           std::ranges::equal(line, record.line.whole, isAlike) && hasText(line, record.function);
  });
  return found == records_.end() ? nullptr : &*found;
}

bool ErrorRecords::hasRoom() const {
  return !formats_.empty() &&
         static_cast<size_t>(std::ranges::count(records_, false, &ErrorRecord::recovered)) < kMostOpen;
}

std::optional<ErrorRecord> ErrorRecords::takeApart(std::string_view line) {
  // A framework may pass on a library's line, and logcat or journald that of both. The innermost speaks.
  const auto rank = [&](const ErrorRecord& record) {
    const LineFormat& format = formats_[record.format];
    return std::tuple(!format.exclusive, !record.ofNpuStack, format.byName, record.message.size());
  };
  std::optional<ErrorRecord> best;
  for (const size_t index : set_.foundIn(line)) {
    Pattern::Match match = *set_.pattern(index).search(line);
    const std::string severity = lower(trim(match.captures["severity"]));
    if (!severity.empty() && !contains(std::string_view("efc"), severity[0])) continue;
    if (formats_[index].byName && (!saysThatSomethingFailed(line) || saysThatItGoesOn(line))) continue;
    if (severity.empty() && formats_[index].ofNpuStack && isBelowErrorLevel(line)) continue;
    const ErrorRecord record{index,
                             {},
                             match.captures["function"],
                             trim(match.captures["message"]).substr(0, kLongestMessage),
                             formats_[index].ofNpuStack};
    // Where a function is named, the message may follow on the next line.
    if (record.message.empty() && record.function.empty()) continue;
    if (!best || rank(record) < rank(*best)) best = record;
  }
  return best;
}

bool ErrorRecords::add(std::string_view line, uint64_t lineNumber, const std::function<LogLine()>& locate) {
  std::optional<ErrorRecord> record = takeApart(line);
  if (!record) return false;
  // A message that starts on the next line is no error of its own, though logcat may have marked that line too.
  const bool isAwaited =
      hasOpenError() && records_.back().message.empty() && records_.back().line.number + 1 == lineNumber;
  if (isAwaited && !record->ofNpuStack) return false;
  size_t openOfOthers = 0;
  for (const ErrorRecord& other : records_) {
    if (other.recovered) continue;
    if (other.message == record->message && other.function == record->function) return false;
    if (!other.ofNpuStack) ++openOfOthers;
  }
  if (record->ofNpuStack) {
    countFrame(record->message, lineNumber);
  } else if (openOfOthers >= kMostOfOthers) {
    return false;
  }
  record->line = locate();
  lastContinued_ = record->line.sequence;
  records_.push_back(std::move(*record));
  return true;
}

void ErrorRecords::countFrame(const std::string& message, uint64_t lineNumber) {
  const std::string key = withoutNumbers(message);
  if (recurrences_.size() == kMostRecurrences && !recurrences_.contains(key)) return;
  Recurrence& recurrence = recurrences_[key];
  // Several errors of one frame may differ only in their numbers.
  if (recurrence.lastLine > lastProgressLine_) return;
  recurrence.linesApart = lineNumber - recurrence.lastLine;
  recurrence.frames = recurrence.linesApart <= kMostLinesOfFrame ? recurrence.frames + 1 : 1;
  recurrence.lastLine = lineNumber;
}

bool ErrorRecords::repeatsUpTo(const ErrorRecord& record, uint64_t lines) const {
  return std::ranges::any_of(recurrences_, [&, key = withoutNumbers(record.message)](const auto& entry) {
    const Recurrence& recurrence = entry.second;
    const bool isSame = !entry.first.empty() && key.starts_with(entry.first);
    return isSame && recurrence.frames >= kFewestFrames &&
           lines - recurrence.lastLine <= recurrence.linesApart + kLinesOfEnding;
  });
}

void ErrorRecords::addIfContinuation(std::string_view line, uint64_t sequence) {
  if (records_.empty() || records_.back().recovered || lastContinued_ + 1 != sequence) return;
  ErrorRecord& last = records_.back();
  const bool isIndented = line.starts_with("  ") && !last.line.whole.starts_with(' ');
  const bool isSecondLine = last.line.sequence + 1 == sequence;
  const bool bracketIsOpen = std::ranges::count(last.message, '(') > std::ranges::count(last.message, ')');
  const bool goesOn = last.message.empty() || last.message.ends_with(':') || line.starts_with("\xe2\x94\x94") ||
                      (isIndented && (isSecondLine || bracketIsOpen));
  if (!goesOn || last.message.size() + line.size() >= kLongestMessage) return;
  last.message = trim(last.message + " " + trim(line));
  last.line.text += " " + trim(line);
  lastContinued_ = sequence;
}

std::vector<ErrorRecord> ErrorRecords::finish(uint64_t lines) const {
  std::vector<ErrorRecord> all = records_;
  // A line that has only a name in it is weak evidence. If the program printed much more, it has got past it.
  const bool endsInError = !all.empty() && lines - all.back().line.number <= kLinesOfEnding;
  for (ErrorRecord& record : all) {
    if (formats_[record.format].byName && !endsInError) record.recovered = true;
    record.repeats = repeatsUpTo(record, lines);
    if (record.repeats) record.recovered = false;
  }
  return all;
}

void ErrorRecords::runWentOn(uint64_t lineNumber) {
  lastProgressLine_ = lineNumber;
  for (ErrorRecord& record : records_) record.recovered = true;
  records_.resize(std::min(records_.size(), kMostRecovered));
}

}  // namespace npu_doctor
