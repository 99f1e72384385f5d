#include "folder_walk.h"

#include <fcntl.h>
#include <sys/file.h>

#include <climits>

#include "npu_doctor/base/error.h"

namespace npu_doctor {
namespace {

Destination::Mount mountHolding(const Destination& destination, const std::string& folder) {
  Destination::Mount deepest{destination.root, "/"};
  for (const Destination::Mount& mount : destination.mounts) {
    const bool holdsFolder = joinPath(folder, "").starts_with(joinPath(mount.at, ""));
    if (holdsFolder && mount.at.size() >= deepest.at.size()) deepest = mount;
  }
  return deepest;
}

OpenFolder openMount(const Destination::Mount& mount) {
  Descriptor folder(open(mount.folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (!folder) throwCannot("read", mount.folder, errno);
  return {std::move(folder), mount.at};
}

dev_t deviceOf(const OpenFolder& folder) {
  struct stat status {};
  fstat(folder.descriptor().get(), &status);
  return status.st_dev;
}

/// Gives where the last part of the path points, if it is a link.
std::optional<std::string> linkAt(const Destination& destination, const std::string& path) {
  const FolderWalk walk = walkTo(destination, path);
  if (walk.missing.size() != 1) return std::nullopt;
  const std::optional<FileSnapshot> file = walk.deepest.read(walk.missing.front());
  if (!file || file->state.kind != FileState::Kind::Link) return std::nullopt;
  return file->state.content;
}

}  // namespace

bool isPlainPath(const std::string& path) {
  if (!path.starts_with('/') || path.size() >= PATH_MAX || path.find('\0') != std::string::npos) return false;
  return std::ranges::none_of(splitKeepingEmpty(path.substr(1), '/'),
                              [](const std::string& name) { return name.empty() || name == "." || name == ".."; });
}

FolderWalk walkTo(const Destination& destination, const std::string& folder) {
  const Destination::Mount mount = mountHolding(destination, folder);
  FolderWalk walk{openMount(mount), split(joinPath(folder, "").substr(mount.at.size()), "/"), mount.at};
  while (!walk.arrived()) {
    std::optional<OpenFolder> next = walk.deepest.subfolder(walk.missing.front());
    if (!next) break;
    if (deviceOf(*next) != deviceOf(walk.deepest)) walk.mountPoint = next->path();
    walk.deepest = std::move(*next);
    walk.missing.erase(walk.missing.begin());
  }
  return walk;
}

std::string resolveInTarget(const Destination& destination, const std::string& folder) {
  constexpr int kMostLinks = 40;
  std::string resolved = "/";
  Strings remaining = split(folder, "/");
  for (int links = 0; !remaining.empty();) {
    const std::string name = remaining.front();
    remaining.erase(remaining.begin());
    if (name == ".") continue;
    if (name == "..") {
      resolved = dirName(resolved);
    } else if (const std::optional<std::string> link = linkAt(destination, joinPath(resolved, name))) {
      if (++links > kMostLinks) throwCannot("read", folder, ELOOP);
      if (link->starts_with('/')) resolved = "/";
      const Strings names = split(*link, "/");
      remaining.insert(remaining.begin(), names.begin(), names.end());
    } else {
      resolved = joinPath(resolved, name);
    }
  }
  return resolved;
}

OpenFolder makeFolders(const Destination& destination, const std::string& folder) {
  FolderWalk walk = walkTo(destination, folder);
  for (const std::string& name : walk.missing) walk.deepest = walk.deepest.makeSubfolder(name, 0755);
  return std::move(walk.deepest);
}

void removeEmptyFolders(const Destination& destination, std::string folder, size_t count) {
  for (; count > 0 && folder != mountHolding(destination, folder).at; --count) {
    const FolderWalk parent = walkTo(destination, dirName(folder));
    if (parent.arrived()) parent.deepest.removeSubfolderIfEmpty(baseName(folder));
    folder = dirName(folder);
  }
}

OpenFolder lockDestination(const Destination& destination) {
  // The root is the one folder that is there both before the first run and after the last.
  OpenFolder root = openMount({destination.root, "/"});
  if (flock(root.descriptor().get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    throw InputError("unwritable-output", "another npu-doctor fix is at work on this target; try again when it ends");
  return root;
}

}  // namespace npu_doctor
