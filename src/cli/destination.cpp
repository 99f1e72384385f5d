#include "npu_doctor/cli/destination.h"

#include <filesystem>

#include "npu_doctor/system/boot/running_tree.h"

namespace npu_doctor {
namespace {

bool isFolder(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::is_directory(path, ignored);
}

std::string sourceOfMount(const std::string& mount) { return mount.substr(0, mount.rfind(":/")); }

}  // namespace

std::string whyTargetIsFixedElsewhere(const TargetOptions& target, const Subject& subject, const Report& report) {
  if (subject.isBundle)
    return "a bundle is only a record of a board. Run fix on that board, or change the image's build.";
  if (report.container)
    return "a container's files are lost with it, and its devices are the host's. Change the container's image or "
           "options, or run fix on the host.";
  if (!target.pid.empty())
    return "a running process cannot be changed. Run fix with --service or --user in place of --pid.";
  const bool mountsOnlyFolders = std::ranges::all_of(target.mounts, isFolder, sourceOfMount);
  if ((!subject.parts.thisMachine && !isFolder(target.root)) || !mountsOnlyFolders)
    return "npu-doctor does not change an image file or an archive. Change the image's build, or mount the image and "
           "give its folder.";
  return "";
}

bool isRebootPending(const Destination& destination, const Subject& subject) {
  const std::optional<int64_t> changed = timeOfLastChanges(destination);
  return changed && changed >= bootTimeOf(subject.parts.state.ignoringErrors());
}

Destination destinationOf(const TargetOptions& target, const Subject& subject) {
  const bool isThisMachine = subject.parts.thisMachine;
  Destination destination{.root = isThisMachine ? "/" : target.root, .isThisMachine = isThisMachine};
  for (const std::string& mount : target.mounts) {
    const std::string at = mount.substr(mount.rfind(":/") + 1);
    destination.mounts.push_back({sourceOfMount(mount), subject.parts.root.resolve(at).valueOr(at)});
  }
  return destination;
}

}  // namespace npu_doctor
