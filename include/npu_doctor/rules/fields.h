#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "npu_doctor/formats/yaml.h"
#include "npu_doctor/rules/condition.h"

namespace npu_doctor {

using Templates = std::map<std::string, std::vector<Template>, std::less<>>;

/// A YAML value of a rule file, read strictly. Every complaint is an InputError that starts with FILE:LINE.
class Field {
 public:
  /// A whole document, which messages call `name`. `file` must outlive this. One that is `tested` is not searched for
  /// unknown keys and invalid expressions again.
  Field(Yaml document, const std::string& file, std::string_view name, bool tested = false)
      : node_(std::move(document)), file_(&file), key_(name), tested_(tested) {}

  explicit operator bool() const { return node_.kind() != Yaml::Kind::Null; }
  [[nodiscard]] std::string key() const { return std::string(key_); }
  [[nodiscard]] std::string origin() const;
  [[nodiscard]] bool isTested() const { return tested_; }
  [[nodiscard]] bool isMap() const { return node_.kind() == Yaml::Kind::Map; }
  [[nodiscard]] bool isList() const { return node_.kind() == Yaml::Kind::List; }
  [[noreturn]] void reject(const std::string& complaint) const;

  /// This must be a map, or absent, with no other keys than these.
  void allowKeys(const std::vector<std::string_view>& keys) const;
  /// The key must outlive the result.
  Field operator[](std::string_view key) const;
  [[nodiscard]] Field required(std::string_view key) const;
  [[nodiscard]] std::vector<Field> entries() const;
  /// A list's items; anything else counts as a list of one.
  [[nodiscard]] std::vector<Field> items() const;

  [[nodiscard]] std::string text(const std::string& fallback = "") const;
  [[nodiscard]] Strings texts() const;
  [[nodiscard]] bool flag() const { return choice({"false", "true"}) == 1; }
  [[nodiscard]] uint64_t number(uint64_t fallback = 0) const;
  /// The index of the value among the choices.
  [[nodiscard]] size_t choice(const Strings& choices, size_t fallback = 0) const;
  /// A valid regular expression.
  [[nodiscard]] std::string expression() const;
  [[nodiscard]] Template textTemplate() const;
  [[nodiscard]] std::vector<Template> templates() const;
  [[nodiscard]] Templates namedTemplates() const;
  [[nodiscard]] Facts facts() const;
  [[nodiscard]] Condition condition() const;

 private:
  [[nodiscard]] Condition comparison() const;

  [[nodiscard]] Field child(Yaml node, std::string_view key) const;

  Yaml node_;
  const std::string* file_;
  std::string_view key_;
  int line_ = 1;  ///< Of a key that is not there, that of its map.
  bool tested_;
};

/// The packed value that these gzipped bytes hold.
Yaml gunzippedYaml(std::string_view gzipped);
/// Throws InputError.
Yaml parseRuleFile(const std::string& file, std::string_view text);

}  // namespace npu_doctor
