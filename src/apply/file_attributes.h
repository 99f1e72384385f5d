// What a file has besides its content.
#pragma once

#include <sys/stat.h>

#include <map>
#include <optional>
#include <string>

#include "npu_doctor/base/descriptor.h"

namespace npu_doctor {

/// The defaults are those of a new file.
struct FileAttributes {
  struct Owner {
    uid_t user = 0;
    gid_t group = 0;
  };

  mode_t mode = 0644;
  std::optional<Owner> owner = {};
  std::optional<timespec> modified = {};
  std::map<std::string, std::string> extended = {};
};

/// Whether an extended attribute vouches for the content, and so would be wrong on any other.
bool isContentSignature(const std::string& attribute);

/// FAT has no modes and no owners. It shows those that it was mounted with.
bool isOnFat(const Descriptor& file);

// These leave the reason in errno if they fail.
std::optional<FileAttributes> attributesOfFile(const Descriptor& file);
std::optional<FileAttributes> attributesOfLink(const Descriptor& folder, const std::string& name);
bool setFileAttributes(const Descriptor& file, const FileAttributes& attributes);
bool setLinkAttributes(const Descriptor& folder, const std::string& name, const FileAttributes& attributes);

}  // namespace npu_doctor
