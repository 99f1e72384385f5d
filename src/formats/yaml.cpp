#include "npu_doctor/formats/yaml.h"

#include <fmt/format.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <cstdint>
#include <cstring>
#include <map>
#include <optional>
#include <set>
#include <sstream>

#include "npu_doctor/base/error.h"

namespace npu_doctor {
namespace {

constexpr size_t kMaxNodes = 1'000'000;
constexpr size_t kMaxBytes = size_t{64} << 20U;

struct Header {
  uint32_t line = 0;
  uint32_t keyLength = 0;
  uint32_t contentLength = 0;
  uint32_t size = 1;
};

uint32_t takeNumber(const char*& at) {
  uint32_t number = static_cast<uint8_t>(*at++);
  if (number < 0x80) return number;
  number &= 0x7fU;
  for (uint32_t shift = 7, byte = 0x80; byte >= 0x80; shift += 7) {
    byte = static_cast<uint8_t>(*at++);
    number |= (byte & 0x7fU) << shift;
  }
  return number;
}

inline Header headerOf(std::string_view value) {
  if (value.empty()) return {.size = 0};
  const char* at = value.data() + 1;
  return {takeNumber(at), takeNumber(at), takeNumber(at), static_cast<uint32_t>(at - value.data())};
}

std::string_view keyOf(std::string_view value) {
  const Header header = headerOf(value);
  return value.substr(header.size, header.keyLength);
}

std::string_view contentOfValue(std::string_view value) {
  const Header header = headerOf(value);
  return value.substr(header.size + header.keyLength);
}

std::string_view takeValue(std::string_view& values) {
  const Header header = headerOf(values);
  const std::string_view first = values.substr(0, header.size + header.keyLength + header.contentLength);
  values.remove_prefix(first.size());
  return first;
}

class Packer : public YAML::EventHandler {
 public:
  std::string document;

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    add({Yaml::Kind::Null, mark.line + 1}, anchor);
  }
  void OnAlias(const YAML::Mark& /*mark*/, YAML::anchor_t anchor) override {
    nodes_ += anchors_[anchor].count;
    add(anchors_[anchor], YAML::NullAnchor);
  }
  void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                const std::string& value) override {
    add({Yaml::Kind::Scalar, mark.line + 1, value}, anchor);
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open_.push_back({{Yaml::Kind::List, mark.line + 1}, anchor});
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open_.push_back({{Yaml::Kind::Map, mark.line + 1}, anchor});
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  struct Node {
    Yaml::Kind kind = Yaml::Kind::Null;
    int line = 0;
    std::string content = {};
    size_t count = 1;  ///< With all that it holds.
  };
  struct Open {
    Node node;
    YAML::anchor_t anchor;
    std::optional<Node> key = {};
    std::set<std::string> keys = {};
  };

  static void pack(std::string& to, const Node& node, int line, const std::string& key) {
    if (to.size() + node.content.size() > kMaxBytes)
      throw FormatError(fmt::format("{}: over the limit of 64 MiB", line));
    to += static_cast<char>(node.kind);
    for (size_t number : {static_cast<size_t>(line), key.size(), node.content.size()}) {
      for (; number >= 0x80; number >>= 7U) to += static_cast<char>(number | 0x80U);
      to += static_cast<char>(number);
    }
    to.append(key).append(node.content);
  }

  void close() {
    const Open finished = std::move(open_.back());
    open_.pop_back();
    add(finished.node, finished.anchor);
  }

  void add(const Node& node, YAML::anchor_t anchor) {
    if (++nodes_ > kMaxNodes) throw FormatError(fmt::format("{}: over the limit of a million values", node.line));
    if (anchor != YAML::NullAnchor) anchors_[anchor] = node;
    if (open_.empty()) return pack(document, node, node.line, "");
    Open& parent = open_.back();
    if (parent.node.kind == Yaml::Kind::List || parent.key) {
      const Node key = std::exchange(parent.key, std::nullopt).value_or(Node{.line = node.line});
      pack(parent.node.content, node, key.line, key.content);
      parent.node.count += node.count;
    } else if (node.kind != Yaml::Kind::Scalar) {
      throw FormatError(fmt::format("{}: a key must be plain text", node.line));
    } else if (!parent.keys.insert(node.content).second) {
      throw FormatError(fmt::format("{}: the key '{}' stands twice", node.line, node.content));
    } else {
      parent.key = node;
    }
  }

  std::vector<Open> open_;
  std::map<YAML::anchor_t, Node> anchors_;
  size_t nodes_ = 0;
};

/// YAML ends a line at a lone CR too, but yaml-cpp does not. UTF-16, which has NUL bytes, is left as it is.
std::string withLineFeeds(std::string text) {
  if (text.find('\0') != std::string::npos) return text;
  for (size_t at = text.find('\r'); at != std::string::npos; at = text.find('\r', at + 1)) {
    if (text[at + 1] != '\n') text[at] = '\n';
  }
  return text;
}

}  // namespace

int Yaml::line() const { return static_cast<int>(headerOf(bytes_).line); }

std::string_view Yaml::key() const { return keyOf(bytes_); }

std::string_view Yaml::scalar() const { return kind() == Kind::Scalar ? contentOfValue(bytes_) : ""; }

std::vector<Yaml> Yaml::children() const {
  constexpr size_t kUsualCount = 8;
  std::vector<Yaml> all;
  all.reserve(kUsualCount);
  for (std::string_view rest = kind() == Kind::Scalar ? "" : contentOfValue(bytes_); !rest.empty();)
    all.emplace_back(takeValue(rest), owner_);
  return all;
}

Yaml Yaml::operator[](std::string_view name) const {
  for (std::string_view rest = kind() == Kind::Map ? contentOfValue(bytes_) : ""; !rest.empty();) {
    const Header header = headerOf(rest);
    const size_t size = header.size + header.keyLength + header.contentLength;
    if (header.keyLength == name.size() && rest.substr(header.size).starts_with(name))
      return Yaml(rest.substr(0, size), owner_);
    rest.remove_prefix(size);
  }
  return {};
}

Yaml parseYaml(std::string_view text) {
  std::istringstream stream(withLineFeeds(std::string(text)));
  Packer builder;
  try {
    YAML::Parser parser(stream);
    parser.HandleNextDocument(builder);
    if (Packer second; parser.HandleNextDocument(second) && Yaml(second.document).kind() != Yaml::Kind::Null) {
      throw FormatError(
          fmt::format("{}: a second YAML document starts here; use one file for each", Yaml(second.document).line()));
    }
  } catch (const YAML::Exception& error) {
    throw FormatError(fmt::format("{}: {}", error.mark.line + 1, error.msg));
  }
  const auto packed = std::make_shared<const std::string>(std::move(builder.document));
  return Yaml(*packed, packed);
}

}  // namespace npu_doctor
