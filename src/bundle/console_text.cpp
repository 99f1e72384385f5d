#include "npu_doctor/bundle/console_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "npu_doctor/base/error.h"
#include "npu_doctor/base/pattern.h"
#include "npu_doctor/formats/archive.h"
#include "npu_doctor/logs/line_joiner.h"

namespace npu_doctor {

namespace {

constexpr size_t kPayload = 52;
constexpr size_t kLongestLine = 90;

std::string checksumOf(std::string_view text, unsigned digits) {
  return fmt::format("{:08x}", crc32Of(text)).substr(0, digits);
}

struct Copy {
  uint64_t count = 0;
  std::map<uint64_t, std::string> payloads = {};
};

/// The copies in a log.
class Copies {
 public:
  /// False if the text has no valid line.
  bool take(std::string_view text) {
    static const Pattern kLine(
        R"(@(?P<id>[0-9a-f]{4})\s+(?P<number>\d{1,6})/(?P<count>\d{1,6})\s+(?P<payload>[\w+/=]+)\s+(?P<checksum>[0-9a-f]{6}))");
    const std::optional<Pattern::Match> match = kLine.search(text);
    if (!match) return false;
    const auto part = [&](const char* name) { return match->captures.at(name); };
    const std::string line = fmt::format("@{} {}/{} {}", part("id"), part("number"), part("count"), part("payload"));
    if (part("checksum") != checksumOf(line, 6)) return false;
    const uint64_t number = parseNumber(part("number"), 10).value_or(0);
    const uint64_t count = parseNumber(part("count"), 10).value_or(0);
    if (number == 0 || number > count) return false;
    Copy& copy = all_.try_emplace(part("id") + part("count"), Copy{count}).first->second;
    copy.payloads[number] = part("payload");
    newest = &copy;
    return true;
  }

  /// A web form may have put many lines into one row, and a terminal may have wrapped the last of them.
  void takeRow(const Strings& rows, size_t at) {
    const std::string_view row = rows[at];
    size_t start = row.find('@');
    if (start == std::string_view::npos) return;
    for (size_t next = row.find('@', start + 1); next != std::string_view::npos; next = row.find('@', start + 1)) {
      take(row.substr(start, next - start));
      start = next;
    }
    const std::string last(row.substr(start));
    if (take(last) || at + 1 == rows.size()) return;
    const std::string rest = rows[at + 1].substr(0, rows[at + 1].find('@'));
    if (!take(last + rest) && !take(last + " " + rest)) takeInterrupted(rows, at);
  }

  /// The kernel prints wherever the cursor is. The rest of such a line ends one of the next, and the checksum tells
  /// where it starts.
  void takeInterrupted(const Strings& rows, size_t at) {
    constexpr size_t kMostMessages = 8;
    static const Pattern kHead(R"((?P<head>@([0-9a-f]{0,4}|[0-9a-f]{4} [\w+/= ]{0,80}))\[ *\d+\.\d+\])");
    const std::optional<Pattern::Match> match = kHead.search(rows[at]);
    for (size_t next = at + 1; match && next < std::min(rows.size(), at + 1 + kMostMessages); ++next) {
      for (size_t length = 1; length <= std::min(rows[next].size(), kLongestLine); ++length) {
        if (take(match->captures.at("head") + rows[next].substr(rows[next].size() - length))) return;
      }
    }
  }

  const Copy* newest = nullptr;  ///< That of the last valid line.

 private:
  std::map<std::string, Copy> all_;
};

std::string lostLines(const Copy& copy) {
  Strings ranges;
  uint64_t expected = 1;
  const auto reach = [&](uint64_t number) {
    if (number > expected)
      ranges.push_back(number == expected + 1 ? std::to_string(expected) : fmt::format("{}-{}", expected, number - 1));
    expected = number + 1;
  };
  for (const auto& [number, payload] : copy.payloads) reach(number);
  reach(copy.count + 1);
  return listInProse(ranges, 40);
}

}  // namespace

std::string asConsoleText(std::string_view bytes) {
  const std::string encoded = toBase64(bytes);
  const size_t count = (encoded.size() + kPayload - 1) / kPayload;
  const std::string id = checksumOf(bytes, 4);
  std::string text;
  for (size_t index = 0; index < count; ++index) {
    const std::string line =
        fmt::format("@{} {}/{} {}", id, index + 1, count, encoded.substr(index * kPayload, kPayload));
    text += fmt::format("{} {}\n", line, checksumOf(line, 6));
  }
  return text;
}

std::optional<std::string> fromConsoleText(std::string_view log) {
  Strings rows = lines(log);
  for (std::string& row : rows) {
    if (mayNeedCleaning(row)) row = plainLine(row);
  }
  Copies copies;
  for (size_t at = 0; at < rows.size(); ++at) copies.takeRow(rows, at);
  if (copies.newest == nullptr) return std::nullopt;
  const Copy& copy = *copies.newest;
  if (copy.payloads.size() < copy.count)
    throw FormatError(
        fmt::format("of the bundle's {} lines, these were lost or damaged: {}; print them again into the same log",
                    copy.count, lostLines(copy)));
  std::string encoded;
  for (const auto& [number, payload] : copy.payloads) encoded += payload;
  return fromBase64(encoded);
}

}  // namespace npu_doctor
