// Finds what would stop the changes, before any is made.
#include <fcntl.h>
#include <fmt/format.h>
#include <linux/magic.h>
#include <sys/statvfs.h>
#include <sys/vfs.h>

#include "journal_store.h"
#include "npu_doctor/base/error.h"

namespace npu_doctor {
namespace {

constexpr std::string_view kBelongsInImage = "Make the changes in the image's build.";

/// The tmpfs of an initramfs does not count, since it is the whole system and hides no other.
bool isOverlay(const OpenFolder& folder) {
  constexpr int kAufsMagic = 0x61756673;
  struct statfs system {};
  return fstatfs(folder.descriptor().get(), &system) == 0 &&
         (system.f_type == OVERLAYFS_SUPER_MAGIC || system.f_type == kAufsMagic);
}

bool isReadOnly(const OpenFolder& folder) {
  struct statvfs system {};
  return fstatvfs(folder.descriptor().get(), &system) == 0 && (system.f_flag & ST_RDONLY) != 0;
}

bool mayWriteIn(const OpenFolder& folder) { return faccessat(folder.descriptor().get(), ".", W_OK | X_OK, 0) == 0; }

/// Only root can give a draft to another owner.
bool mayKeepOwner(const Destination& destination, const std::string& path) {
  const FolderWalk walk = walkTo(destination, dirName(path));
  if (geteuid() == 0 || !walk.arrived() || isOnFat(walk.deepest.descriptor())) return true;
  const std::optional<struct stat> status = walk.deepest.statusOf(baseName(path));
  return !status || status->st_uid == geteuid();
}

std::string lackOfRights(const std::string& path) {
  if (geteuid() == 0) return fmt::format("Even root may not change {}. {}", printable(path), kBelongsInImage);
  return fmt::format("This account may not change {}, so run it with sudo.", printable(path));
}

std::string obstacleInFolders(const Destination& destination, const Strings& folders) {
  std::string missingRights;
  for (const std::string& folder : folders) {
    const FolderWalk walk = walkTo(destination, folder);
    if (isReadOnly(walk.deepest))
      return fmt::format("{} is on a read-only file system. {}", printable(folder), kBelongsInImage);
    if (walk.isBlocked()) {
      return fmt::format("{} is a link or a file, where a folder is needed. {}",
                         printable(joinPath(walk.deepest.path(), walk.missing.front())), kBelongsInImage);
    }
    // The other obstacles are told first, because sudo would not remove them.
    if (missingRights.empty() && !mayWriteIn(walk.deepest)) missingRights = lackOfRights(folder);
  }
  return missingRights;
}

std::string firstObstacle(const Destination& destination, const Changes& changes) {
  if (destination.isThisMachine && isOverlay(walkTo(destination, "/").deepest))
    return fmt::format("The root file system is an overlay, where a change may not last. {}", kBelongsInImage);
  Strings folders;
  for (const FileChange& change : changes.files) {
    if (!isPlainPath(change.path)) return fmt::format("{} is not a plain path in the target.", printable(change.path));
    addOnce(folders, dirName(change.path));
  }
  folders.push_back(JournalStore(destination).path());
  if (std::string obstacle = obstacleInFolders(destination, folders); !obstacle.empty()) return obstacle;
  for (const FileChange& change : changes.files)
    if (!mayKeepOwner(destination, change.path)) return lackOfRights(change.path);
  return "";
}

}  // namespace

std::string whyNotApplicable(const Destination& destination, const Changes& changes) {
  if (changes.files.empty() && changes.groups.empty()) return "";
  try {
    return firstObstacle(destination, changes);
  } catch (const InputError& error) {
    return fmt::format("npu-doctor {}.", error.what());
  }
}

}  // namespace npu_doctor
