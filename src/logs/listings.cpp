#include "npu_doctor/logs/listings.h"

#include <utility>

namespace npu_doctor {
namespace {

constexpr size_t kMostEntries = 240;
constexpr size_t kMostEntriesOfOneOperator = 6;
constexpr size_t kMostLinesOfEntry = 3;
constexpr size_t kLongestCapture = 400;

Facts withCaptures(Facts facts, const Listings::Captures& captures) {
  for (const auto& [name, text] : captures) facts.add(name, trim(text.substr(0, kLongestCapture)));
  return facts;
}

}  // namespace

bool Listings::List::keep(ListEntry entry) {
  if (entries.size() == kMostEntries) return false;
  size_t& count = counts[entry.captures.text(entry.captures.has("operator") ? "operator" : "node")];
  if (count == kMostEntriesOfOneOperator) return false;
  ++count;
  entries.push_back(std::move(entry));
  return true;
}

void Listings::add(size_t pattern, LogLine line, const Captures& captures, const std::string& details,
                   uint64_t within) {
  // What comes next is about this line, and no longer about an earlier one.
  std::erase_if(open_, [&](size_t other) { return other == pattern || lists_[other].lastSequence < line.sequence; });
  List& list = lists_[pattern];
  list.lastSequence = line.sequence;
  list.within = within;
  list.heading.reset();
  if (captures.empty()) {
    list.heading = std::move(line);
  } else if (!list.keep({{std::move(line)}, withCaptures({}, captures)})) {
    return;
  }
  if (details.empty()) return;
  if (!list.details) list.details.emplace(details);
  open_.push_back(pattern);
}

void Listings::follow(const LogLine& line) {
  std::erase_if(open_,
                [&](size_t pattern) { return line.sequence - lists_[pattern].lastSequence > lists_[pattern].within; });
  for (const size_t pattern : open_) {
    List& list = lists_[pattern];
    const std::optional<Pattern::Match> match = list.details->search(line.whole.empty() ? line.text : line.whole);
    if (!match) continue;
    list.lastSequence = line.sequence;
    if (list.heading) {
      list.keep({{line}, withCaptures({}, match->captures), list.heading});
    } else if (ListEntry& entry = list.entries.back(); entry.lines.size() < kMostLinesOfEntry) {
      entry.lines.push_back(line);
      entry.captures = withCaptures(std::move(entry.captures), match->captures);
    }
  }
}

std::vector<ListEntry> Listings::take(size_t pattern) {
  std::erase(open_, pattern);
  auto node = lists_.extract(pattern);
  return node.empty() ? std::vector<ListEntry>() : std::move(node.mapped().entries);
}

}  // namespace npu_doctor
