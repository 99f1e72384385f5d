#include "npu_doctor/compare/trees.h"

#include <fmt/format.h>

#include "npu_doctor/base/bytes.h"
#include "npu_doctor/survey/survey.h"

namespace npu_doctor {

namespace {

/// Properties that list providers, each with the provider's property that says how many cells follow its phandle.
const std::map<std::string, std::string, std::less<>> kReferences = {{"memory-region", ""},
                                                                     {"cores", ""},
                                                                     {"sram", ""},
                                                                     {"operating-points-v2", ""},
                                                                     {"nvmem-cells", ""},
                                                                     {"interrupt-parent", ""},
                                                                     {"power-domains", "#power-domain-cells"},
                                                                     {"clocks", "#clock-cells"},
                                                                     {"assigned-clocks", "#clock-cells"},
                                                                     {"assigned-clock-parents", "#clock-cells"},
                                                                     {"resets", "#reset-cells"},
                                                                     {"mboxes", "#mbox-cells"},
                                                                     {"iommus", "#iommu-cells"},
                                                                     {"interconnects", "#interconnect-cells"},
                                                                     {"interrupts-extended", "#interrupt-cells"}};

/// For each cell, the node that it names; null for a plain number.
std::vector<const TreeNode*> providersIn(const DeviceTree& tree, const TreeNode& node, const std::string& property) {
  const std::vector<uint32_t> cells = node.cells(property);
  std::vector<const TreeNode*> named(cells.size());
  const auto known = kReferences.find(property);
  if (known == kReferences.end() && !property.ends_with("-supply")) return named;
  for (size_t at = 0; at < cells.size(); ++at) {
    const TreeNode* provider = named[at] = tree.withPhandle(cells[at]);
    const std::vector<uint32_t> count =
        provider == nullptr || known == kReferences.end() ? std::vector<uint32_t>() : provider->cells(known->second);
    at += count.empty() ? 0 : count.front();
  }
  return named;
}

/// The size or the ranges of a reserved region. It is empty for any other property.
std::string memoryInWords(const TreeNode& node, const std::string& property) {
  if (dirName(node.path) != "/reserved-memory") return "";
  const std::string& bytes = node.properties.at(property);
  if (property == "size" && (bytes.size() == 4 || bytes.size() == 8)) return sizeInWords(bigEndian(bytes));
  Strings ranges;
  for (const MemoryRange& range : property == "reg" ? node.ranges() : std::vector<MemoryRange>())
    ranges.push_back(fmt::format("{} at {}", sizeInWords(range.size), hex(range.start)));
  return join(ranges);
}

std::string valueOf(const DeviceTree& tree, const TreeNode& node, const std::string& property) {
  const std::string& bytes = node.properties.at(property);
  if (bytes.empty()) return "set";
  if (std::string memory = memoryInWords(node, property); !memory.empty()) return memory;
  const bool isText =
      bytes.front() != '\0' && bytes.back() == '\0' &&
      std::ranges::all_of(bytes, [](char byte) { return byte == '\0' || (byte >= ' ' && byte <= '~'); }) &&
      !hasText(bytes, std::string_view("\0\0", 2));
  if (isText) return join(node.strings(property));
  const std::vector<const TreeNode*> named = providersIn(tree, node, property);
  Strings words;
  for (const uint32_t cell : node.cells(property))
    words.push_back(named[words.size()] == nullptr ? hex(cell) : "&" + named[words.size()]->path);
  return fmt::format("<{}>", join(words, " "));
}

class TreeComparison {
 public:
  TreeComparison(const DeviceTree& good, const DeviceTree& bad) : good_(good), bad_(bad) {}

  /// `only` is a shell pattern for the properties that count.
  void compareNode(const std::string& path, std::string_view only) {
    if (contains(compared_, path)) return;
    compared_.push_back(path);
    const TreeNode* good = good_.at(path);
    const TreeNode* bad = bad_.at(path);
    const Area area = path.starts_with("/reserved-memory") ? Area::Memory : Area::DeviceTree;
    if (good == nullptr || bad == nullptr) {
      const bool belowAnother = std::ranges::any_of(differences, [&](const Difference& other) {
        return path.starts_with(other.subject + "/") && (!other.good || !other.bad);
      });
      if (!belowAnother)
        differences.push_back({area, path, outline(good_, good), outline(bad_, bad), {baseName(path)}});
      return;
    }
    Strings inGood;
    Strings inBad;
    for (const std::string& name : propertiesOf(*good, *bad)) {
      if (!globMatches(only, name) || globMatches("phandle|linux,phandle|name|" + kIdentifyingNames, name) ||
          areSame(*good, *bad, name))
        continue;
      inGood.push_back(setting(good_, *good, name));
      inBad.push_back(setting(bad_, *bad, name));
    }
    if (!inGood.empty()) differences.push_back({area, path, join(inGood, "; "), join(inBad, "; "), {baseName(path)}});
  }

  std::vector<Difference> differences;

 private:
  static Strings propertiesOf(const TreeNode& good, const TreeNode& bad) {
    Strings names;
    for (const TreeNode* node : {&good, &bad}) {
      for (const auto& [name, value] : node->properties) addOnce(names, name);
    }
    return names;
  }

  static std::string setting(const DeviceTree& tree, const TreeNode& node, const std::string& name) {
    if (name == "status" && (!node.has(name) || node.text(name) == "ok")) return "status = okay";
    return node.has(name) ? fmt::format("{} = {}", name, valueOf(tree, node, name)) : "no " + name;
  }

  static std::optional<std::string> outline(const DeviceTree& tree, const TreeNode* node) {
    if (node == nullptr) return std::nullopt;
    Strings settings = {setting(tree, *node, "status")};
    for (const char* name : {"compatible", "reg", "size"}) {
      if (node->has(name)) settings.push_back(setting(tree, *node, name));
    }
    return join(settings, "; ");
  }

  [[nodiscard]] bool areSame(const TreeNode& good, const TreeNode& bad, const std::string& name) const {
    if (setting(good_, good, name) == setting(bad_, bad, name)) return true;
    // A vendor's own property may hold phandles too.
    return !kReferences.contains(name) && !globMatches("reg|*size*|#*|interrupts|status", name) &&
           !good.cells(name).empty() && good.properties.at(name).size() % 4 == 0 &&
           std::ranges::equal(good.cells(name), bad.cells(name), [&](uint32_t left, uint32_t right) {
             const TreeNode* one = good_.withPhandle(left);
             const TreeNode* other = bad_.withPhandle(right);
             return left == right || (one != nullptr && other != nullptr && one->path == other->path);
           });
  }

  const DeviceTree& good_;
  const DeviceTree& bad_;
  Strings compared_;
};

}  // namespace

std::vector<Difference> compareTrees(const DeviceTree& good, const DeviceTree& bad, const Strings& selectors) {
  Strings own;
  Strings needed;
  for (const DeviceTree* tree : {&good, &bad}) {
    std::vector<const TreeNode*> nodes = tree->select(selectors);
    for (size_t at = 0; at < nodes.size(); ++at) {
      for (const TreeNode* child : tree->childrenOf(nodes[at]->path)) addOnce(nodes, child);
    }
    for (const TreeNode* node : nodes) {
      own.push_back(node->path);
      for (const TreeNode* above = node->parent; above != nullptr; above = above->parent) needed.push_back(above->path);
      for (const auto& [name, value] : node->properties) {
        for (const TreeNode* provider : providersIn(*tree, *node, name)) {
          if (provider != nullptr)
            (name == "cores" || name == "operating-points-v2" ? own : needed).push_back(provider->path);
        }
      }
    }
    for (const TreeNode* region : tree->childrenOf("/reserved-memory")) own.push_back(region->path);
  }
  TreeComparison comparison(good, bad);
  for (const std::string& path : own) comparison.compareNode(path, "*");
  for (const std::string& path : needed) {
    if (path != "/") comparison.compareNode(path, "status|compatible|regulator-m*-microvolt");
  }
  return comparison.differences;
}

}  // namespace npu_doctor
