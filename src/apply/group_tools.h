// Changes the groups of the running system with its own tools, which hold the locks of the account files.
#pragma once

#include "npu_doctor/apply/apply.h"
#include "npu_doctor/base/text.h"

namespace npu_doctor {

enum class GroupTools { Shadow, BusyBox };

/// Whether a tool can take the names for nothing else, such as an option or a list.
bool hasSafeNames(const GroupChange& change);

/// As in "kiosk in the group video".
std::string phraseFor(const GroupChange& change);

/// Gives tools that can both make the changes and take them back, and none for a target that is not this machine.
std::optional<GroupTools> groupToolsFor(const Destination& destination, const std::vector<GroupChange>& changes);

/// Gives nothing if this machine's /etc/group has no such group.
std::optional<Strings> membersOfGroup(const std::string& group);
bool isInEffect(const GroupChange& change);

// These throw InputError, with what the tool said.
void makeGroupChange(GroupTools tools, const GroupChange& change);
void takeBackGroupChange(GroupTools tools, const GroupChange& change);

}  // namespace npu_doctor
