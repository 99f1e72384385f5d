// What a plan changes in a target.
#pragma once

#include <string>
#include <vector>

namespace npu_doctor {

/// What stands at a path.
struct FileState {
  enum class Kind { Absent, Regular, Link };

  Kind kind = Kind::Absent;
  std::string content = {};  ///< A file's bytes, or where a link points.

  bool operator==(const FileState&) const = default;
};

struct FileChange {
  std::string path;  ///< It is absolute in the target, and none of its folders is a link. They need not exist yet.
  FileState before;
  FileState after;
  bool isBootFile = false;
};

/// An account joins a group, or only the group is made. The file changes of a plan include this, as edits of /etc/group
/// and /etc/gshadow. On a running board the system's own tool does it in their place.
struct GroupChange {
  std::string group;
  std::string user = {};  ///< If it is empty, the group is made.

  bool operator==(const GroupChange&) const = default;
};

/// All that `fix --apply` does, in order. A path stands in it at most once.
struct Changes {
  std::vector<FileChange> files = {};
  std::vector<GroupChange> groups = {};
};

/// What `fix --undo` did.
struct UndoResult {
  struct LeftAlone {
    std::string what;  ///< A path, or a phrase such as "kiosk in the group video".
    std::string why;
  };

  bool foundJournal = false;
  std::vector<std::string> restored = {};
  std::vector<LeftAlone> leftAlone = {};
};

}  // namespace npu_doctor
