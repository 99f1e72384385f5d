#include "open_folder.h"

#include <dirent.h>
#include <fcntl.h>
#include <fmt/format.h>

#include <climits>
#include <cstring>
#include <memory>

#include "npu_doctor/base/error.h"

namespace npu_doctor {
namespace {

/// One name is enough, since only one run holds the lock. Programs that read whole folders skip hidden files.
constexpr const char* kDraft = ".npu-doctor.part";
constexpr off_t kLargestFile = off_t{512} << 20;
constexpr int kReadFlags = O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC;

struct ListingCloser {
  void operator()(DIR* listing) const { closedir(listing); }
};

}  // namespace

void throwCannot(std::string_view verb, const std::string& path, int error) {
  const bool lacksRights = (error == EACCES || error == EPERM) && geteuid() != 0;
  throw InputError(verb == "read" ? "unreadable-input" : "unwritable-output",
                   fmt::format("cannot {} {}: {}{}", verb, printable(path), std::strerror(error),
                               lacksRights ? "; run it with sudo" : ""));
}

void OpenFolder::fail(std::string_view verb, const std::string& name) const {
  const int error = errno;
  throwCannot(verb, joinPath(path_, name), error);
}

Strings OpenFolder::names() const {
  const std::unique_ptr<DIR, ListingCloser> listing(fdopendir(openat(descriptor_.get(), ".", kReadFlags)));
  if (!listing) fail("read", "");
  Strings found;
  while (const dirent* entry = readdir(listing.get())) {
    const std::string name = entry->d_name;
    if (name != "." && name != "..") found.push_back(name);
  }
  return found;
}

std::optional<struct stat> OpenFolder::statusOf(const std::string& name) const {
  struct stat status {};
  if (fstatat(descriptor_.get(), name.c_str(), &status, AT_SYMLINK_NOFOLLOW) == 0) return status;
  if (errno != ENOENT) fail("read", name);
  return std::nullopt;
}

std::optional<OpenFolder> OpenFolder::subfolder(const std::string& name) const {
  Descriptor folder(openat(descriptor_.get(), name.c_str(), kReadFlags | O_DIRECTORY));
  if (folder) return OpenFolder(std::move(folder), joinPath(path_, name));
  if (errno != ENOENT && errno != ENOTDIR && errno != ELOOP) fail("read", name);
  return std::nullopt;
}

std::optional<FileSnapshot> OpenFolder::read(const std::string& name) const {
  const std::optional<struct stat> status = statusOf(name);
  if (!status) return FileSnapshot{};
  if (S_ISLNK(status->st_mode)) return readLink(name);
  if (S_ISREG(status->st_mode) && status->st_size <= kLargestFile) return readRegular(name, status->st_size);
  return std::nullopt;
}

std::optional<FileSnapshot> OpenFolder::readRegular(const std::string& name, size_t size) const {
  const Descriptor file(openat(descriptor_.get(), name.c_str(), kReadFlags));
  if (!file) fail("read", name);
  // The byte to spare shows whether the file has grown meanwhile.
  std::string content(size + 1, '\0');
  size_t filled = 0;
  while (const ssize_t length = ::read(file.get(), content.data() + filled, content.size() - filled)) {
    if (length < 0) fail("read", name);
    filled += length;
  }
  if (filled != size) return std::nullopt;
  content.resize(size);
  const std::optional<FileAttributes> attributes = attributesOfFile(file);
  if (!attributes) fail("read", name);
  return FileSnapshot{{FileState::Kind::Regular, std::move(content)}, *attributes};
}

std::optional<FileSnapshot> OpenFolder::readLink(const std::string& name) const {
  std::string content(PATH_MAX, '\0');
  const ssize_t length = readlinkat(descriptor_.get(), name.c_str(), content.data(), content.size());
  if (length < 0) fail("read", name);
  const std::optional<FileAttributes> attributes = attributesOfLink(descriptor_, name);
  if (!attributes) fail("read", name);
  return FileSnapshot{{FileState::Kind::Link, content.substr(0, length)}, *attributes};
}

bool OpenFolder::holds(const std::string& name, const FileState& state) const {
  const std::optional<FileSnapshot> file = read(name);
  return file && file->state == state;
}

OpenFolder OpenFolder::makeSubfolder(const std::string& name, mode_t mode) const {
  if (mkdirat(descriptor_.get(), name.c_str(), mode) != 0) fail("make", name);
  std::optional<OpenFolder> folder = subfolder(name);
  if (!folder || !setFileAttributes(folder->descriptor_, {.mode = mode})) fail("make", name);
  sync();
  return std::move(*folder);
}

void OpenFolder::removeSubfolderIfEmpty(const std::string& name) const {
  if (unlinkat(descriptor_.get(), name.c_str(), AT_REMOVEDIR) == 0) sync();
}

bool OpenFolder::writeDraft(const FileSnapshot& file) const {
  if (file.state.kind == FileState::Kind::Link) {
    return symlinkat(file.state.content.c_str(), descriptor_.get(), kDraft) == 0 &&
           setLinkAttributes(descriptor_, kDraft, file.attributes);
  }
  const Descriptor draft(openat(descriptor_.get(), kDraft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
  return draft && writeAll(draft, file.state.content) && setFileAttributes(draft, file.attributes) &&
         fsync(draft.get()) == 0;
}

void OpenFolder::replace(const std::string& name, const FileSnapshot& file) const {
  if (file.state.kind == FileState::Kind::Absent) return remove(name);
  removeDraft();
  if (!writeDraft(file) || renameat(descriptor_.get(), kDraft, descriptor_.get(), name.c_str()) != 0) {
    const int error = errno;
    removeDraft();
    throwCannot("write", joinPath(path_, name), error);
  }
  sync();
}

bool OpenFolder::replaceByHardLink(const std::string& name, const OpenFolder& sourceFolder, const std::string& source,
                                   const FileAttributes& attributes) const {
  // Setting the attributes of a file with further names would change those too, and they may lie outside the target.
  const std::optional<struct stat> status = sourceFolder.statusOf(source);
  if (!status || !S_ISREG(status->st_mode) || status->st_nlink != 1) return false;
  if (linkat(sourceFolder.descriptor_.get(), source.c_str(), descriptor_.get(), kDraft, 0) != 0) return false;
  const Descriptor draft(openat(descriptor_.get(), kDraft, kReadFlags));
  const bool isReplaced = draft && setFileAttributes(draft, attributes) && fsync(draft.get()) == 0 &&
                          renameat(descriptor_.get(), kDraft, descriptor_.get(), name.c_str()) == 0;
  removeDraft();
  sync();
  return isReplaced;
}

void OpenFolder::rename(const std::string& from, const std::string& to) const {
  if (renameat(descriptor_.get(), from.c_str(), descriptor_.get(), to.c_str()) != 0) fail("write", to);
  sync();
}

void OpenFolder::remove(const std::string& name) const {
  if (unlinkat(descriptor_.get(), name.c_str(), 0) != 0 && errno != ENOENT) fail("remove", name);
  sync();
}

void OpenFolder::removeDraft() const { unlinkat(descriptor_.get(), kDraft, 0); }

void OpenFolder::sync() const {
  // Some file systems cannot sync a folder.
  if (fsync(descriptor_.get()) != 0 && errno != EINVAL) fail("write", "");
}

}  // namespace npu_doctor
