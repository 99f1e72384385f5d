#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "npu_doctor/system/boot/next_boot.h"
#include "npu_doctor/system/files/models.h"
#include "npu_doctor/system/kernel/devices.h"
#include "npu_doctor/system/kernel/kernel.h"
#include "npu_doctor/system/loader/link_map.h"
#include "npu_doctor/system/soc.h"

namespace npu_doctor {

struct RunningContainer {
  std::string pid;
  std::string program;
};

/// The four parts of a system, each of which may come from another target.
struct SystemParts {
  Target root;                 ///< User space, with /dev.
  Target state;                ///< The kernel side: /proc and /sys.
  std::optional<Target> host;  ///< Modules, firmware and boot files, where they are not in `root`.
  Account account;
  bool thisMachine = false;
  std::optional<DtbFile> dtb = {};
  std::string app = {};  ///< The program or script to judge.
  /// What a traced run really loaded. It outranks any prediction.
  Strings tracedLibraries = {};
  bool container = false;                   ///< Known from outside, as for a container's image.
  Strings layout = {};                      ///< How an image was put together.
  std::optional<SourceText> manifest = {};  ///< A Yocto image's list of packages.
  bool active = false;                      ///< Devices may be opened and libraries loaded.
  std::optional<Account> invoker = {};      ///< The account behind sudo, which is judged too.
  std::vector<RunningContainer> containers = {};
  // What only a live machine tells, or a bundle made on one.
  LogSource kernelLog = {};
  std::function<std::optional<UdevState>(uint32_t major, uint32_t minor)> udev = {};
};

/// The program that --app stands for.
struct Application {
  std::string program;  ///< The ELF file that runs: for a script, its interpreter. Empty if that is not found.
  std::string wanted;   ///< As the script names it.
  bool isScript = false;
};

/// Whether /proc or /sys is filled.
bool isRunning(const Target& state);

/// The files of a container's host, if they can be seen.
std::optional<Target> hostOf(const SystemParts& parts);

/// Shell patterns from the rule packs, which know the vendors' names.
struct VendorPaths {
  Strings sdkFolders;
  Strings processors;
};

/// Tells why a copy of a library that lies off the search path would not work here. The answer is empty if it would.
using CopyJudge = std::function<std::string(const std::string& copy)>;

/// Lazy, cached views of one system: the meaning that probes ask for.
class System {
 public:
  explicit System(SystemParts parts, VendorPaths paths = {});
  System(const System&) = delete;
  System& operator=(const System&) = delete;

  /// Narrows the choice of DTB and overlays.
  void assumeSoc(const Soc& soc);
  void judgeCopiesBy(CopyJudge judge) { copyJudge_ = std::move(judge); }
  [[nodiscard]] std::string objectionToCopy(const std::string& copy) const {
    return copyJudge_ ? copyJudge_(copy) : "";
  }

  [[nodiscard]] const SystemParts& parts() const { return parts_; }
  [[nodiscard]] const Strings& sdkFolders() const { return sdkFolders_; }
  [[nodiscard]] const Target& root() const { return parts_.root; }
  [[nodiscard]] const Target& state() const { return parts_.state; }
  [[nodiscard]] const Account& account() const;
  /// Hears of every read of this system that fails, also when a cached view is used again.
  [[nodiscard]] ReadLog& reads() const { return root().reads(); }
  /// False for an image, which is judged by what its next boot will give.
  [[nodiscard]] bool isRunning() const;
  /// False also for a container's image that is judged against a running host.
  [[nodiscard]] bool hasDeviceNodes() const { return isRunning() && (!parts_.host || npu_doctor::isRunning(root())); }
  [[nodiscard]] bool isContainer() const;
  /// linux, android or qnx.
  [[nodiscard]] std::string operatingSystem() const;
  /// Its name in os-release; may be empty.
  [[nodiscard]] std::string distribution() const;
  /// NAME=VALUE for each of its names and versions there, joined by spaces.
  [[nodiscard]] std::string osRelease() const;
  [[nodiscard]] std::string socAttribute(const std::string& name) const;
  [[nodiscard]] const BoardIdentity& runningBoard() const;
  /// The running board, or else the only one that an image can boot.
  [[nodiscard]] BoardIdentity board() const;

  [[nodiscard]] const Kernel& kernel() const;
  [[nodiscard]] const Devices& devices() const { return devices_; }
  [[nodiscard]] const Binaries& binaries() const { return binaries_; }
  [[nodiscard]] const Binaries& stateBinaries() const { return stateBinaries_; }
  Read<const DeviceTree*> runningTree() const;
  Read<const NextBoot*> nextBoot() const;

  [[nodiscard]] const LoaderSetup& loader() const;
  [[nodiscard]] std::optional<Application> application() const;
  /// A process of the application as it starts; without --app, an empty one.
  [[nodiscard]] const LinkMap& process() const;
  /// A model's file or folder.
  [[nodiscard]] const Read<Model>& model(const std::string& path) const;

 private:
  [[nodiscard]] LinkMap startProcess() const;

  SystemParts parts_;
  Strings sdkFolders_;
  CopyJudge copyJudge_;
  Cached<bool> running_;
  Cached<bool> container_;
  Cached<BoardIdentity> board_;
  Cached<Kernel> kernel_;
  Devices devices_;
  Binaries binaries_;
  Binaries stateBinaries_;
  NextBoot::Hints bootHints_;
  Cached<Read<std::shared_ptr<const DeviceTree>>> runningTree_;
  Cached<NextBoot> nextBoot_;
  Cached<LoaderSetup> loader_;
  Cached<LinkMap> process_;
  mutable std::map<std::string, Cached<Read<Model>>> models_;
};

}  // namespace npu_doctor
