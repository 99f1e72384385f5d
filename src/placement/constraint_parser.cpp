#include <fmt/format.h>

#include <cctype>

#include "npu_doctor/base/error.h"
#include "npu_doctor/placement/constraint.h"

namespace npu_doctor {
namespace {

const Strings kProperties = split(
    "type rank dims inner_dims elements big_dims static constant present variable sparse quantisation scales "
    "zero_points values graph_input graph_output producer consumers origin users quantised_axis run_time "
    "run_time_shape");
const Strings kGroups = {"in", "out", "inputs", "outputs", "tensors", "variables"};
const Strings kFunctions = split("min max sum product count abs ceil floor default pattern");
const Strings kComparisons = {"==", "!=", "<", "<=", ">", ">=", "in", "has"};

Strings tokensOf(std::string_view text) {
  constexpr size_t kLongest = 1000;
  if (text.size() > kLongest) throw FormatError("a condition may have 1000 characters");
  const auto inWord = [](char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' || letter == '.';
  };
  Strings tokens;
  for (size_t at = 0, end = 0; (at = text.find_first_not_of(" \t\n", end)) != std::string_view::npos;) {
    end = at + 1;
    if (text[at] == '\'') {
      end = text.find('\'', end);
      if (end++ == std::string_view::npos) throw FormatError("a quote is not closed");
    } else if (inWord(text[at])) {
      while (end < text.size() && inWord(text[end])) ++end;
    } else if (contains(std::string_view("=!<>"), text[at]) && text.substr(end).starts_with('=')) {
      ++end;
    }
    tokens.emplace_back(text.substr(at, end - at));
  }
  return tokens;
}

class ConstraintParser {
 public:
  explicit ConstraintParser(std::string_view text) : tokens_(tokensOf(text)) {}

  Constraint whole() {
    Constraint all = asTest(either());
    if (at_ < tokens_.size()) throw FormatError(fmt::format("'{}' is not expected here", next()));
    return all;
  }

 private:
  using Kind = Constraint::Kind;

  [[nodiscard]] std::string next() const { return at_ < tokens_.size() ? tokens_[at_] : ""; }
  bool take(std::string_view token) { return next() == token && ++at_ > 0; }
  void expect(std::string_view token) {
    if (!take(token)) throw FormatError(fmt::format("'{}' is missing", token));
  }

  static Constraint asTest(Constraint part) {
    if (part.kind == Kind::Word) throw FormatError(fmt::format("'{}' is no condition", part.text));
    return part.kind <= Kind::Flag ? part : Constraint{Kind::Flag, "", {part}};
  }

  Constraint either() {
    Constraint left = both();
    while (take("or")) left = {Kind::Or, "", {asTest(left), asTest(both())}};
    return left;
  }

  Constraint both() {
    Constraint left = comparison();
    while (take("and")) left = {Kind::And, "", {asTest(left), asTest(comparison())}};
    return left;
  }

  Constraint comparison() {
    if (take("not")) return {Kind::Not, "", {asTest(comparison())}};
    Constraint left = sum();
    if (take("not")) {
      expect("in");
      return {Kind::Compare, "not in", {left, sum()}};
    }
    const std::string sign = next();
    return contains(kComparisons, sign) && take(sign) ? Constraint{Kind::Compare, sign, {left, sum()}} : left;
  }

  Constraint sum() {
    Constraint left = product();
    for (std::string sign; sign = next(), take("+") || take("-");) left = {Kind::Arithmetic, sign, {left, product()}};
    return left;
  }

  Constraint product() {
    Constraint left = indexed();
    for (std::string sign; sign = next(), take("*") || take("/") || take("%");)
      left = {Kind::Arithmetic, sign, {left, indexed()}};
    return left;
  }

  Constraint indexed() {
    if (take("-")) return {Kind::Arithmetic, "-", {{Kind::Number}, indexed()}};
    Constraint value = primary();
    while (take("[")) {
      const Constraint first = next() == ":" ? Constraint() : sum();
      value = take(":") ? Constraint{Kind::Slice, "", {value, first, next() == "]" ? Constraint() : sum()}}
                        : Constraint{Kind::Index, "", {value, first}};
      expect("]");
    }
    return value;
  }

  std::vector<Constraint> itemsUntil(std::string_view end) {
    std::vector<Constraint> items;
    while (!take(end)) {
      if (!items.empty()) expect(",");
      items.push_back(sum());
    }
    return items;
  }

  Constraint primary() {
    if (take("[")) return {Kind::List, "", itemsUntil("]")};
    if (take("(")) {
      Constraint inner = either();
      expect(")");
      return inner;
    }
    const std::string word = next();
    if (word.empty()) throw FormatError("it ends too early");
    ++at_;
    if (word.starts_with('\'')) return {Kind::Word, word.substr(1, word.size() - 2)};
    if (take("(")) {
      Constraint call{Kind::Call, word, itemsUntil(")")};
      if (!contains(kFunctions, word))
        throw FormatError(fmt::format("unknown function '{}'; known are {}", word, join(kFunctions)));
      if (call.parts.empty() || (word == "default" && call.parts.size() != 2))
        throw FormatError(word + " has the wrong number of arguments");
      return call;
    }
    return named(word);
  }

  static Constraint named(const std::string& word) {
    char* end = nullptr;
    const double number = std::strtod(word.c_str(), &end);
    if (std::isdigit(static_cast<unsigned char>(word[0])) != 0 && *end == '\0')
      return {.kind = Kind::Number, .number = number};
    if (word == "true" || word == "false") return {.kind = Kind::Number, .number = word == "true" ? 1.0 : 0.0};
    if (word == "version") return {Kind::Version};
    if (word.starts_with("attr.")) return {Kind::Attribute, word.substr(5)};
    if (std::isalpha(static_cast<unsigned char>(word[0])) == 0)
      throw FormatError(fmt::format("'{}' is not expected here", word));
    const size_t dot = word.find('.');
    if (dot == std::string::npos) return {Kind::Word, word};
    const size_t digits = std::min(word.find_first_of("0123456789"), dot);
    const size_t group = std::ranges::find(kGroups, word.substr(0, digits)) - kGroups.begin();
    const size_t property = std::ranges::find(kProperties, word.substr(dot + 1)) - kProperties.begin();
    const std::optional<uint64_t> place = parseNumber(word.substr(digits, dot - digits), 10);
    if (group == kGroups.size() || place.has_value() != (group < 2))
      throw FormatError(fmt::format("'{}' names no tensor", word.substr(0, dot)));
    if (property == kProperties.size())
      throw FormatError(fmt::format("unknown property '{}'; known are {}", word.substr(dot + 1), join(kProperties)));
    return {.kind = Kind::Property,
            .number = static_cast<double>(std::min<uint64_t>(place.value_or(0), 1000)),
            .group = static_cast<Constraint::Group>(group),
            .property = static_cast<Constraint::Property>(property)};
  }

  Strings tokens_;
  size_t at_ = 0;
};

}  // namespace

Constraint parseConstraint(std::string_view text) { return ConstraintParser(text).whole(); }

}  // namespace npu_doctor
