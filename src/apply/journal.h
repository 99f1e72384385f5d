// The record of one `fix --apply`. docs/fix-journal.md describes its format.
#pragma once

#include <cstdint>

#include "file_attributes.h"
#include "npu_doctor/diagnosis/changes.h"

namespace npu_doctor {

/// Enough of a FileState to recognise it.
struct FileFingerprint {
  FileState::Kind kind = FileState::Kind::Absent;
  uint64_t size = 0;
  std::string checksum = {};

  bool operator==(const FileFingerprint&) const = default;
};

FileFingerprint fingerprintOf(const FileState& state);

struct JournalFile {
  std::string path;
  FileFingerprint before;
  FileFingerprint after;
  FileAttributes attributes = {};  ///< They are those from before.
  std::string backup = {};         ///< A name in the folder of backups. It is empty if there was no file.
  std::string rescueCopy = {};     ///< The name of the backup beside a boot file.
  std::string mountPoint = {};
  size_t newFolders = 0;  ///< How many of the path's folders did not exist.
};

struct Journal {
  int64_t time = 0;
  std::vector<JournalFile> files = {};
  std::vector<GroupChange> groups = {};  ///< Only those that are made by the system's tools.
  size_t newFolders = 0;                 ///< How many folders were made to hold the journal.
  bool isPartlyUndone = false;
  bool keepsBackups = false;  ///< An undo has left a file alone, so its backup must outlast the journal.
};

inline constexpr std::string_view kRescueCopyMark = ".npu-doctor";

/// Throws InputError if a name cannot be written as JSON.
std::string journalText(const Journal& journal);

/// The text is untrusted. Throws FormatError, whose message goes on from "the journal".
Journal parseJournal(const std::string& text);

}  // namespace npu_doctor
