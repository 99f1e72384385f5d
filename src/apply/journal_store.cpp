#include "journal_store.h"

#include <fmt/format.h>

#include "npu_doctor/base/error.h"

namespace npu_doctor {
namespace {

constexpr std::string_view kJournalPrefix = "fix-";
constexpr std::string_view kFinished = ".json";
constexpr std::string_view kUnfinished = ".unfinished";

std::string storedName(uint64_t number, std::string_view ending = "") {
  return fmt::format("{}{}{}", kJournalPrefix, number, ending);
}

FileSnapshot privateFile(std::string content) {
  return {{FileState::Kind::Regular, std::move(content)}, {.mode = 0600}};
}

FileSnapshot storedJournal(const Journal& journal) {
  FileSnapshot file = privateFile(journalText(journal));
  file.attributes.modified = {static_cast<time_t>(journal.time), 0};
  return file;
}

std::optional<std::string> regularContent(const OpenFolder& folder, const std::string& name) {
  std::optional<FileSnapshot> file = folder.read(name);
  if (!file || file->state.kind != FileState::Kind::Regular) return std::nullopt;
  return std::move(file->state.content);
}

}  // namespace

JournalStore::JournalStore(Destination destination)
    : destination_(std::move(destination)), path_(resolveInTarget(destination_, "/var/lib/npu-doctor")) {}

std::string JournalStore::backupPath(uint64_t number, const JournalFile& file) const {
  return joinPath(joinPath(path_, storedName(number)), file.backup);
}

OpenFolder JournalStore::open() const {
  FolderWalk walk = walkTo(destination_, path_);
  if (!walk.arrived()) throwCannot("read", path_, ENOENT);
  return std::move(walk.deepest);
}

std::vector<uint64_t> JournalStore::numbersEndingIn(std::string_view ending) const {
  const FolderWalk walk = walkTo(destination_, path_);
  if (!walk.arrived()) return {};
  std::vector<uint64_t> found;
  for (const std::string& name : walk.deepest.names()) {
    if (!name.starts_with(kJournalPrefix)) continue;
    const uint64_t number = std::strtoull(name.c_str() + kJournalPrefix.size(), nullptr, 10);
    if (number < UINT64_MAX && name == storedName(number, ending)) found.push_back(number);
  }
  std::ranges::sort(found, std::greater());
  return found;
}

std::vector<uint64_t> JournalStore::numbers() const { return numbersEndingIn(kFinished); }

uint64_t JournalStore::nextNumber() const {
  uint64_t last = 0;
  // Backups that have outlasted their journal keep their number too.
  for (const std::vector<uint64_t>& taken : {numbers(), numbersEndingIn("")})
    if (!taken.empty()) last = std::max(last, taken.front());
  return last + 1;
}

size_t JournalStore::countOwnFolders() const {
  const std::vector<uint64_t> earlier = numbers();
  if (earlier.empty()) return walkTo(destination_, path_).missing.size();
  try {
    // Each journal passes the count on, because the first one is not always the last to be removed.
    return load(earlier.front()).newFolders;
  } catch (const InputError&) {
    return 0;
  }
}

int64_t JournalStore::timeOf(uint64_t number) const {
  try {
    return load(number).time;
  } catch (const InputError&) {
    // Only its owner may read a journal, but anyone can see the same time on its file.
    const std::optional<struct stat> status = open().statusOf(storedName(number, kFinished));
    if (!status) throw;
    return status->st_mtime;
  }
}

void JournalStore::refuse(uint64_t number, std::string_view problem) const {
  throw InputError("unreadable-input", fmt::format("the journal {} {}; it and its backups were left as they are",
                                                   printable(joinPath(path_, storedName(number, kFinished))), problem));
}

Journal JournalStore::load(uint64_t number) const {
  const std::optional<std::string> text = regularContent(open(), storedName(number, kFinished));
  if (!text) refuse(number, "is damaged: it is not a regular file");
  try {
    return parseJournal(*text);
  } catch (const FormatError& error) {
    refuse(number, error.what());
  }
}

std::optional<OpenFolder> JournalStore::backupFolder(uint64_t number) const {
  return open().subfolder(storedName(number));
}

BackupContents JournalStore::loadBackups(uint64_t number, const Journal& journal) const {
  const std::optional<OpenFolder> folder = backupFolder(number);
  BackupContents backups;
  for (const JournalFile& file : journal.files) {
    if (file.backup.empty()) continue;
    const std::optional<std::string> content = folder ? regularContent(*folder, file.backup) : std::nullopt;
    if (!content || fingerprintOf({file.before.kind, *content}) != file.before)
      refuse(number, fmt::format("is damaged: the backup of {} is missing or has changed", printable(file.path)));
    backups[file.backup] = *content;
  }
  return backups;
}

uint64_t JournalStore::add(const Journal& journal, const BackupContents& backups) const {
  removeUnfinished();
  const uint64_t number = nextNumber();
  try {
    const OpenFolder folder = makeFolders(destination_, path_);
    folder.replace(storedName(number, kUnfinished), storedJournal(journal));
    const OpenFolder backupsFolder = folder.makeSubfolder(storedName(number), 0700);
    for (const auto& [name, content] : backups) backupsFolder.replace(name, privateFile(content));
    folder.rename(storedName(number, kUnfinished), storedName(number, kFinished));
  } catch (const InputError&) {
    removeUnfinished();
    removeEmptyFolders(destination_, path_, journal.newFolders);
    throw;
  }
  return number;
}

void JournalStore::reduce(uint64_t number, const Journal& rest, const Strings& spentBackups) const {
  const OpenFolder folder = open();
  const std::string name = storedName(number, kFinished);
  const bool isDone = rest.files.empty() && rest.groups.empty();
  if (isDone && !rest.keepsBackups) {
    folder.rename(name, storedName(number, kUnfinished));
    removeUnfinished();
    removeEmptyFolders(destination_, path_, rest.newFolders);
    return;
  }
  folder.replace(name, isDone ? FileSnapshot{} : storedJournal(rest));
  if (const std::optional<OpenFolder> backups = backupFolder(number))
    for (const std::string& backup : spentBackups) backups->remove(backup);
}

void JournalStore::removeUnfinished() const {
  const FolderWalk walk = walkTo(destination_, path_);
  if (!walk.arrived()) return;
  walk.deepest.removeDraft();
  for (const uint64_t number : numbersEndingIn(kUnfinished)) {
    const std::optional<OpenFolder> backups = backupFolder(number);
    if (backups && !walk.deepest.statusOf(storedName(number, kFinished))) {
      for (const std::string& name : backups->names()) backups->remove(name);
      walk.deepest.removeSubfolderIfEmpty(storedName(number));
    }
    walk.deepest.remove(storedName(number, kUnfinished));
  }
}

}  // namespace npu_doctor
