#include "npu_doctor/rules/fields.h"

#include <fmt/format.h>

#include <algorithm>

#include "npu_doctor/base/error.h"
#include "npu_doctor/base/pattern.h"
#include "npu_doctor/formats/archive.h"

namespace npu_doctor {

std::string Field::origin() const { return fmt::format("{}:{}", *file_, line_); }

void Field::reject(const std::string& complaint) const {
  throw InputError("bad-rules", fmt::format("{}: {}", origin(), complaint));
}

Field Field::child(Yaml node, std::string_view key) const {
  if (node.kind() == Yaml::Kind::Gzipped) node = gunzippedYaml(node.children().front().scalar());
  const int line = node.line();
  Field field(std::move(node), *file_, key, tested_);
  field.line_ = line == 0 ? line_ : line;
  return field;
}

void Field::allowKeys(const std::vector<std::string_view>& keys) const {
  for (const Field& entry : tested_ ? std::vector<Field>() : entries()) {
    if (!contains(keys, entry.key_))
      entry.reject(fmt::format("unknown key '{}'; known here are {}", entry.key_, join({keys.begin(), keys.end()})));
  }
}

Field Field::operator[](std::string_view key) const { return child(node_[key], key); }

Field Field::required(std::string_view key) const {
  Field value = (*this)[key];
  if (!value) reject(fmt::format("the key '{}' is missing", key));
  return value;
}

std::vector<Field> Field::entries() const {
  if (*this && !isMap()) reject(fmt::format("'{}' must be a map of keys to values", key_));
  const std::vector<Yaml> values = node_.children();
  std::vector<Field> all;
  all.reserve(values.size());
  for (const Yaml& value : values) all.push_back(child(value, value.key()));
  return all;
}

std::vector<Field> Field::items() const {
  if (!isList()) return *this ? std::vector<Field>{*this} : std::vector<Field>();
  const std::vector<Yaml> values = node_.children();
  std::vector<Field> all;
  all.reserve(values.size());
  for (const Yaml& value : values) {
    if (!all.emplace_back(child(value, key_))) all.back().reject(fmt::format("'{}' has an empty item", key_));
  }
  return all;
}

std::string Field::text(const std::string& fallback) const {
  if (!*this) return fallback;
  if (node_.kind() != Yaml::Kind::Scalar)
    reject(fmt::format("'{}' must be text; quote it if it starts with {{ or [", key_));
  return std::string(node_.scalar());
}

Strings Field::texts() const {
  Strings all;
  for (const Field& item : items()) all.push_back(item.text());
  return all;
}

uint64_t Field::number(uint64_t fallback) const {
  const std::optional<uint64_t> value = !*this ? fallback : parseNumber(text());
  if (!value) reject(fmt::format("'{}' must be a number", key_));
  return *value;
}

size_t Field::choice(const Strings& choices, size_t fallback) const {
  if (!*this) return fallback;
  const auto found = std::ranges::find(choices, lower(text()), lower);
  if (found == choices.end()) reject(fmt::format("'{}' is '{}', but must be one of {}", key_, text(), join(choices)));
  return static_cast<size_t>(found - choices.begin());
}

std::string Field::expression() const {
  try {
    if (*this && !tested_) static_cast<void>(Pattern(text()));
  } catch (const FormatError& error) {
    reject(error.what());
  }
  return text();
}

Template Field::textTemplate() const {
  try {
    return Template(text());
  } catch (const FormatError& error) {
    reject(error.what());
  }
}

std::vector<Template> Field::templates() const {
  std::vector<Template> all;
  for (const Field& item : items()) all.push_back(item.textTemplate());
  return all;
}

Templates Field::namedTemplates() const {
  Templates all;
  for (const Field& entry : entries()) all[entry.key()] = entry.templates();
  return all;
}

Facts Field::facts() const {
  Facts all;
  for (const Field& entry : entries()) all.set(entry.key(), valuesFrom(entry.texts()));
  return all;
}

Condition Field::comparison() const {
  using Kind = Condition::Kind;
  const Reference subject{key()};
  if (!isMap()) return {Kind::Equals, {}, subject, templates()};
  static const std::map<std::string, Kind> kinds = {
      {"like", Kind::Like}, {"matches", Kind::Matches}, {"at_least", Kind::AtLeast}, {"below", Kind::Below}};
  allowKeys({"like", "matches", "at_least", "below", "exists", "not"});
  Condition all;
  for (const Field& test : entries()) {
    if (test.key() == "exists") {
      const Condition exists{Kind::Exists, {}, subject};
      all.parts.push_back(test.flag() ? exists : Condition{Kind::Not, {exists}});
    } else if (test.key() == "not") {
      all.parts.push_back({Kind::Not, {{Kind::Equals, {}, subject, test.templates()}}});
    } else {
      if (test.key() == "matches") static_cast<void>(test.expression());
      all.parts.push_back({kinds.at(test.key()), {}, subject, test.templates()});
    }
  }
  return all;
}

Condition Field::condition() const {
  Condition all;
  for (const Field& entry : entries()) {
    if (entry.key() == "not") {
      all.parts.push_back({Condition::Kind::Not, {entry.condition()}});
    } else if (entry.key() == "all" || entry.key() == "any") {
      Condition& group =
          all.parts.emplace_back(Condition{entry.key() == "all" ? Condition::Kind::All : Condition::Kind::Any});
      if (!entry.isList()) entry.reject(fmt::format("'{}' must be a list of conditions", entry.key()));
      for (const Field& item : entry.items()) group.parts.push_back(item.condition());
    } else {
      all.parts.push_back(entry.comparison());
    }
  }
  return all;
}

Yaml gunzippedYaml(std::string_view gzipped) {
  const auto bytes = std::make_shared<const std::string>(decompress(gzipped));
  return Yaml(*bytes, bytes);
}

Yaml parseRuleFile(const std::string& file, std::string_view text) {
  try {
    return parseYaml(text);
  } catch (const FormatError& error) {
    throw InputError("bad-rules", fmt::format("{}:{}", file, error.what()));
  }
}

}  // namespace npu_doctor
