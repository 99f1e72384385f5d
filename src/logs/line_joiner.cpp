#include "npu_doctor/logs/line_joiner.h"

#include <nlohmann/json.hpp>

#include <array>
#include <set>

namespace npu_doctor {
namespace {

const std::array<std::pair<std::string_view, std::string_view>, 15> kSpellings = {{{"\xc2\xa0", " "},
                                                                                   {"\xe2\x80\x98", "'"},
                                                                                   {"\xe2\x80\x99", "'"},
                                                                                   {"\xe2\x80\x9c", "\""},
                                                                                   {"\xe2\x80\x9d", "\""},
                                                                                   {"&lt;", "<"},
                                                                                   {"&gt;", ">"},
                                                                                   {"&quot;", "\""},
                                                                                   {"&#39;", "'"},
                                                                                   {"&#x27;", "'"},
                                                                                   {"&nbsp;", " "},
                                                                                   {"&amp;", "&"},
                                                                                   {"\\u003c", "<"},
                                                                                   {"\\u003e", ">"},
                                                                                   {"\\u0026", "&"}}};

/// Docker's json-file driver wraps each line as {"log":"TEXT\n","stream":...}. Anything before that stays.
std::string withoutDockerJson(std::string_view line) {
  const size_t start = line.find(R"({"log":")");
  if (start == std::string_view::npos) return std::string(line);
  const nlohmann::json record = nlohmann::json::parse(line.substr(start), nullptr, false);
  if (record.is_discarded() || !record["log"].is_string()) return std::string(line);
  return std::string(line.substr(0, start)) + replaceAll(record["log"].get<std::string>(), "\n", "\r");
}

}  // namespace

LineJoiner::LineJoiner(std::string_view sample, std::optional<Pattern> starts) : starts_(std::move(starts)) {
  constexpr size_t kEnough = 8192;
  const Strings all = lines(sample.substr(0, kEnough));
  for (const std::string& line : all) width_ = std::max(width_, line.size());
  std::set<std::string> cut;
  for (size_t at = 0; at + 1 < all.size() && width_ >= 60 && width_ <= 250; ++at) {
    if (continues(all[at], all[at + 1])) cut.insert(all[at].substr(width_ / 2));
  }
  // The longest line of any log has some length, so an unusual one must recur.
  if (cut.size() < (contains(std::array<size_t, 4>{80, 100, 120, 132}, width_) ? 1 : 4)) width_ = 0;
}

bool LineJoiner::continues(std::string_view last, std::string_view next) const {
  if (last.size() != width_ || next.empty() || next.size() > width_ || next.starts_with(last.substr(0, 8)))
    return false;
  const std::string spaced = " " + std::string(next.substr(0, 48));
  const std::optional<Pattern::Match> start = starts_ ? starts_->search(spaced) : std::nullopt;
  return !start || start->text.data() != spaced.data();
}

std::vector<std::string_view> messagesIn(std::string_view line, const Pattern& starts) {
  // One message may have several prefixes, as from journald, a framework and its library. Words lie between two.
  static const Pattern kWords(R"([a-z]{2}\W+(\S+\s+)*?[a-z]{2,}\W+(\S+\s+)*?[a-z]{2})");
  std::vector<std::string_view> messages;
  size_t from = 0;
  for (const Pattern::Match& start : starts.searchAll(line)) {
    const size_t at = start.text.data() - line.data();
    const std::string_view before = line.substr(from, at - from);
    if (before.ends_with(':') || before.ends_with(',') || before.ends_with(']') || !kWords.foundIn(before)) continue;
    messages.push_back(before);
    from = at + 1;
  }
  messages.push_back(line.substr(from));
  return messages;
}

bool mayNeedCleaning(std::string_view text) {
  return std::ranges::any_of(std::string_view("\x1b\0\xc2\xe2&\\#^", 8),
                             [&](char byte) { return text.find(byte) != std::string_view::npos; });
}

std::string plainLine(std::string_view line) {
  std::string plain = withoutDockerJson(line);
  if (hasText(plain, "\x1b") || contains(plain, '\0') || hasText(plain, "#033[") || hasText(plain, "^[["))
    plain = withoutColour(plain);
  for (const auto& [spelt, meant] : kSpellings) {
    if (hasText(plain, spelt)) plain = replaceAll(plain, spelt, meant);
  }
  return plain;
}

}  // namespace npu_doctor
