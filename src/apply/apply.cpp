// Records the changes in a journal, and then makes them.
#include "npu_doctor/apply/apply.h"

#include <fmt/format.h>

#include <climits>
#include <ctime>

#include "npu_doctor/base/error.h"
#include "rollback.h"

namespace npu_doctor {
namespace {

[[noreturn]] void throwOutdated(const FileChange& change) {
  throw InputError("unwritable-output", fmt::format("{} has changed since the plan was made", printable(change.path)));
}

/// Leaves out what would change nothing, and of the two ways to change groups keeps the one that will be used.
Changes stepsToTake(Changes changes, bool usesGroupTools) {
  std::erase_if(changes.files, [&](const FileChange& change) {
    const bool isGroupFile = change.path == "/etc/group" || change.path == "/etc/gshadow";
    return change.before == change.after || (usesGroupTools && isGroupFile);
  });
  std::erase_if(changes.groups, [&](const GroupChange& change) { return !usesGroupTools || isInEffect(change); });
  return changes;
}

/// Throws InputError unless the file is as the plan found it.
FileSnapshot readExpected(const FolderWalk& walk, const FileChange& change) {
  std::optional<FileSnapshot> file = FileSnapshot{};
  if (walk.arrived()) file = walk.deepest.read(baseName(change.path));
  if (!file || file->state != change.before) throwOutdated(change);
  return std::move(*file);
}

std::string unusedRescueName(const OpenFolder& folder, const std::string& name) {
  std::string candidate = fmt::format("{}{}.bak", name, kRescueCopyMark);
  for (int number = 2; folder.statusOf(candidate); ++number)
    candidate = fmt::format("{}{}.{}.bak", name, kRescueCopyMark, number);
  return candidate;
}

JournalFile journalEntryFor(const Destination& destination, const FileChange& change, size_t index) {
  const FolderWalk walk = walkTo(destination, dirName(change.path));
  JournalFile file{change.path, fingerprintOf(change.before), fingerprintOf(change.after)};
  file.attributes = readExpected(walk, change).attributes;
  file.mountPoint = walk.mountPoint;
  file.newFolders = walk.missing.size();
  if (change.before.kind == FileState::Kind::Absent) return file;
  file.backup = fmt::format("{}-{}", index + 1, baseName(change.path)).substr(0, NAME_MAX);
  if (change.isBootFile) file.rescueCopy = unusedRescueName(walk.deepest, baseName(change.path));
  return file;
}

Journal journalFor(const Destination& destination, const JournalStore& store, const Changes& steps) {
  Journal journal{std::time(nullptr), {}, steps.groups, store.countOwnFolders()};
  for (const FileChange& change : steps.files)
    journal.files.push_back(journalEntryFor(destination, change, journal.files.size()));
  return journal;
}

BackupContents backupsFor(const Journal& journal, const Changes& steps) {
  BackupContents backups;
  for (size_t index = 0; index < steps.files.size(); ++index)
    if (const std::string& name = journal.files[index].backup; !name.empty())
      backups[name] = steps.files[index].before.content;
  return backups;
}

FileAttributes attributesOfSuccessor(const FileSnapshot& earlier, FileState::Kind kind) {
  // The mode and labels of a link would be wrong for a file, and the reverse.
  if (earlier.state.kind != kind) return {.owner = earlier.attributes.owner};
  FileAttributes attributes = earlier.attributes;
  attributes.modified.reset();
  std::erase_if(attributes.extended, [](const auto& attribute) { return isContentSignature(attribute.first); });
  return attributes;
}

void changeFile(const Destination& destination, const FileChange& change, const std::string& rescueCopy) {
  const FolderWalk walk{makeFolders(destination, dirName(change.path))};
  // Writing the journal took time, in which another program may have written to the file.
  const FileSnapshot earlier = readExpected(walk, change);
  if (!rescueCopy.empty()) walk.deepest.replace(rescueCopy, earlier);
  walk.deepest.replace(baseName(change.path), {change.after, attributesOfSuccessor(earlier, change.after.kind)});
}

/// Gives the words that tell the user how that went.
std::string takeBackAfterFailure(const Destination& destination, const JournalStore& store, uint64_t number) {
  UndoResult result;
  try {
    JournalRollback(destination, store, number).run(result);
  } catch (const InputError& error) {
    return fmt::format("the earlier steps could not be taken back ({}), so run fix --undo", error.what());
  }
  if (result.leftAlone.empty()) return "nothing was changed";
  Strings exceptions;
  for (const auto& [what, why] : result.leftAlone) exceptions.push_back(fmt::format("{} ({})", what, why));
  return "the earlier steps were taken back, except for " + join(exceptions);
}

}  // namespace

void applyChanges(const Destination& destination, const Changes& changes) {
  const std::optional<GroupTools> tools = groupToolsFor(destination, changes.groups);
  const Changes steps = stepsToTake(changes, tools.has_value());
  if (steps.files.empty() && steps.groups.empty()) return;

  const OpenFolder lock = lockDestination(destination);
  if (const std::string obstacle = whyNotApplicable(destination, changes); !obstacle.empty())
    throw InputError("unwritable-output", obstacle);
  for (const FileChange& change : changes.files) readExpected(walkTo(destination, dirName(change.path)), change);

  const JournalStore store(destination);
  const Journal journal = journalFor(destination, store, steps);
  const uint64_t number = store.add(journal, backupsFor(journal, steps));
  try {
    for (size_t index = 0; index < steps.files.size(); ++index)
      changeFile(destination, steps.files[index], journal.files[index].rescueCopy);
    if (tools)
      for (const GroupChange& change : steps.groups) makeGroupChange(*tools, change);
  } catch (const InputError& error) {
    throw InputError(error.code(),
                     fmt::format("{}; {}", error.what(), takeBackAfterFailure(destination, store, number)));
  }
}

}  // namespace npu_doctor
