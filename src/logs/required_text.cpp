#include "npu_doctor/logs/required_text.h"

#include <algorithm>
#include <cctype>
#include <utility>

namespace npu_doctor {
namespace {

size_t shortest(const Strings& texts) { return std::ranges::min(texts, {}, &std::string::size).size(); }

/// What is known of the matches of a part of an expression.
struct Matches {
  Strings all = {};            ///< Every one of them, or none if they are too many to list.
  RequiredText required = {};  ///< The texts that each match holds, if `all` is empty.
  Strings endings = {};        ///< If `all` is empty, each match ends in one of these. The next part may extend them.
};

/// A single letter rules out too little to be worth a search.
void requireOneOf(RequiredText& required, Strings texts) {
  if (!texts.empty() && shortest(texts) > 1) required.push_back(std::move(texts));
}

RequiredText requiredOf(Matches matches) {
  RequiredText required = std::move(matches.required);
  requireOneOf(required, std::move(matches.all));
  requireOneOf(required, std::move(matches.endings));
  const auto best = std::ranges::max_element(required, {}, shortest);
  if (best != required.end()) std::iter_swap(best, required.begin());
  return required;
}

/// Puts each of the tails after each of the texts, unless that would make too many.
bool extend(Strings& texts, const Strings& tails) {
  constexpr size_t kMostTexts = 12;
  if (tails.size() == 1) {
    for (std::string& text : texts) text += tails.front();
    return true;
  }
  if (tails.empty() || texts.size() * tails.size() > kMostTexts) return false;
  for (const std::string& text : std::exchange(texts, {})) {
    for (const std::string& tail : tails) texts.push_back(text + tail);
  }
  return true;
}

bool standsForItself(char letter) {
  return static_cast<unsigned char>(letter) < 0x80 && !contains(std::string_view("\\()[].^$|*+?{"), letter);
}

class ExpressionReader {
 public:
  explicit ExpressionReader(std::string_view expression) : rest_(expression) {}

  RequiredText whole() {
    RequiredText required = requiredOf(alternatives());
    return understood_ && rest_.empty() ? required : RequiredText();
  }

 private:
  bool take(std::string_view start) {
    if (!rest_.starts_with(start)) return false;
    rest_.remove_prefix(start.size());
    return true;
  }

  char next() {
    understood_ = understood_ && !rest_.empty();
    return rest_.empty() ? '\0' : std::exchange(rest_, rest_.substr(1)).front();
  }

  /// Of several branches, any may match, so the best texts of each join one list.
  Matches alternatives() {
    std::vector<Matches> branches;
    do {
      branches.push_back(sequence());
    } while (take("|"));
    if (branches.size() == 1) return std::move(branches.front());
    const bool areListed = std::ranges::none_of(branches, [](const Matches& branch) { return branch.all.empty(); });
    Strings any;
    for (Matches& branch : branches) {
      const RequiredText lists = areListed ? RequiredText{branch.all} : requiredOf(std::move(branch));
      if (lists.empty()) return {};
      for (const std::string& text : lists.front()) addOnce(any, text);
    }
    return areListed ? Matches{.all = any} : Matches{.required = {any}};
  }

  Matches sequence() {
    RequiredText required;
    Strings run = {""};
    bool isOneRun = true;
    const auto startRun = [&](Strings start) {
      requireOneOf(required, std::exchange(run, std::move(start)));
      isOneRun = false;
    };
    while (understood_ && !rest_.empty() && rest_.front() != '|' && rest_.front() != ')') {
      Matches part = atom();
      const bool repeated = rest_.starts_with('+');
      if (skipRepetition()) part = {};
      if (!part.all.empty() && !extend(run, part.all)) startRun(part.all);
      if (part.all.empty() || repeated) startRun(part.endings.empty() ? Strings{""} : part.endings);
      append(required, part.required);
    }
    if (isOneRun) return {.all = std::move(run)};
    return {.required = std::move(required), .endings = std::move(run)};
  }

  Matches atom() {
    // A repetition would apply only to the last of several letters.
    const auto letters = static_cast<size_t>(std::ranges::find_if_not(rest_, standsForItself) - rest_.begin());
    if (letters > 1) return {.all = {lower(std::exchange(rest_, rest_.substr(letters - 1)).substr(0, letters - 1))}};
    char letter = next();
    if (letter == '(') return group();
    if (letter == '[') return characterClass();
    if (letter == '.' || letter == '^' || letter == '$') return {};
    if (letter == '\\') {
      letter = next();
      if (std::isalnum(static_cast<unsigned char>(letter)) != 0) {
        // Other escapes, such as \x41 and \Q, take more than one letter.
        understood_ = understood_ && contains(std::string_view("bBdDsSwWAzafnrtv"), letter);
        return {};
      }
    }
    return static_cast<unsigned char>(letter) < 0x80 ? Matches{.all = {lower({&letter, 1})}} : Matches();
  }

  Matches group() {
    if (take("?")) {
      char end = '\0';
      while (understood_ && end != ':' && end != '>' && end != ')') end = next();
      // Flags alone are no group, and a repetition after them would reach back over them.
      if (end == ')') understood_ = understood_ && rest_.find_first_of("*+?{") != 0;
      if (end == ')') return {};
    }
    understood_ = understood_ && ++depth_ < kMaxDepth;
    Matches matches = alternatives();
    understood_ = understood_ && take(")");
    --depth_;
    return matches;
  }

  /// Only a few characters without a range are listed, as in [EF].
  Matches characterClass() {
    constexpr size_t kMostMembers = 3;
    const std::string_view members = rest_.substr(0, rest_.find(']'));
    skipClass();
    Matches matches;
    if (members.size() > kMostMembers || contains(members, '-') || !std::ranges::all_of(members, standsForItself))
      return matches;
    for (const char member : lower(members)) addOnce(matches.all, std::string(1, member));
    return matches;
  }

  void skipClass() {
    take("^");
    take("]");
    while (understood_ && !take("]")) {
      if (take("[:")) {
        while (understood_ && !take(":]")) understood_ = next() != ']' && understood_;
      } else if (next() == '\\') {
        next();
      }
    }
  }

  /// True if what came before need not stand there.
  bool skipRepetition() {
    bool optional = false;
    for (;;) {
      const size_t end = rest_.starts_with('{') ? rest_.find_first_not_of("0123456789,", 1) : std::string_view::npos;
      if (end != std::string_view::npos && rest_[end] == '}') {
        rest_.remove_prefix(end + 1);
      } else if (take("+")) {
        take("?");
        continue;
      } else if (!take("*") && !take("?")) {
        return optional;
      }
      optional = true;
    }
  }

  static constexpr int kMaxDepth = 100;
  std::string_view rest_;
  bool understood_ = true;
  int depth_ = 0;
};

}  // namespace

RequiredText requiredText(std::string_view expression) { return ExpressionReader(expression).whole(); }

}  // namespace npu_doctor
