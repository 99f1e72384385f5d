// Takes back what one journal records, however far its changes had come.
#pragma once

#include "group_tools.h"
#include "journal_store.h"

namespace npu_doctor {

class JournalRollback {
 public:
  /// Throws InputError if the journal or one of its backups is damaged. The caller holds the lock.
  JournalRollback(const Destination& destination, const JournalStore& store, uint64_t number);

  /// Adds what it did to `result`. Gives false if an earlier undo has been here and all that it left is still out of
  /// reach, which makes it the turn of the journal before.
  bool run(UndoResult& result);

 private:
  enum class Outcome {
    Restored,
    ChangedSince,  ///< It is left alone for good.
    OutOfReach,    ///< It stays in the journal, but does not hold up earlier journals.
    Failed,        ///< It stays in the journal, and the next undo tries it again.
  };
  struct Attempt {
    Outcome outcome = Outcome::Restored;
    std::string why = {};
  };

  [[nodiscard]] Attempt takeBackGroup(const GroupChange& change) const;
  [[nodiscard]] Attempt tryFile(const JournalFile& file) const;
  [[nodiscard]] Attempt takeBackFile(const JournalFile& file) const;
  [[nodiscard]] Attempt changedSince(const JournalFile& file) const;
  [[nodiscard]] FileState stateBefore(const JournalFile& file) const;
  [[nodiscard]] bool hasRescueCopy(const OpenFolder& folder, const JournalFile& file) const;
  void restore(const OpenFolder& folder, const JournalFile& file, const FileAttributes& attributes) const;
  [[nodiscard]] bool restoreWithoutSpace(const OpenFolder& folder, const JournalFile& file,
                                         const FileAttributes& attributes) const;

  [[nodiscard]] std::vector<Attempt> takeBackGroups() const;
  [[nodiscard]] std::vector<Attempt> takeBackFiles() const;
  static void report(const std::string& what, const Attempt& attempt, UndoResult& result);
  static bool staysInJournal(const Attempt& attempt);

  const Destination& destination_;
  const JournalStore& store_;
  uint64_t number_;
  Journal journal_;
  BackupContents backups_;
};

}  // namespace npu_doctor
