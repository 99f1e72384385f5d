#include "npu_doctor/privacy/labelled_values.h"

#include <array>

#include "npu_doctor/privacy/characters.h"
#include "npu_doctor/privacy/labels.h"
#include "npu_doctor/privacy/mark.h"

namespace npu_doctor {
namespace {

/// No more than this is read around a label to judge it, which keeps the work linear in the length of a line.
constexpr size_t kLongestName = 64;
constexpr std::string_view kBlanks = " \t";

/// The whole name that a label is part of, such as --db-password-2.
struct SecretName {
  FoundLabel label;
  std::string_view before;  ///< The line up to the name.
  std::string_view head;    ///< The name up to the label.
  std::string_view text;
  std::string_view tail;  ///< The name after the label.
  size_t end;
};

enum class Separator { None, Space, Assignment, Colon, Arrow, Comma, Call, Tag };

struct AfterName {
  Separator separator;
  size_t valueStart;
};

struct Extent {
  size_t start;
  size_t end;
};

SecretName nameAround(std::string_view line, const FoundLabel& label) {
  size_t start = label.start;
  while (label.start - start < kLongestName && ascii::isInName(ascii::byteAt(line, start - 1))) --start;
  size_t end = label.end;
  while (end - label.end < kLongestName && ascii::isInName(ascii::byteAt(line, end)) && line.substr(end, 2) != "->")
    ++end;
  return {label,
          line.substr(0, start),
          line.substr(start, label.start - start),
          line.substr(start, end - start),
          line.substr(label.end, end - label.end),
          end};
}

char byteBefore(const SecretName& name) { return ascii::byteAt(name.before, name.before.size() - 1); }

/// In lower case, and without the punctuation between it and the name.
std::string wordBefore(const SecretName& name) {
  const Strings words =
      split(name.before.substr(name.before.size() - std::min(name.before.size(), kLongestName)), " \t\"':={");
  return words.empty() ? "" : lower(words.back());
}

/// Whether the name still means the secret, as key2 and password_hash do, and key_cache and password_file do not.
bool endsInLabel(const SecretName& name) {
  constexpr auto kEndings =
      std::to_array<std::string_view>({"", "data", "hash", "base", "material", "value", "str", "string", "hex"});
  return contains(kEndings, lower(join(split(name.tail, "_-.0123456789"), "")));
}

bool isElement(std::string_view line, const SecretName& name) {
  if (ascii::byteAt(line, name.end) != '>' || !ascii::isOneOf(byteBefore(name), "<:")) return false;
  const std::string_view nextTag = line.substr(ascii::upTo(line, name.end, "<>") + 1);
  const std::string_view rest = nextTag.substr(ascii::upTo(nextTag, 0, "<>"));
  return rest.starts_with("</") || rest.starts_with("<!") || name.label.strength <= LabelStrength::Named;
}

AfterName readAfter(std::string_view line, const SecretName& name) {
  constexpr auto kSigns = std::to_array<std::pair<std::string_view, Separator>>({{"::", Separator::None},
                                                                                 {"=>", Separator::Assignment},
                                                                                 {":=", Separator::Assignment},
                                                                                 {"?=", Separator::Assignment},
                                                                                 {"+=", Separator::Assignment},
                                                                                 {"==", Separator::Assignment},
                                                                                 {"=", Separator::Assignment},
                                                                                 {":", Separator::Colon},
                                                                                 {"->", Separator::Arrow},
                                                                                 {"|", Separator::Arrow}});
  if (isElement(line, name)) return {Separator::Tag, name.end + 1};
  const size_t closed = ascii::skipping(line, name.end, "\"'`]})*#");
  const size_t sign = ascii::skipping(line, closed, kBlanks);
  const std::string_view rest = line.substr(sign);
  for (const auto& [spelt, separator] : kSigns) {
    if (rest.starts_with(spelt)) return {separator, ascii::skipping(line, sign + spelt.size(), kBlanks)};
  }
  if (rest.starts_with(',') && ascii::isQuote(line[closed - 1]))
    return {Separator::Comma, ascii::skipping(line, sign + 1, kBlanks)};
  if (rest.starts_with("is ")) return {Separator::Space, ascii::skipping(line, sign + 2, kBlanks)};
  if (sign > closed || rest.empty()) return {Separator::Space, sign};
  if (rest.starts_with('(') && !rest.starts_with("()")) return {Separator::Call, sign + 1};
  return {Separator::None, sign};
}

std::string_view firstWordOf(std::string_view value) {
  value = value.substr(0, kLongestName);
  value.remove_prefix(ascii::skipping(value, 0, "\"'`[("));
  return value.substr(0, ascii::upTo(value, 0, " \t\"'`,;&)]}"));
}

bool isNumeral(std::string_view word) {
  return !word.empty() && ascii::skipping(word, 0, "0123456789.") == word.size();
}

/// Whether a word is more like a generated string than like a word, an identifier, an address or a path.
bool looksSecret(std::string_view word, size_t shortest) {
  if (word.size() < shortest || word.starts_with("0x") || word.starts_with('/')) return false;
  const bool hasUpper = std::ranges::any_of(word, ascii::isUpper);
  if (!hasUpper && ascii::upTo(word, 0, "_/") < word.size()) return false;
  return std::ranges::any_of(word, ascii::isLetter) && std::ranges::any_of(word, ascii::isDigit);
}

bool looksLikeValueOf(const FoundLabel& label, std::string_view word, Separator separator) {
  constexpr size_t kShortestAfterASign = 6;
  constexpr size_t kShortestInASentence = 12;
  if (label.words == "pin" && isNumeral(word)) return true;
  // Compilers have passes such as FuseConv2DAndBias.
  if (label.words == "pass" && (separator != Separator::Colon || word.size() >= kShortestInASentence)) return false;
  const bool isInASentence = separator == Separator::Space && label.strength >= LabelStrength::Weak;
  return looksSecret(word, isInASentence ? kShortestInASentence : kShortestAfterASign);
}

/// Whether a weak label has its other meaning: a count, an index, a signal, a folder or a serial port.
bool hasOtherMeaning(const SecretName& name, std::string_view word) {
  const std::string_view words = name.label.words;
  if (isNumeral(word) && word.size() <= (name.text.ends_with("token") ? 6U : 3U)) return true;
  if (words == "serial") return name.head.ends_with('.') || word.starts_with('/') || word.starts_with("tty");
  return name.text == "PWD" && word.starts_with('/');
}

/// Whether a name before a colon is that of a field, and not the end of a sentence or the prefix of a message.
bool isFieldName(const SecretName& name) {
  if (ascii::isQuote(byteBefore(name))) return true;
  const bool isEveryday = name.label.strength == LabelStrength::Everyday;
  if (!name.head.empty()) return !isEveryday || std::ranges::none_of(name.text, ascii::isLower);
  if (isEveryday && !ascii::isLower(name.text.front())) return false;
  return byteBefore(name) != ' ' || !ascii::isLetter(ascii::byteAt(name.before, name.before.size() - 2));
}

/// Whether the one word that ends a line is a value, as in "cam_pass: WORD", which a compiler's message would not be.
bool isLoneValue(const SecretName& name, std::string_view value) {
  constexpr size_t kLongerThanAModelsToken = 8;
  if (firstWordOf(value) != value) return false;
  if (name.label.words == "token") return value.size() >= kLongerThanAModelsToken;
  return name.label.words == "pass" && !name.head.empty() && !ascii::isLetter(name.head.back());
}

/// Whether the name is an option, or a variable that a command sets, so that its value follows after a space.
bool isSetting(const SecretName& name) {
  constexpr auto kSetters = std::to_array<std::string_view>({"setenv", "fw_setenv", "set", "setx", "env"});
  return name.text.starts_with('-') || contains(kSetters, wordBefore(name));
}

/// A file such as /etc/passwd or credentials.cc is no label, although a colon or a space may follow it.
bool isFileName(const SecretName& name) {
  if (ascii::isOneOf('.', name.tail) && name.tail != "." && !endsInLabel(name)) return true;
  return byteBefore(name) == '/' && !name.before.ends_with(" /") && !name.before.ends_with("//");
}

bool announcesSecret(const SecretName& name, Separator separator, std::string_view value) {
  const LabelStrength strength = name.label.strength;
  const bool isWeak = strength >= LabelStrength::Weak;
  const std::string_view word = firstWordOf(value);
  if (separator == Separator::None) return false;
  if (isWeak && (!endsInLabel(name) || hasOtherMeaning(name, word))) return false;
  if (separator == Separator::Assignment || separator == Separator::Tag) return true;
  if (isFileName(name)) return false;
  if (separator == Separator::Colon) {
    if (!isWeak) return true;
    if (value.empty() && strength == LabelStrength::Everyday) return false;
    return isFieldName(name) || isLoneValue(name, value) || looksLikeValueOf(name.label, word, separator);
  }
  if (!endsInLabel(name) || value.empty()) return false;
  if (strength == LabelStrength::Strong) return name.tail != "." || name.label.words.starts_with("serial");
  if (isSetting(name) || looksLikeValueOf(name.label, word, separator)) return true;
  if (!isWeak) return separator != Separator::Space || ascii::isQuote(value.front());
  return strength == LabelStrength::Weak && separator == Separator::Comma && !name.head.empty();
}

/// The inside of a quoted value that is closed where a field can end.
std::optional<Extent> quotedExtent(std::string_view line, size_t start) {
  const char quote = ascii::byteAt(line, start);
  if (!ascii::isQuote(quote)) return std::nullopt;
  size_t end = start + 1;
  while (end < line.size() && line[end] != quote) end += line[end] == '\\' ? 2 : 1;
  if (end >= line.size()) return std::nullopt;
  if (end + 1 < line.size() && !ascii::isOneOf(line[end + 1], " \t,;)]}>")) return std::nullopt;
  return Extent{start + 1, end};
}

bool isInQuery(const SecretName& name) {
  constexpr size_t kLongestQuery = 512;
  if (!ascii::isOneOf(byteBefore(name), "?&")) return false;
  const std::string_view near = name.before.substr(name.before.size() - std::min(name.before.size(), kLongestQuery));
  const size_t mark = near.find_last_of("? \t");
  return mark != std::string_view::npos && near[mark] == '?';
}

Extent extentOfValue(std::string_view line, const SecretName& name, const AfterName& after) {
  const size_t start = after.valueStart;
  if (const std::optional<Extent> quoted = quotedExtent(line, start)) {
    // In a sentence, a list or a call, the first quoted word may be the user's name.
    const bool isOneValue = after.separator == Separator::Assignment || after.separator == Separator::Colon;
    // In key="password" value="...", the secret is yet to come.
    const bool namesAnother = name.label.words == "key" && isSecretName(line.substr(start, quoted->end - start));
    if (isOneValue && !namesAnother) return *quoted;
  }
  const bool isBare = start == name.end + 1 && !ascii::isQuote(ascii::byteAt(line, start));
  if (after.separator == Separator::Assignment && isBare && isInQuery(name))
    return {start, ascii::upTo(line, start, "& \t")};
  return {start, line.size()};
}

/// `value` is one that reaches the end of its line.
Sequel sequelOfValue(std::string_view value) {
  if (value.ends_with('\\')) return Sequel::NextLine;
  const std::string_view quotes = value.substr(0, 3);
  if ((quotes == "\"\"\"" || quotes == "'''") && !hasText(value.substr(3), quotes)) return Sequel::TripleQuotes;
  if (ascii::skipping(value, 0, "|>+-[{( \t") == value.size()) return Sequel::IndentedLines;
  return Sequel::None;
}

/// Whether the line is like "name: DB_PASSWORD", as in Kubernetes.
bool namesValueField(std::string_view line, const SecretName& name) {
  return ascii::skipping(line, name.end, "\"', \t") == line.size() && wordBefore(name) == "name";
}

}  // namespace

RedactedLine withoutLabelledValues(std::string_view line) {
  RedactedLine result;
  size_t copied = 0;
  size_t from = 0;
  while (const std::optional<FoundLabel> label = findLabel(line, from)) {
    from = label->end;
    const SecretName name = nameAround(line, *label);
    const AfterName after = readAfter(line, name);
    if (namesValueField(line, name)) result.sequel = Sequel::ValueField;
    if (!announcesSecret(name, after.separator, line.substr(after.valueStart))) continue;
    const Extent value = extentOfValue(line, name, after);
    if (value.end == line.size()) result.sequel = sequelOfValue(line.substr(value.start));
    if (value.start == value.end) continue;
    result.text.append(line.substr(copied, value.start - copied)).append(kRemoved);
    copied = from = value.end;
  }
  result.text.append(line.substr(copied));
  return result;
}

}  // namespace npu_doctor
