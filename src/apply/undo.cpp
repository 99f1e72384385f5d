// Chooses the journal that an undo takes back.
#include "rollback.h"

namespace npu_doctor {

UndoResult undoLastChanges(const Destination& destination) {
  const OpenFolder lock = lockDestination(destination);
  const JournalStore store(destination);
  store.removeUnfinished();
  UndoResult result;
  for (const uint64_t number : store.numbers()) {
    result.foundJournal = true;
    if (JournalRollback(destination, store, number).run(result)) break;
  }
  // A run that was killed before its journal was written, or after it was removed, leaves the folder empty.
  if (!result.foundJournal && baseName(store.path()) == "npu-doctor") removeEmptyFolders(destination, store.path(), 1);
  return result;
}

std::optional<int64_t> timeOfLastChanges(const Destination& destination) {
  try {
    const JournalStore store(destination);
    const std::vector<uint64_t> numbers = store.numbers();
    if (numbers.empty()) return std::nullopt;
    return store.timeOf(numbers.front());
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

}  // namespace npu_doctor
