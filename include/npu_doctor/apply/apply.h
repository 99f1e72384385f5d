// Makes the changes of a plan, and takes them back.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "npu_doctor/diagnosis/changes.h"

namespace npu_doctor {

/// Where a target's files lie on the calling machine.
struct Destination {
  struct Mount {
    std::string folder;  ///< Of the calling machine.
    std::string at;      ///< Absolute and link-free, in the target.
  };
  std::string root;  ///< A folder; "/" for this machine.
  std::vector<Mount> mounts = {};
  bool isThisMachine = false;  ///< Only then are the system's own tools used.
};

/// A sentence that says why these changes cannot be made here and where they belong. It is empty if they can.
/// It changes nothing.
std::string whyNotApplicable(const Destination& destination, const Changes& changes);

/// Does nothing, and writes no journal, if there are no changes. Throws InputError, after taking back what it did.
void applyChanges(const Destination& destination, const Changes& changes);

/// Takes back the last applyChanges. Throws InputError if the journal cannot be read.
UndoResult undoLastChanges(const Destination& destination);

/// When the last applyChanges that is not undone was made, in seconds since 1970. It never throws.
std::optional<int64_t> timeOfLastChanges(const Destination& destination);

}  // namespace npu_doctor
