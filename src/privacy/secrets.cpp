#include "npu_doctor/privacy/secrets.h"

#include <span>

#include "npu_doctor/logs/line_joiner.h"
#include "npu_doctor/privacy/characters.h"
#include "npu_doctor/privacy/escapes.h"
#include "npu_doctor/privacy/known_forms.h"
#include "npu_doctor/privacy/labelled_values.h"
#include "npu_doctor/privacy/password_options.h"

namespace npu_doctor {
namespace {

/// Removes the secrets from a message that is taken as it stands.
using Redaction = RedactedLine (*)(std::string_view);

RedactedLine redactForms(std::string_view message) {
  return {withoutKnownForms(message), opensKeyBlock(message) ? Sequel::KeyBlock : Sequel::None};
}

RedactedLine redactEverything(std::string_view message) {
  const RedactedLine forms = redactForms(message);
  RedactedLine result = withoutLabelledValues(forms.text);
  result.text = withoutPasswordOptions(result.text);
  if (forms.sequel != Sequel::None) result.sequel = forms.sequel;
  return result;
}

/// As for the log reader, a carriage return starts another message on the same line.
RedactedLine redactMessages(std::string_view line, Redaction redact) {
  RedactedLine result;
  while (!line.empty()) {
    const size_t end = std::min(line.find('\r'), line.size());
    const size_t next = ascii::skipping(line, end, "\r");
    const RedactedLine message = redact(line.substr(0, end));
    result.text.append(message.text).append(line.substr(end, next - end));
    result.sequel = message.sequel;
    line.remove_prefix(next);
  }
  return result;
}

std::string asTheReaderSeesIt(const std::string& line) { return mayNeedCleaning(line) ? plainLine(line) : line; }

/// Looks under each layer of encoding in turn. The result is decoded only as far as its last secret needed.
RedactedLine redactLine(const std::string& line, Redaction redact) {
  constexpr int kMostEncodings = 4;
  RedactedLine result{line};
  std::string view = asTheReaderSeesIt(line);
  for (int depth = 0; depth < kMostEncodings; ++depth) {
    const RedactedLine redacted = redactMessages(view, redact);
    if (redacted.text != view) result.text = redacted.text;
    if (result.sequel == Sequel::None) result.sequel = redacted.sequel;
    view = asTheReaderSeesIt(withoutEscapes(redacted.text));
    if (view == redacted.text) break;
  }
  // Cleaning drops some text, such as the other fields of Docker's records, and that must not come back unread.
  if (result.text == line && view != line) result.text = redactMessages(line, redact).text;
  return result;
}

std::string_view withoutReturn(std::string_view line) {
  return line.substr(0, line.size() - (line.ends_with('\r') ? 1 : 0));
}

/// Cuts a message at the same width again, so that the log reader still sees a wrapped log. No mark is cut.
void wrapInto(std::span<std::string> pieces, std::string_view message) {
  const size_t width = withoutReturn(pieces.front()).size();
  for (std::string& piece : pieces) {
    size_t length = message.size();
    if (&piece != &pieces.back() && length > width) {
      const size_t mark = message.substr(0, width + kRemoved.size() - 1).find(kRemoved, width + 1 - kRemoved.size());
      length = std::min(mark, width);
    }
    piece.replace(0, withoutReturn(piece).size(), message.substr(0, length));
    message.remove_prefix(length);
  }
}

void redactWrappedMessages(Strings& all, LineJoiner joiner, Redaction redact) {
  for (size_t first = 0, end = 0; first < all.size() && joiner.isWrapped(); first = end) {
    std::string message(withoutReturn(all[first]));
    joiner.see(message);
    for (end = first + 1; end < all.size() && !message.ends_with(kRemoved); ++end) {
      if (!joiner.continues(withoutReturn(all[end - 1]), withoutReturn(all[end]))) break;
      message += withoutReturn(all[end]);
    }
    if (end == first + 1) continue;
    const RedactedLine redacted = redactLine(message, redact);
    // The start of a key must stay for now, because it is what shows that the next lines belong to one.
    if (redacted.text != message && redacted.sequel != Sequel::KeyBlock)
      wrapInto(std::span(all).subspan(first, end - first), redacted.text);
  }
}

size_t indentOf(std::string_view line) { return ascii::skipping(line, 0, " \t"); }

/// How many of the following lines belong to the secret that `line` announces.
size_t lengthOfSequel(Sequel sequel, std::string_view line, std::span<const std::string> following) {
  // A message may quote the start of a key alone, which must not cost the whole log.
  constexpr size_t kLongestUnclosed = 128;
  const auto before = [&](const auto& ends) {
    return static_cast<size_t>(std::ranges::find_if(following, ends) - following.begin());
  };
  const auto through = [&](const auto& isLast) { return std::min(before(isLast) + 1, following.size()); };
  if (sequel == Sequel::IndentedLines) {
    const size_t indent = indentOf(line);
    return before([&](const std::string& next) { return indentOf(next) <= indent; });
  }
  if (sequel == Sequel::NextLine)
    return through([](const std::string& next) { return !withoutReturn(next).ends_with('\\'); });
  if (sequel == Sequel::None || following.empty()) return 0;
  if (sequel == Sequel::ValueField) {
    const std::string_view next = following.front();
    return next.substr(ascii::skipping(next, 0, " \t\"'")).starts_with("value") ? 1 : 0;
  }
  following = following.first(std::min(following.size(), kLongestUnclosed));
  if (sequel == Sequel::KeyBlock) return through([](const std::string& next) { return hasText(next, "-----END "); });
  return through([](const std::string& next) { return hasText(next, "\"\"\"") || hasText(next, "'''"); });
}

void blankLine(std::string& line) {
  const size_t indent = indentOf(line);
  const size_t length = withoutReturn(line).size();
  if (indent < length) line.replace(indent, length - indent, kRemoved);
}

void redactLines(Strings& all, Redaction redact) {
  for (size_t index = 0; index < all.size(); ++index) {
    RedactedLine redacted = redactLine(all[index], redact);
    const std::span<std::string> following = std::span(all).subspan(index + 1);
    const size_t length = lengthOfSequel(redacted.sequel, all[index], following);
    all[index] = std::move(redacted.text);
    for (std::string& line : following.first(length)) blankLine(line);
    index += length;
  }
}

/// A removal changes the lengths of lines, and so which of them seem wrapped. It is repeated until nothing changes.
std::string redactText(std::string_view original, Redaction redact) {
  constexpr int kMostRounds = 4;
  std::string text(original);
  for (int round = 0; round < kMostRounds; ++round) {
    Strings all = splitKeepingEmpty(text, '\n');
    if (all.size() > 1) redactWrappedMessages(all, LineJoiner(text, std::nullopt), redact);
    redactLines(all, redact);
    std::string redacted = join(all, "\n");
    if (redacted == text) break;
    text = std::move(redacted);
  }
  return text;
}

}  // namespace

std::string withoutSecrets(std::string_view text) { return redactText(text, redactEverything); }

std::string withoutSecretForms(std::string_view text) { return redactText(text, redactForms); }

}  // namespace npu_doctor
