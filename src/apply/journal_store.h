// Keeps journals and their backups in the target.
#pragma once

#include "folder_walk.h"
#include "journal.h"

namespace npu_doctor {

/// What files held before, by the name of their backup.
using BackupContents = std::map<std::string, std::string>;

/// The journal `fix-N.json` has its backups in the folder `fix-N`. While these are being written or removed, the
/// journal is named `fix-N.unfinished`, so that what a kill leaves behind can be told from backups that are kept on
/// purpose.
class JournalStore {
 public:
  explicit JournalStore(Destination destination);

  /// It is absolute and link-free in the target.
  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] std::string backupPath(uint64_t number, const JournalFile& file) const;
  /// How many folders exist, or have yet to be made, only to hold journals.
  [[nodiscard]] size_t countOwnFolders() const;

  /// The latest comes first.
  [[nodiscard]] std::vector<uint64_t> numbers() const;
  [[nodiscard]] int64_t timeOf(uint64_t number) const;
  [[nodiscard]] Journal load(uint64_t number) const;
  /// Throws InputError unless each backup is as the journal says.
  [[nodiscard]] BackupContents loadBackups(uint64_t number, const Journal& journal) const;
  [[nodiscard]] std::optional<OpenFolder> backupFolder(uint64_t number) const;

  /// Gives the new journal's number. If it fails, it leaves nothing behind.
  [[nodiscard]] uint64_t add(const Journal& journal, const BackupContents& backups) const;
  /// Replaces a journal by what an undo has left of it, which may be nothing.
  void reduce(uint64_t number, const Journal& rest, const Strings& spentBackups) const;
  /// Removes what an interrupted run left behind.
  void removeUnfinished() const;

 private:
  [[nodiscard]] OpenFolder open() const;
  [[nodiscard]] std::vector<uint64_t> numbersEndingIn(std::string_view ending) const;
  [[nodiscard]] uint64_t nextNumber() const;
  [[noreturn]] void refuse(uint64_t number, std::string_view problem) const;

  Destination destination_;
  std::string path_;
};

}  // namespace npu_doctor
