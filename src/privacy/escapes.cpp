#include "npu_doctor/privacy/escapes.h"

#include <array>
#include <charconv>
#include <optional>

#include "npu_doctor/base/text.h"
#include "npu_doctor/privacy/characters.h"

namespace npu_doctor {
namespace {

struct Escape {
  size_t length;
  std::string meant;
};

struct NumericEscape {
  std::string_view prefix;
  size_t digits;
};

constexpr auto kNumericEscapes = std::to_array<NumericEscape>({{"%", 2}, {"\\x", 2}, {"\\u", 4}});

std::optional<Escape> numericEscapeAt(std::string_view text, const NumericEscape& kind) {
  const size_t length = kind.prefix.size() + kind.digits;
  if (!text.starts_with(kind.prefix) || text.size() < length) return std::nullopt;
  unsigned code = 0;
  const char* end = text.data() + length;
  if (std::from_chars(end - kind.digits, end, code, 16).ptr != end) return std::nullopt;
  if (code < ' ') return Escape{length, " "};
  // A character beyond ASCII becomes an entity, which the log reader knows how to spell.
  if (kind.digits > 2 && code >= 0x80) return Escape{length, "&#" + std::to_string(code) + ";"};
  return Escape{length, {static_cast<char>(code)}};
}

std::optional<Escape> escapeAt(std::string_view text) {
  for (const NumericEscape& kind : kNumericEscapes) {
    if (std::optional<Escape> escape = numericEscapeAt(text, kind)) return escape;
  }
  if (!text.starts_with('\\') || text.size() < 2) return std::nullopt;
  if (ascii::isOneOf(text[1], "nrt")) return Escape{2, " "};
  if (ascii::isLetter(text[1]) || ascii::isDigit(text[1])) return std::nullopt;
  return Escape{2, {text[1]}};
}

}  // namespace

std::string withoutEscapes(std::string_view line) {
  if (!hasText(line, "%") && !hasText(line, "\\")) return std::string(line);
  std::string plain;
  while (!line.empty()) {
    const bool mayBeEscape = line.front() == '%' || line.front() == '\\';
    if (const std::optional<Escape> escape = mayBeEscape ? escapeAt(line) : std::nullopt) {
      plain += escape->meant;
      line.remove_prefix(escape->length);
    } else {
      plain += line.front();
      line.remove_prefix(1);
    }
  }
  return plain;
}

}  // namespace npu_doctor
