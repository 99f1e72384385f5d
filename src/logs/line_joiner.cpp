#include "npu_doctor/logs/line_joiner.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cctype>
#include <set>
#include <span>

namespace npu_doctor {
namespace {

using Spelling = std::pair<std::string_view, std::string_view>;

constexpr auto kSpellings = std::to_array<Spelling>({{"&lt;", "<"},
                                                     {"&gt;", ">"},
                                                     {"&quot;", "\""},
                                                     {"&apos;", "'"},
                                                     {"&nbsp;", " "},
                                                     {"&amp;", "&"},
                                                     {"\\u003c", "<"},
                                                     {"\\u003e", ">"},
                                                     {"\\u0026", "&"},
                                                     {"\\/", "/"}});

/// What word processors and East Asian keyboards put in place of ASCII, in UTF-8.
constexpr auto kLookalikes = std::to_array<Spelling>({{"\u00a0", " "},
                                                      {"\u2002", " "},
                                                      {"\u2003", " "},
                                                      {"\u2007", " "},
                                                      {"\u2009", " "},
                                                      {"\u200a", " "},
                                                      {"\u202f", " "},
                                                      {"\u3000", " "},
                                                      {"\u200b", ""},
                                                      {"\ufeff", ""},
                                                      {"\u2018", "'"},
                                                      {"\u2019", "'"},
                                                      {"\u201c", "\""},
                                                      {"\u201d", "\""},
                                                      {"\uff1a", ":"},
                                                      {"\uff1d", "="}});

std::string respelt(std::string text, std::span<const Spelling> spellings) {
  for (const auto& [spelt, meant] : spellings) {
    if (hasText(text, spelt)) text = replaceAll(text, spelt, meant);
  }
  return text;
}

/// The UTF-8 of a character below U+10000.
std::string utf8Of(uint64_t code) {
  const auto tail = [](uint64_t bits) { return static_cast<char>(0x80U | (bits & 0x3fU)); };
  if (code < 0x80) return {static_cast<char>(code)};
  if (code < 0x800) return {static_cast<char>(0xc0U | (code >> 6U)), tail(code)};
  return {static_cast<char>(0xe0U | (code >> 12U)), tail(code >> 6U), tail(code)};
}

/// The character for what stands between "&#" and ";". Control characters stay spelt out, so that a line stays one.
std::optional<std::string> characterOfEntity(std::string_view number) {
  const bool isHexadecimal = number.starts_with('x') || number.starts_with('X');
  const std::optional<uint64_t> code = isHexadecimal ? parseNumber(number.substr(1), 16) : parseNumber(number, 10);
  if (!code || *code < ' ' || *code > 0xffff) return std::nullopt;
  return utf8Of(*code);
}

std::string withoutNumericEntities(std::string_view text) {
  constexpr size_t kLongestNumber = 8;
  std::string plain;
  for (size_t start = text.find("&#"); start != std::string_view::npos; start = text.find("&#")) {
    plain += text.substr(0, start);
    text.remove_prefix(start + 2);
    const size_t end = text.substr(0, kLongestNumber).find(';');
    const auto character = end == std::string_view::npos ? std::nullopt : characterOfEntity(text.substr(0, end));
    plain += character.value_or("&#");
    if (character) text.remove_prefix(end + 1);
  }
  return plain.append(text);
}

/// Docker's json-file driver wraps each line as {"log":"TEXT\n","stream":...}. Anything before that stays.
std::string withoutDockerJson(std::string_view line) {
  const size_t start = line.find(R"({"log":")");
  if (start == std::string_view::npos) return std::string(line);
  const nlohmann::json record = nlohmann::json::parse(line.substr(start), nullptr, false);
  if (record.is_discarded() || !record["log"].is_string()) return std::string(line);
  return std::string(line.substr(0, start)) + replaceAll(record["log"].get<std::string>(), "\n", "\r");
}

/// Times and process ids differ in their digits, and levels in a capital letter.
bool fitsSamePrefix(unsigned char one, unsigned char other) {
  return one == other || (std::isdigit(one) != 0 && std::isdigit(other) != 0) ||
         (std::isupper(one) != 0 && std::isupper(other) != 0);
}

/// The length of the words that all lines begin with. A line may end within them, as an empty quoted line does.
size_t sharedPrefixOf(const Strings& all) {
  if (all.empty()) return 0;
  std::string_view shared = *std::ranges::max_element(all, {}, &std::string::size);
  for (const std::string& line : all) {
    const auto [inShared, inLine] = std::ranges::mismatch(shared, line, fitsSamePrefix);
    if (inLine != line.end()) shared = {shared.begin(), inShared};
  }
  return shared.rfind(' ') + 1;
}

}  // namespace

LineJoiner::LineJoiner(std::string_view sample, std::optional<Pattern> starts) : starts_(std::move(starts)) {
  constexpr size_t kEnough = 8192;
  Strings all = lines(sample.substr(0, kEnough));
  prefix_ = sharedPrefixOf(all);
  for (std::string& line : all) {
    line.erase(0, prefix_);
    width_ = std::max(width_, line.size());
  }
  std::set<std::string> cut;
  for (size_t at = 0; at + 1 < all.size() && width_ >= 60 && width_ <= 250; ++at) {
    if (continues(all[at], all[at + 1])) cut.insert(all[at].substr(width_ / 2));
  }
  // Every log has a longest line, so a width that terminals do not use counts only if several lines are cut at it.
  // Lines that each have a prefix are nearly always whole, so they need a usual width and several cuts.
  const bool isUsual = contains(std::array<size_t, 4>{80, 100, 120, 132}, width_);
  const bool isShown = prefix_ > 0 ? isUsual && cut.size() >= 2 : cut.size() >= (isUsual ? 1 : 4);
  if (!isShown) width_ = 0;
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
  return std::ranges::any_of(std::string_view("\x1b\0\xc2\xe2\xe3\xef&\\#^", 10),
                             [&](char byte) { return text.find(byte) != std::string_view::npos; });
}

std::string plainLine(std::string_view line) {
  std::string plain = withoutDockerJson(line);
  if (hasText(plain, "\x1b") || contains(plain, '\0') || hasText(plain, "#033[") || hasText(plain, "^[["))
    plain = withoutColour(plain);
  if (hasText(plain, "&#")) plain = withoutNumericEntities(plain);
  if (std::ranges::any_of(plain, [](unsigned char byte) { return byte >= 0x80; }))
    plain = respelt(std::move(plain), kLookalikes);
  if (hasText(plain, "&") || hasText(plain, "\\")) plain = respelt(std::move(plain), kSpellings);
  return plain;
}

}  // namespace npu_doctor
