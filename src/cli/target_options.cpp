#include "npu_doctor/cli/target_options.h"

#include <fmt/format.h>

#include <filesystem>

#include "npu_doctor/base/error.h"
#include "npu_doctor/bundle/open.h"
#include "npu_doctor/bundle/privacy.h"
#include "npu_doctor/image/image.h"
#include "npu_doctor/system/access/login.h"
#include "npu_doctor/system/access/processes.h"
#include "npu_doctor/system/access/service.h"
#include "npu_doctor/target/directory.h"

namespace npu_doctor {

namespace {

/// A file stays a file, unless it is a file system or archive, or is to cover a folder.
FileSystemPtr openMount(const std::string& source, bool overFolder) {
  FileSystemPtr plain = openDirectory(source);
  if (Target(plain).is(FileKind::Directory, "/")) return plain;
  return overFolder || isImageFile(source) ? openImage(source).files : plain;
}

Subject thisMachine() {
  const Target files(openDirectory("/"));
  SystemParts parts{.root = files,
                    .state = files,
                    .account = defaultAccount(files),
                    .thisMachine = true,
                    .containers = runningContainers(files),
                    .kernelLog = readKernelRing,
                    .udev = askUdev};
  std::error_code ignored;
  parts.account.environment["PWD"] = std::filesystem::current_path(ignored);
  parts.invoker = accountBehindSudo(files, parts.account);
  return {parts};
}

void requirePathLength(const std::string& option, const std::string& path) {
  if (path.size() > kLongestPath) throw InputError("usage", option + " has a path over the limit of 4096 bytes");
}

Target withMounts(Target target, const Strings& mounts) {
  for (const std::string& mount : mounts) {
    const size_t colon = mount.rfind(":/");
    if (colon == std::string::npos || colon == 0 || split(mount.substr(colon + 1), "/.").empty())
      throw InputError("usage", fmt::format("--mount {} must be SOURCE:/PATH, with a path below /", mount));
    const std::string point = mount.substr(colon + 1);
    requirePathLength("--mount", point);
    target = target.withMount(point, openMount(mount.substr(0, colon), target.is(FileKind::Directory, point)));
  }
  return target;
}

DtbFile readDtb(const std::string& path) {
  const FilePtr file = readHostInput(path);
  try {
    DeviceTree::fromBlob(file->all());
    return {path, readBoardIdentity(file->all()), file};
  } catch (const FormatError& error) {
    throw InputError("unreadable-input", fmt::format("--dtb {}: {}", path, error.what()));
  }
}

/// Another account's variables are not known, so it keeps those at hand.
Account switchUser(const SystemParts& parts, const std::string& user) {
  const Account& current = parts.account;
  std::optional<Account> account = findAccount(parts.root, user);
  const std::string passwd = parts.root.text("/etc/passwd").valueOr();
  const bool isAtHand =
      account && (account->uid == current.uid || userName(parts.root, account->uid) != std::to_string(account->uid));
  if (!isAtHand && passwd.ends_with(kAccountsLeftOut))
    throw InputError("unknown-user",
                     fmt::format("the bundle does not hold the account '{0}'; capture again with --user {0}", user));
  if (!account) throw InputError("unknown-user", fmt::format("the target's /etc/passwd has no user '{}'", user));
  if (account->uid == current.uid) return current;
  if (parts.invoker && parts.invoker->uid == account->uid) return *parts.invoker;
  account->knownVariables = current.knownVariables;
  account->readErrors = current.readErrors;
  account->inUserNamespace = current.inUserNamespace;
  account->environment.insert(current.environment.begin(), current.environment.end());
  account->environmentFrom = current.environmentFrom;
  return *account;
}

/// Whether a unit exists, and what it sets, is known only if all its files could be read.
Service readWholeService(const Target& root, const std::string& name) {
  const Target watched = root.loggingTo(std::make_shared<ReadLog>());
  const ReadErrors& errors = watched.reads().errors();
  std::optional<Service> service;
  try {
    service = readService(watched, name);
  } catch (const InputError&) {
    if (errors.empty()) throw;
  }
  if (errors.empty()) return *service;
  const Unknown& first = errors.front();
  throw InputError("unreadable-input", fmt::format("{}; {}", first.why,
                                                   first.notRecorded ? "capture again with --service " + name
                                                                     : "run npu-doctor with sudo"));
}

void setVariables(Account& account, const Strings& variables) {
  for (const std::string& variable : variables) {
    const size_t equals = variable.find('=');
    if (equals == std::string::npos || equals == 0)
      throw InputError("usage", fmt::format("--env {} must be NAME=VALUE", variable));
    account.environment[variable.substr(0, equals)] = variable.substr(equals + 1);
    if (!account.knownVariables.empty()) account.knownVariables.push_back(variable.substr(0, equals));
  }
  if (!variables.empty()) account.environmentFrom += " with --env";
}

}  // namespace

void TargetOptions::addTo(Command& command) {
  command.option("--root", "TARGET", root, "Check this directory, archive, image or bundle instead of this machine");
  command.option("--partition", "N|LABEL", partition, "The root partition of an image that has several");
  command.repeated("--mount", "SOURCE:/PATH", mounts, "Show a directory, file or image at this path inside the target");
  command.option("--pid", "PID", pid, "Check the system as this process sees it. The process may be in a container");
  addViewTo(command);
}

void TargetOptions::addViewTo(Command& command) {
  command.option("--service", "UNIT", service, "Check with this systemd unit's account, variables and device policy");
  command.option("--user", "NAME", user, "Check with the rights of this account");
  command.repeated("--env", "K=V", variables, "Check as if this variable were set");
}

void TargetOptions::chooseAccount(SystemParts& parts) const {
  if (!service.empty()) {
    const Service unit = readWholeService(parts.root, service);
    append(parts.layout, unit.remarks);
    parts.account = unit.account;
    parts.app = unit.program;
  }
  if (!user.empty()) parts.account = switchUser(parts, user);
  if (!user.empty() || !service.empty()) parts.invoker.reset();
  setVariables(parts.account, variables);
  if (parts.invoker) setVariables(*parts.invoker, variables);
}

Subject TargetOptions::open() const {
  std::error_code ignored;
  const bool live = root.empty() || std::filesystem::canonical(root, ignored) == "/";
  if (!pid.empty() && (!live || !service.empty()))
    throw InputError("usage",
                     "--pid names a process of this machine, so it goes with no other target and no --service");
  if (live && !partition.empty()) throw InputError("usage", "--partition chooses within an image, and none was given");
  Subject subject = live ? thisMachine() : openSubject(root, partition);
  SystemParts& parts = subject.parts;
  if (!pid.empty()) parts = partsOfProcess(parts, pid);
  const bool oneTree = parts.state.fileSystem() == parts.root.fileSystem();
  parts.root = withMounts(parts.root, mounts);
  if (oneTree) parts.state = parts.root;
  if (!host.empty()) {
    const SystemParts outer = TargetOptions{host}.open().parts;
    parts.host = outer.root;
    if (!isRunning(parts.state)) {
      parts.state = outer.state;
      parts.kernelLog = outer.kernelLog;
    }
  }
  if (!dtb.empty()) parts.dtb = readDtb(dtb);
  chooseAccount(parts);
  return subject;
}

std::string pathInTarget(const SystemParts& parts, const std::string& option, const std::string& path) {
  if (path.empty()) return path;
  requirePathLength(option, path);
  if (!path.starts_with('/') && !parts.thisMachine) {
    throw InputError("usage", fmt::format("{0} {1} must be an absolute path inside the target; for a file of this "
                                          "machine, use --mount {1}:/mnt/{2} {0} /mnt/{2}",
                                          option, path, baseName(path)));
  }
  std::string absolute = path.starts_with('/') ? path : std::filesystem::absolute(path).lexically_normal().string();
  const Read<std::string> real = parts.root.resolve(absolute);
  if (real.isUnknown()) throw InputError("unreadable-input", real.unknown().why);
  if (!real)
    throw InputError("unreadable-input",
                     fmt::format("{} {} does not exist{}", option, path,
                                 parts.thisMachine ? "" : " inside the target; lay it over the target with --mount"));
  if (option == "--app" && parts.root.is(FileKind::Directory, absolute))
    throw InputError("usage", fmt::format("--app {} is a folder; name the program or script in it", path));
  return absolute;
}

}  // namespace npu_doctor
