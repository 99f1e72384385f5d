#include "file_attributes.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <linux/limits.h>
#include <linux/magic.h>
#include <sys/vfs.h>
#include <sys/xattr.h>

#include <array>

#include "npu_doctor/base/text.h"

namespace npu_doctor {
namespace {

constexpr const char* kAccessList = "system.posix_acl_access";

/// A link cannot be opened, so its extended attributes are reached through its open folder.
std::string pathThroughProc(const Descriptor& folder, const std::string& name) {
  return fmt::format("/proc/self/fd/{}/{}", folder.get(), name);
}

/// `list` and `get` stand for listxattr and getxattr without their first argument.
template <class List, class Get>
std::optional<FileAttributes> collectAttributes(const struct stat& status, List list, Get get) {
  FileAttributes attributes{status.st_mode & 07777U, {{status.st_uid, status.st_gid}}, status.st_mtim};
  std::string buffer(XATTR_SIZE_MAX, '\0');
  const ssize_t listLength = list(buffer.data(), buffer.size());
  if (listLength < 0 && (errno == ENOTSUP || errno == ENOENT)) return attributes;
  if (listLength < 0) return std::nullopt;
  for (const std::string& name : splitAtNul(buffer.substr(0, listLength))) {
    const ssize_t length = get(name.c_str(), buffer.data(), buffer.size());
    if (length < 0) return std::nullopt;
    attributes.extended[name] = buffer.substr(0, length);
  }
  return attributes;
}

/// Whether a call worked, or failed only because the file system has no such thing.
bool isSetIfSupported(int result, const Descriptor& file) {
  return result == 0 || errno == ENOTSUP || errno == ENOSYS || isOnFat(file);
}

/// Setting a label can be forbidden even if it would change nothing.
bool hasExtended(const FileAttributes& attributes, const std::string& name, const std::string& value) {
  const auto found = attributes.extended.find(name);
  return found != attributes.extended.end() && found->second == value;
}

std::array<timespec, 2> onlyModification(const FileAttributes& attributes) {
  constexpr timespec kUnchanged{0, UTIME_OMIT};
  return {kUnchanged, attributes.modified.value_or(kUnchanged)};
}

}  // namespace

bool isContentSignature(const std::string& attribute) {
  return attribute == "security.ima" || attribute == "security.evm";
}

bool isOnFat(const Descriptor& file) {
  constexpr int kExfatMagic = 0x2011bab0;
  struct statfs system {};
  return fstatfs(file.get(), &system) == 0 && (system.f_type == MSDOS_SUPER_MAGIC || system.f_type == kExfatMagic);
}

std::optional<FileAttributes> attributesOfFile(const Descriptor& file) {
  struct stat status {};
  if (fstat(file.get(), &status) != 0) return std::nullopt;
  return collectAttributes(
      status, [&](auto... rest) { return flistxattr(file.get(), rest...); },
      [&](auto... rest) { return fgetxattr(file.get(), rest...); });
}

std::optional<FileAttributes> attributesOfLink(const Descriptor& folder, const std::string& name) {
  struct stat status {};
  if (fstatat(folder.get(), name.c_str(), &status, AT_SYMLINK_NOFOLLOW) != 0) return std::nullopt;
  const std::string path = pathThroughProc(folder, name);
  return collectAttributes(
      status, [&](auto... rest) { return llistxattr(path.c_str(), rest...); },
      [&](auto... rest) { return lgetxattr(path.c_str(), rest...); });
}

bool setFileAttributes(const Descriptor& file, const FileAttributes& attributes) {
  // The owner comes first, because changing it clears capabilities and the set-user-ID bit.
  if (const auto& owner = attributes.owner) {
    if (!isSetIfSupported(fchown(file.get(), owner->user, owner->group), file)) return false;
    // A file that stands in for another must not gain the default ACL of its folder.
    fremovexattr(file.get(), kAccessList);
  }
  const std::optional<FileAttributes> present = attributesOfFile(file);
  if (!present) return false;
  for (const auto& [name, value] : attributes.extended) {
    if (hasExtended(*present, name, value)) continue;
    const int result = fsetxattr(file.get(), name.c_str(), value.data(), value.size(), 0);
    // The kernel may insist on computing a signature itself.
    if (!isSetIfSupported(result, file) && !isContentSignature(name)) return false;
  }
  futimens(file.get(), onlyModification(attributes).data());
  return isSetIfSupported(fchmod(file.get(), attributes.mode), file);
}

bool setLinkAttributes(const Descriptor& folder, const std::string& name, const FileAttributes& attributes) {
  if (const auto& owner = attributes.owner) {
    const int result = fchownat(folder.get(), name.c_str(), owner->user, owner->group, AT_SYMLINK_NOFOLLOW);
    if (!isSetIfSupported(result, folder)) return false;
  }
  const std::optional<FileAttributes> present = attributesOfLink(folder, name);
  if (!present) return false;
  const std::string path = pathThroughProc(folder, name);
  for (const auto& [key, value] : attributes.extended) {
    if (hasExtended(*present, key, value)) continue;
    const int result = lsetxattr(path.c_str(), key.c_str(), value.data(), value.size(), 0);
    if (!isSetIfSupported(result, folder) && !isContentSignature(key)) return false;
  }
  utimensat(folder.get(), name.c_str(), onlyModification(attributes).data(), AT_SYMLINK_NOFOLLOW);
  return true;
}

}  // namespace npu_doctor
