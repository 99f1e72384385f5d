#include "rollback.h"

#include <fmt/format.h>

#include "npu_doctor/base/error.h"

namespace npu_doctor {
namespace {

bool seemsUnmounted(const FolderWalk& walk, const JournalFile& file) {
  if (file.mountPoint != "/" && walk.mountPoint != file.mountPoint) return true;
  // Whoever deletes a boot file is unlikely to delete the copy beside it too.
  if (file.rescueCopy.empty()) return false;
  return !walk.arrived() || (!walk.deepest.statusOf(baseName(file.path)) && !walk.deepest.statusOf(file.rescueCopy));
}

/// A file that was edited has kept its mode, owner and labels. If they differ now, someone chose that, and it stays.
FileAttributes attributesToRestore(const JournalFile& file, const FileSnapshot& present) {
  if (file.before.kind != present.state.kind) return file.attributes;
  FileAttributes attributes = present.attributes;
  attributes.modified = file.attributes.modified;
  std::erase_if(attributes.extended, [](const auto& attribute) { return isContentSignature(attribute.first); });
  for (const auto& [name, value] : file.attributes.extended)
    if (isContentSignature(name)) attributes.extended[name] = value;
  return attributes;
}

}  // namespace

JournalRollback::JournalRollback(const Destination& destination, const JournalStore& store, uint64_t number)
    : destination_(destination),
      store_(store),
      number_(number),
      journal_(store.load(number)),
      backups_(store.loadBackups(number, journal_)) {}

JournalRollback::Attempt JournalRollback::takeBackGroup(const GroupChange& change) const {
  if (!destination_.isThisMachine)
    return {Outcome::OutOfReach, "the board's own tool made this change, so run fix --undo on the board"};
  try {
    if (!isInEffect(change)) return {};
    const Strings members = membersOfGroup(change.group).value_or(Strings());
    const auto isOwnMember = [&](const std::string& user) {
      return contains(journal_.groups, GroupChange{change.group, user});
    };
    if (change.user.empty() && !std::ranges::all_of(members, isOwnMember))
      return {Outcome::ChangedSince, "it has gained members since"};
    const std::optional<GroupTools> tools = groupToolsFor(destination_, {change});
    if (!tools) return {Outcome::OutOfReach, "the tool that takes it back is no longer installed"};
    takeBackGroupChange(*tools, change);
    return {};
  } catch (const InputError& error) {
    // A tool may refuse for good, for example to remove a group that has become an account's primary one.
    return {Outcome::OutOfReach, error.what()};
  }
}

FileState JournalRollback::stateBefore(const JournalFile& file) const {
  if (file.backup.empty()) return {};
  return {file.before.kind, backups_.at(file.backup)};
}

bool JournalRollback::hasRescueCopy(const OpenFolder& folder, const JournalFile& file) const {
  return !file.rescueCopy.empty() && folder.holds(file.rescueCopy, stateBefore(file));
}

bool JournalRollback::restoreWithoutSpace(const OpenFolder& folder, const JournalFile& file,
                                          const FileAttributes& attributes) const {
  if (hasRescueCopy(folder, file)) {
    folder.rename(file.rescueCopy, baseName(file.path));
    return true;
  }
  const std::optional<OpenFolder> backups = store_.backupFolder(number_);
  return file.before.kind == FileState::Kind::Regular && backups &&
         folder.replaceByHardLink(baseName(file.path), *backups, file.backup, attributes);
}

void JournalRollback::restore(const OpenFolder& folder, const JournalFile& file,
                              const FileAttributes& attributes) const {
  try {
    folder.replace(baseName(file.path), {stateBefore(file), attributes});
  } catch (const InputError&) {
    if (!restoreWithoutSpace(folder, file, attributes)) throw;
  }
}

JournalRollback::Attempt JournalRollback::changedSince(const JournalFile& file) const {
  if (file.backup.empty()) return {Outcome::ChangedSince, "it has been changed since, and did not exist before"};
  const char* content = file.before.kind == FileState::Kind::Link ? "where the link pointed" : "what it held";
  return {Outcome::ChangedSince, fmt::format("it has been changed since; {} before is kept in {}", content,
                                             printable(store_.backupPath(number_, file)))};
}

JournalRollback::Attempt JournalRollback::takeBackFile(const JournalFile& file) const {
  const FolderWalk walk = walkTo(destination_, dirName(file.path));
  std::optional<FileSnapshot> present = FileSnapshot{};
  if (walk.arrived()) {
    walk.deepest.removeDraft();
    present = walk.deepest.read(baseName(file.path));
  }
  if (walk.isBlocked()) present.reset();

  const bool isAsBefore = present && present->state == stateBefore(file);
  const bool isAsApplied = present && walk.arrived() && fingerprintOf(present->state) == file.after;
  // Only what the apply wrote proves that this is the right partition. The folder beneath a mount point may be empty,
  // or may hold a file like the old one.
  const bool isRecognised = isAsApplied && file.after.kind != FileState::Kind::Absent;
  const bool hasOwnCopy = walk.arrived() && hasRescueCopy(walk.deepest, file);
  if (!isRecognised && !hasOwnCopy && seemsUnmounted(walk, file))
    return {Outcome::OutOfReach, "its partition does not seem to be mounted; mount it and run fix --undo again"};
  if (!isAsBefore && !isAsApplied) return changedSince(file);

  if (!isAsBefore) restore(walk.deepest, file, attributesToRestore(file, *present));
  if (hasOwnCopy) walk.deepest.remove(file.rescueCopy);
  removeEmptyFolders(destination_, dirName(file.path), file.newFolders);
  return {};
}

JournalRollback::Attempt JournalRollback::tryFile(const JournalFile& file) const {
  try {
    return takeBackFile(file);
  } catch (const InputError& error) {
    return {Outcome::Failed, error.what()};
  }
}

std::vector<JournalRollback::Attempt> JournalRollback::takeBackGroups() const {
  std::vector<Attempt> attempts(journal_.groups.size());
  for (size_t index = attempts.size(); index-- > 0;) attempts[index] = takeBackGroup(journal_.groups[index]);
  return attempts;
}

std::vector<JournalRollback::Attempt> JournalRollback::takeBackFiles() const {
  std::vector<Attempt> attempts(journal_.files.size(), {Outcome::Failed});
  // On a full disk, the second round has the space that the first one freed.
  for (int round = 0; round < 2; ++round)
    for (size_t index = attempts.size(); index-- > 0;)
      if (attempts[index].outcome == Outcome::Failed) attempts[index] = tryFile(journal_.files[index]);
  return attempts;
}

void JournalRollback::report(const std::string& what, const Attempt& attempt, UndoResult& result) {
  if (attempt.outcome == Outcome::Restored) {
    result.restored.push_back(what);
  } else {
    result.leftAlone.push_back({what, attempt.why});
  }
}

bool JournalRollback::staysInJournal(const Attempt& attempt) {
  return attempt.outcome == Outcome::OutOfReach || attempt.outcome == Outcome::Failed;
}

bool JournalRollback::run(UndoResult& result) {
  const std::vector<Attempt> groups = takeBackGroups();
  const std::vector<Attempt> files = takeBackFiles();

  Journal rest{journal_.time, {}, {}, journal_.newFolders, true, journal_.keepsBackups};
  Strings spentBackups;
  for (size_t index = 0; index < files.size(); ++index) {
    const JournalFile& file = journal_.files[index];
    report(printable(file.path), files[index], result);
    if (staysInJournal(files[index])) rest.files.push_back(file);
    if (file.backup.empty()) continue;
    if (files[index].outcome == Outcome::Restored) spentBackups.push_back(file.backup);
    if (files[index].outcome == Outcome::ChangedSince) rest.keepsBackups = true;
  }
  for (size_t index = 0; index < groups.size(); ++index) {
    report(phraseFor(journal_.groups[index]), groups[index], result);
    if (staysInJournal(groups[index])) rest.groups.push_back(journal_.groups[index]);
  }

  const auto isOutOfReach = [](const Attempt& attempt) { return attempt.outcome == Outcome::OutOfReach; };
  const bool isStuck = std::ranges::all_of(files, isOutOfReach) && std::ranges::all_of(groups, isOutOfReach);
  if (journal_.isPartlyUndone && isStuck) return false;
  try {
    store_.reduce(number_, rest, spentBackups);
  } catch (const InputError& error) {
    // The journal stays whole, which is safe, since taking a change back twice does nothing.
    result.leftAlone.push_back({printable(store_.path()), error.what()});
  }
  return true;
}

}  // namespace npu_doctor
