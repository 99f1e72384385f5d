#pragma once

#include <algorithm>
#include <string_view>

/// Classes of ASCII characters, which unlike those of <cctype> take any byte and ignore the locale.
namespace npu_doctor::ascii {

constexpr bool isLower(char byte) { return byte >= 'a' && byte <= 'z'; }
constexpr bool isUpper(char byte) { return byte >= 'A' && byte <= 'Z'; }
constexpr bool isLetter(char byte) { return isLower(byte) || isUpper(byte); }
constexpr bool isDigit(char byte) { return byte >= '0' && byte <= '9'; }
constexpr bool isQuote(char byte) { return byte == '"' || byte == '\'' || byte == '`'; }
constexpr bool isOneOf(char byte, std::string_view set) { return set.find(byte) != std::string_view::npos; }
constexpr bool isInName(char byte) { return isLetter(byte) || isDigit(byte) || isOneOf(byte, "_-."); }
constexpr char lowered(char byte) { return isUpper(byte) ? static_cast<char>(byte - 'A' + 'a') : byte; }

/// NUL outside the text, which includes the index before the first.
constexpr char byteAt(std::string_view text, size_t index) { return index < text.size() ? text[index] : '\0'; }

/// The first index from `from` on whose byte is not in the set, or the text's size.
constexpr size_t skipping(std::string_view text, size_t from, std::string_view set) {
  return std::min(text.find_first_not_of(set, from), text.size());
}

/// The first index from `from` on whose byte is in the set, or the text's size.
constexpr size_t upTo(std::string_view text, size_t from, std::string_view set) {
  return std::min(text.find_first_of(set, from), text.size());
}

}  // namespace npu_doctor::ascii
