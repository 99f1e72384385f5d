#include "npu_doctor/logs/pattern_set.h"

#include <algorithm>
#include <cstring>
#include <span>
#include <utility>

namespace npu_doctor {
namespace {

/// memmem skips ahead by nearly a word's length, which pays only for a longer word in a longer text.
size_t placeOf(std::string_view word, std::string_view text, size_t from = 0) {
  constexpr size_t kShortWord = 3, kShortText = 256;
  if (word.size() <= kShortWord || text.size() <= kShortText) return text.find(word, from);
  const void* place = memmem(text.data() + from, text.size() - from, word.data(), word.size());
  return place == nullptr ? std::string_view::npos : static_cast<const char*>(place) - text.data();
}

template <class Test>
bool eachListHas(std::span<const Strings> lists, const Test& test) {
  return std::ranges::all_of(lists, [&](const Strings& words) { return std::ranges::any_of(words, test); });
}

bool holdsRequired(std::string_view foldedLine, std::span<const Strings> lists) {
  return eachListHas(lists, [&](const std::string& word) { return placeOf(word, foldedLine) != std::string::npos; });
}

}  // namespace

PatternSet::PatternSet(Strings expressions) {
  entries_.reserve(expressions.size());
  for (std::string& expression : expressions) {
    RequiredText required = requiredText(expression);
    // Every line holds the empty word.
    if (required.empty()) required.push_back({""});
    for (Strings& words : required) {
      for (std::string& word : words) word = caseFolded(std::move(word));
    }
    entries_.push_back({std::move(expression), std::move(required)});
  }
}

void PatternSet::narrowTo(const IndexedText& text) {
  text_ = &text;
  candidates_.clear();
  const auto mayHold = [&](const std::string& word) { return text.mayHold(word); };
  for (size_t index = 0; index < entries_.size(); ++index) {
    const RequiredText& required = entries_[index].required;
    if (!eachListHas(required, mayHold)) continue;
    for (const std::string& word : required.front()) {
      if (mayHold(word)) candidates_.push_back({index, word});
    }
  }
}

std::vector<size_t> PatternSet::foundIn(std::string_view line) {
  if (const std::optional<size_t> start = text_ == nullptr ? std::nullopt : text_->offsetOf(line))
    return foundInPart(line, *start);
  const std::string folded = caseFolded(std::string(line));
  std::vector<size_t> found;
  for (size_t index = 0; index < entries_.size(); ++index) {
    const Entry& entry = entries_[index];
    if (!entry.dropped && holdsRequired(folded, entry.required) && pattern(index).foundIn(line)) found.push_back(index);
  }
  return found;
}

/// Lines come in order, so one search for a word serves all lines up to its next place.
std::vector<size_t> PatternSet::foundInPart(std::string_view line, size_t start) {
  std::vector<size_t> found;
  size_t tried = SIZE_MAX;
  for (Candidate& candidate : candidates_) {
    const bool isSearched = candidate.searchedFrom <= start && start <= candidate.next;
    if (isSearched && candidate.next > start + line.size()) continue;
    const Entry& entry = entries_[candidate.entry];
    if (entry.dropped || candidate.entry == tried) continue;
    if (!isSearched) {
      candidate.searchedFrom = start;
      candidate.next = placeOf(candidate.word, text_->folded(), start);
      if (candidate.next > start + line.size()) continue;
    }
    tried = candidate.entry;
    if (holdsRequired(text_->folded().substr(start, line.size()), std::span(entry.required).subspan(1)) &&
        pattern(tried).foundIn(line))
      found.push_back(tried);
  }
  return found;
}

const Pattern& PatternSet::pattern(size_t index) {
  Entry& entry = entries_[index];
  return entry.compiled ? *entry.compiled : entry.compiled.emplace(entry.expression);
}

}  // namespace npu_doctor
