#include "npu_doctor/system/boot/running_tree.h"

#include <fmt/format.h>

#include "npu_doctor/base/error.h"
#include "npu_doctor/base/pattern.h"

namespace npu_doctor {
namespace {

const std::string kUnpacked = "/sys/firmware/devicetree/base";
const std::string kBlob = "/sys/firmware/fdt";

void readNode(const Target& state, const std::string& folder, DeviceTree& tree, const TreeNode* parent, int depth) {
  TreeNode& node = tree.addNode(parent, baseName(folder));
  for (const std::string& name : state.list(folder).valueOr()) {
    if (name.starts_with("security-")) continue;  // The kernel shows these properties to root alone.
    const std::string path = joinPath(folder, name);
    if (!state.is(FileKind::Directory, path)) {
      node.properties[name] = state.text(path).valueOr();
    } else if (depth < 64 && !state.readLink(path)) {
      readNode(state, path, tree, &node, depth + 1);
    }
  }
}

}  // namespace

BoardIdentity readRunningBoard(const Target& state) {
  BoardIdentity board;
  // What cannot be read here is taken from the blob.
  const ReadErrors errors = state.reads().capture([&] {
    board = {state.line(kUnpacked + "/model").valueOr(), splitAtNul(state.text(kUnpacked + "/compatible").valueOr())};
  });
  if (errors.empty() && !board.compatible.empty()) return board;
  const auto tree = readRunningTree(state);
  return tree ? BoardIdentity{(*tree)->root().text("model"), (*tree)->root().strings("compatible")} : board;
}

Read<std::shared_ptr<const DeviceTree>> readRunningTree(const Target& state) {
  Unknown unknown{"/sys/firmware does not show the running device tree", "run npu-doctor on the host, as root"};
  // The blob is one read, but is for root only and lacks the overlays that were applied after boot.
  const bool changedSinceBoot = !state.glob({"/sys/kernel/config/device-tree/overlays/*"}).empty();
  Read<FilePtr> blob = Absent{};
  const ReadErrors ofBlob = state.reads().capture([&] { blob = changedSinceBoot ? Absent{} : state.open(kBlob); });
  try {
    if (blob) return std::make_shared<DeviceTree>(DeviceTree::fromBlob((*blob)->all()));
  } catch (const FormatError& error) {
    unknown = {fmt::format("{}: {}", kBlob, error.what())};
  }
  if (!state.text(kUnpacked + "/compatible")) {
    state.reads().add(ofBlob);
    return unknown;
  }
  auto tree = std::make_shared<DeviceTree>();
  readNode(state, kUnpacked, *tree, nullptr, 0);
  return tree;
}

std::optional<int64_t> bootTimeOf(const Target& state) {
  const auto started = Pattern(R"(btime (?P<seconds>\d+))").search(state.text("/proc/stat").valueOr());
  if (!started) return std::nullopt;
  return static_cast<int64_t>(parseNumber(started->captures.at("seconds")).value_or(0));
}

}  // namespace npu_doctor
