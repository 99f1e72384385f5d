#include "npu_doctor/cli/host_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <filesystem>

#include "npu_doctor/base/descriptor.h"
#include "npu_doctor/base/error.h"
#include "npu_doctor/base/text.h"
#include "npu_doctor/cli/file_draft.h"

namespace npu_doctor {
namespace {

/// Where links lead, even if nothing is there yet. Empty for a descriptor, whose file belongs to whoever opened it.
std::optional<std::string> destinationOf(std::filesystem::path path) {
  constexpr int kMostLinks = 40;
  std::error_code ignored;
  for (int links = 0; links < kMostLinks && std::filesystem::is_symlink(path, ignored); ++links) {
    if (std::filesystem::canonical(path.parent_path(), ignored).string().starts_with("/proc/")) return std::nullopt;
    path = path.parent_path() / std::filesystem::read_symlink(path, ignored);
  }
  return path.string();
}

/// A FAT stick takes neither modes nor owners, and that is no reason to fail.
void keepPrivate(const Descriptor& file) {
  fchmod(file.get(), 0600);
  const char* user = std::getenv("SUDO_UID");
  const char* group = std::getenv("SUDO_GID");
  if (geteuid() == 0 && user != nullptr && group != nullptr)
    std::ignore = fchown(file.get(), parseNumber(user).value_or(0), parseNumber(group).value_or(0));
}

/// Gives an errno, or 0.
int replace(const std::string& path, std::string_view content, Readers readers) {
  const FileDraft draft(path, readers == Readers::OwnerAlone ? 0600 : 0666);
  const Descriptor& file = draft.file();
  if (!file) return errno;
  struct stat earlier {};
  if (readers == Readers::OwnerAlone) {
    keepPrivate(file);
  } else if (stat(path.c_str(), &earlier) == 0) {
    fchmod(file.get(), earlier.st_mode & 0777U);
    std::ignore = fchown(file.get(), earlier.st_uid, earlier.st_gid);
  }
  return writeAll(file, content) && draft.publish() ? 0 : errno;
}

}  // namespace

void cannotWrite(const std::string& path, int error) {
  throw InputError("unwritable-output", fmt::format("cannot write {}: {}", path, std::strerror(error)));
}

std::optional<std::string> replaceableFile(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored) ? destinationOf(path) : std::nullopt;
}

void requireWritable(const std::string& path) {
  if (std::error_code ignored; std::filesystem::is_directory(path, ignored)) cannotWrite(path, EISDIR);
  if (access(path.c_str(), W_OK) == 0) return;
  // Permissions do not tell whether a folder takes new files, least of all for root.
  const FileDraft trial(destinationOf(path).value_or(path), 0600);
  if (!trial.file()) cannotWrite(path, errno);
}

void writeHostFile(const std::string& path, std::string_view content, Readers readers) {
  std::error_code ignored;
  const std::optional<std::string> regular =
      std::filesystem::exists(path, ignored) ? replaceableFile(path) : destinationOf(path);
  if (regular) {
    // A signal waits until the draft is in place or gone.
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    const int error = replace(*regular, content, readers);
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
    if (error == 0) return;
    // A file that is mounted by itself, or whose folder is closed, can still be written into.
    if (!contains(std::array{EBUSY, EACCES, EPERM, EROFS}, error) || !replaceableFile(path)) cannotWrite(path, error);
  }
  const Descriptor file(open(path.c_str(), O_WRONLY | O_NOCTTY | O_CLOEXEC | (regular ? O_TRUNC : O_APPEND)));
  if (file && regular && readers == Readers::OwnerAlone) keepPrivate(file);
  if (!file || !writeAll(file, content)) cannotWrite(path, errno);
}

}  // namespace npu_doctor
