#include "npu_doctor/base/pattern.h"

#include <re2/re2.h>

#include <algorithm>
#include <cctype>

#include "npu_doctor/base/error.h"

namespace npu_doctor {
namespace {

RE2::Options byteOptions() {
  RE2::Options options(RE2::Latin1);
  options.set_log_errors(false);

  return options;
}

re2::StringPiece piece(std::string_view text) { return {text.data(), text.size()}; }

/// The length of the NUL byte or escape sequence that the text starts with, or 0.
size_t noiseLengthAt(std::string_view text) {
  if (text.starts_with('\0')) return 1;
  for (const std::string_view opening : {"\x1b[", "#033[", "^[["}) {
    if (!text.starts_with(opening)) continue;
    const size_t end = text.find_first_not_of("0123456789;?", opening.size());
    return end != std::string_view::npos && std::isalpha(static_cast<unsigned char>(text[end])) != 0 ? end + 1 : 0;
  }
  return 0;
}

}  // namespace

Pattern::Pattern(const std::string& expression) : compiled_(std::make_shared<RE2>(expression, byteOptions())) {
  if (!compiled_->ok()) throw FormatError("invalid regular expression: " + compiled_->error());
}

bool Pattern::foundIn(std::string_view text) const {
  return compiled_->Match(piece(text), 0, text.size(), RE2::UNANCHORED, nullptr, 0);
}

std::optional<Pattern::Match> Pattern::search(std::string_view text) const { return searchFrom(text, 0); }

std::vector<Pattern::Match> Pattern::searchAll(std::string_view text, size_t limit) const {
  std::vector<Match> matches;
  for (size_t start = 0; start < text.size() && matches.size() < limit;) {
    std::optional<Match> match = searchFrom(text, start);
    if (!match) break;
    start = std::max(start + 1, static_cast<size_t>(match->text.data() - text.data()) + match->text.size());
    matches.push_back(std::move(*match));
  }
  return matches;
}

std::optional<Pattern::Match> Pattern::searchFrom(std::string_view text, size_t start) const {
  // RE2 is several times faster where it need not tell where the groups are.
  const int count = compiled_->NamedCapturingGroups().empty() ? 1 : compiled_->NumberOfCapturingGroups() + 1;
  std::vector<re2::StringPiece> groups(count);
  if (!compiled_->Match(piece(text), start, text.size(), RE2::UNANCHORED, groups.data(), count)) return std::nullopt;
  Match match{{groups[0].data(), groups[0].size()}, {}};
  for (const auto& [name, index] : compiled_->NamedCapturingGroups()) {
    if (groups[index].data() != nullptr) match.captures[name] = std::string(groups[index]);
  }
  return match;
}

std::string Pattern::removedFrom(std::string text) const {
  RE2::GlobalReplace(&text, *compiled_, "");
  return text;
}

std::string Pattern::replacedIn(std::string_view text,
                                const std::function<std::string(const Match&)>& replacement) const {
  std::string result;
  size_t done = 0;
  for (const Match& match : searchAll(text)) {
    const auto start = static_cast<size_t>(match.text.data() - text.data());
    result.append(text.substr(done, start - done)).append(replacement(match));
    done = start + match.text.size();
  }
  return result.append(text.substr(done));
}

Strings Pattern::captureNames() const {
  Strings names;
  for (const auto& [name, index] : compiled_->NamedCapturingGroups()) names.push_back(name);
  return names;
}

std::string withoutColour(std::string_view text) {
  std::string plain;
  plain.reserve(text.size());
  while (!text.empty()) {
    const auto mayStartNoise = [](char byte) { return byte == '\0' || byte == '\x1b' || byte == '#' || byte == '^'; };
    const size_t clean = std::ranges::find_if(text, mayStartNoise) - text.begin();
    const size_t noise = noiseLengthAt(text.substr(clean));
    const std::string_view kept = text.substr(0, noise == 0 ? clean + 1 : clean);
    plain += kept;
    text.remove_prefix(kept.size() + noise);
  }
  return plain;
}

std::string quoteForPattern(std::string_view text) { return RE2::QuoteMeta(piece(text)); }

}  // namespace npu_doctor
