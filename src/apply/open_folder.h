// Reads and atomically replaces what stands in one folder.
#pragma once

#include "file_attributes.h"
#include "npu_doctor/base/text.h"
#include "npu_doctor/diagnosis/changes.h"

namespace npu_doctor {

struct FileSnapshot {
  FileState state = {};
  FileAttributes attributes = {};
};

/// Throws an InputError that says "cannot VERB PATH", with the reason.
[[noreturn]] void throwCannot(std::string_view verb, const std::string& path, int error);

/// A folder of the target. No method follows a link, each change is on disk when it returns, and a failure is an
/// InputError.
class OpenFolder {
 public:
  OpenFolder(Descriptor descriptor, std::string path) : descriptor_(std::move(descriptor)), path_(std::move(path)) {}

  [[nodiscard]] const Descriptor& descriptor() const { return descriptor_; }
  /// It is absolute in the target.
  [[nodiscard]] const std::string& path() const { return path_; }

  [[nodiscard]] Strings names() const;
  [[nodiscard]] std::optional<struct stat> statusOf(const std::string& name) const;
  /// Gives nothing if no folder has that name.
  [[nodiscard]] std::optional<OpenFolder> subfolder(const std::string& name) const;
  /// Gives nothing for what no plan changes: a folder, a device, a pipe or a huge file.
  [[nodiscard]] std::optional<FileSnapshot> read(const std::string& name) const;
  [[nodiscard]] bool holds(const std::string& name, const FileState& state) const;

  [[nodiscard]] OpenFolder makeSubfolder(const std::string& name, mode_t mode) const;
  void removeSubfolderIfEmpty(const std::string& name) const;
  void replace(const std::string& name, const FileSnapshot& file) const;
  /// Replaces a file by a hard link to another, which takes no space. Gives false if that cannot be done.
  [[nodiscard]] bool replaceByHardLink(const std::string& name, const OpenFolder& sourceFolder,
                                       const std::string& source, const FileAttributes& attributes) const;
  void rename(const std::string& from, const std::string& to) const;
  /// It is no failure if the file is not there.
  void remove(const std::string& name) const;
  /// Removes what an interrupted replacement left behind.
  void removeDraft() const;

 private:
  [[nodiscard]] std::optional<FileSnapshot> readRegular(const std::string& name, size_t size) const;
  [[nodiscard]] std::optional<FileSnapshot> readLink(const std::string& name) const;
  [[nodiscard]] bool writeDraft(const FileSnapshot& file) const;
  void sync() const;
  [[noreturn]] void fail(std::string_view verb, const std::string& name) const;

  Descriptor descriptor_;
  std::string path_;
};

}  // namespace npu_doctor
