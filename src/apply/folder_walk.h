// Finds a target's folders without ever leaving the target.
#pragma once

#include "npu_doctor/apply/apply.h"
#include "open_folder.h"

namespace npu_doctor {

/// How far the way to a folder leads.
struct FolderWalk {
  OpenFolder deepest;
  Strings missing = {};         ///< The names that remain below `deepest`.
  std::string mountPoint = {};  ///< Where the file system of `deepest` begins in the target.

  [[nodiscard]] bool arrived() const { return missing.empty(); }
  /// Whether a link or a file stands where the next folder should be.
  [[nodiscard]] bool isBlocked() const { return !arrived() && deepest.statusOf(missing.front()); }
};

/// Whether a path is absolute, names something below the root, and has no `.`, `..` or empty part.
bool isPlainPath(const std::string& path);

/// It follows no link. The path is plain, or is the root.
FolderWalk walkTo(const Destination& destination, const std::string& folder);

/// Resolves links as the target's own system would. The end of the result need not exist.
std::string resolveInTarget(const Destination& destination, const std::string& folder);

OpenFolder makeFolders(const Destination& destination, const std::string& folder);

/// Removes the folder and those above it, `count` in all, as far as they are empty.
void removeEmptyFolders(const Destination& destination, std::string folder, size_t count);

/// Keeps other runs out for as long as the result lives. Throws InputError if one is at work.
OpenFolder lockDestination(const Destination& destination);

}  // namespace npu_doctor
