#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace npu_doctor {

/// A YAML value that knows its line and keeps every scalar as written, so that 2.10 stays 2.10.
///
/// It is a view of packed bytes, which are ready to use wherever they lie. A value is its kind (one byte), its line,
/// the length of its key and that of its content (each in LEB128, seven bits a byte), then the key and the content. The
/// content of a list or map is its values. cmake/pack_rules.py writes the same.
class Yaml {
 public:
  /// Only the build makes a `Gzipped` value. Its one child is a scalar that holds the real value, compressed.
  enum class Kind { Null, Scalar, List, Map, Gzipped };

  Yaml() = default;
  /// The bytes are trusted, and must outlive this unless `owner` holds them.
  explicit Yaml(std::string_view packed, std::shared_ptr<const std::string> owner = nullptr)
      : bytes_(packed), owner_(std::move(owner)) {}

  [[nodiscard]] Kind kind() const { return bytes_.empty() ? Kind::Null : static_cast<Kind>(bytes_.front()); }
  [[nodiscard]] int line() const;
  /// In a map, the key that this value has.
  [[nodiscard]] std::string_view key() const;
  [[nodiscard]] std::string_view scalar() const;
  [[nodiscard]] std::vector<Yaml> children() const;
  /// Null, on line 0, if this is no map with that key.
  [[nodiscard]] Yaml operator[](std::string_view name) const;
  [[nodiscard]] std::string_view packed() const { return bytes_; }

 private:
  std::string_view bytes_;
  std::shared_ptr<const std::string> owner_;
};

/// Throws FormatError, whose message starts with "LINE: ". A repeated key is an error.
Yaml parseYaml(std::string_view text);

}  // namespace npu_doctor
