#include "npu_doctor/inference/profile_folder.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

#include <cstdlib>

namespace npu_doctor {

ProfileFolder::ProfileFolder(uid_t owner) {
  if (mkdtemp(path_.data()) == nullptr) {
    path_.clear();
    return;
  }
  // The owner may be another account, which could put links there. So its files are reached only through this
  // descriptor, and no link is followed.
  folder_ = Descriptor(open(path_.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
  usable_ = folder_ && (owner == geteuid() || fchown(folder_.get(), owner, static_cast<gid_t>(-1)) == 0);
}

ProfileFolder::~ProfileFolder() {
  for (const std::string& name : names()) unlinkat(folder_.get(), name.c_str(), 0);
  if (!path_.empty()) rmdir(path_.c_str());
}

Strings ProfileFolder::names() const {
  Strings found;
  DIR* listing = folder_ ? fdopendir(openat(folder_.get(), ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC)) : nullptr;
  if (listing == nullptr) return found;
  while (const dirent* entry = readdir(listing)) {
    if (entry->d_name[0] != '.') found.emplace_back(entry->d_name);
  }
  closedir(listing);
  return found;
}

Descriptor ProfileFolder::openProfile() const {
  for (const std::string& name : names()) {
    Descriptor file(openat(folder_.get(), name.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
    struct stat status {};
    if (file && fstat(file.get(), &status) == 0 && S_ISREG(status.st_mode)) return file;
  }
  return Descriptor();
}

}  // namespace npu_doctor
