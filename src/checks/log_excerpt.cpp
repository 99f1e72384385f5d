#include "npu_doctor/checks/log_excerpt.h"

#include <fmt/format.h>

#include <algorithm>

namespace npu_doctor {
namespace {

constexpr size_t kLogEnds = size_t{192} << 10U;

}  // namespace

std::vector<LogLine> linesBehind(const ScannedLog& log) {
  std::vector<LogLine> all = log.errorLines;
  for (const ErrorRecord& record : log.records) all.push_back(record.line);
  if (log.lastProgress) all.push_back(*log.lastProgress);
  append(all, log.kernel.linesToKeep);
  for (const Hit& hit : log.hits) {
    all.push_back(hit.line);
    if (hit.follower) all.push_back(*hit.follower);
    for (const ListEntry& entry : hit.entries) {
      if (entry.heading) all.push_back(*entry.heading);
      append(all, entry.lines);
    }
  }
  return all;
}

std::string newPartOfLog(const std::string& log, const std::string& before) {
  const Strings earlier = lines(before);
  const size_t last =
      earlier.empty() ? std::string::npos : log.rfind(earlier.back(), before.size() - earlier.back().size());
  if (last == std::string::npos) return log;
  const size_t end = last + earlier.back().size();
  return fmt::format("{}{}{}", kLinesLeftOut,
                     std::count(log.begin(), log.begin() + static_cast<ptrdiff_t>(end), '\n') + 1, log.substr(end));
}

void LogExcerpt::feed(std::string_view block) {
  scanner_.feed(block);
  const size_t forHead = std::min(block.size(), kLogEnds - head_.size());
  head_ += block.substr(0, forHead);
  tail_ += block.substr(forHead);
  // A running program may give a line at a time, and moving the tail for each would slow it down.
  if (tail_.size() > 2 * kLogEnds) shortenTail();
}

void LogExcerpt::shortenTail() {
  if (tail_.size() <= kLogEnds) return;
  const auto excess = static_cast<ptrdiff_t>(tail_.size() - kLogEnds);
  lineEndsDropped_ += std::count(tail_.begin(), tail_.begin() + excess, '\n');
  tail_.erase(0, excess);
  cut_ = true;
}

std::pair<SourceText, ScannedLog> LogExcerpt::finish() {
  const ScannedLog scanned = scanner_.finish();
  shortenTail();
  if (!cut_) return {{name_, head_ + tail_}, scanned};

  std::map<uint64_t, Strings> recognised;
  for (const LogLine& line : linesBehind(scanned))
    addOnce(recognised[line.number], line.whole.empty() ? line.text : line.whole);

  std::string text = head_.substr(0, head_.rfind('\n') + 1);
  uint64_t next = std::ranges::count(text, '\n') + 1;
  const uint64_t firstOfTail = next + lineEndsDropped_ + 1;
  const auto skipTo = [&](uint64_t number) {
    if (number > next) text += fmt::format("{}{}\n", kLinesLeftOut, number - next);
    next = number + 1;
  };
  for (const auto& [number, messages] : recognised) {
    if (number < next || number >= firstOfTail) continue;
    skipTo(number);
    text += join(messages, "\r") + "\n";
  }
  skipTo(firstOfTail);
  if (const size_t end = tail_.find('\n'); end != std::string::npos) text.append(tail_, end + 1);
  return {{name_, text}, scanned};
}

}  // namespace npu_doctor
