#include "npu_doctor/system/system.h"

#include "npu_doctor/system/boot/running_tree.h"
#include "npu_doctor/system/loader/python.h"

namespace npu_doctor {
namespace {

std::string osReleaseFile(const Target& root) {
  const Read<std::string> text = root.text("/etc/os-release");
  return text ? *text : root.text("/usr/lib/os-release").valueOr();
}

}  // namespace
namespace {

bool inContainer(const SystemParts& parts) {
  if (parts.host || parts.container) return true;
  if (parts.root.hasAny({"/.dockerenv", "/run/.containerenv", "/run/systemd/container"})) return true;
  // Secrets are often for root alone, and Kubernetes also shows in a variable.
  if (parts.root.ignoringErrors().exists("/run/secrets/kubernetes.io")) return true;
  return parts.account.variable("container") || parts.account.variable("KUBERNETES_SERVICE_HOST");
}

SystemParts withOwnLog(SystemParts parts) {
  const auto log = std::make_shared<ReadLog>();
  parts.root = parts.root.loggingTo(log);
  parts.state = parts.state.loggingTo(log);
  if (parts.host) parts.host = parts.host->loggingTo(log);
  return parts;
}

}  // namespace

std::optional<Target> hostOf(const SystemParts& parts) {
  if (parts.host || !inContainer(parts)) return parts.host;
  if (parts.root.exists("/host/etc") && parts.root.exists("/host/usr")) return parts.root.below("/host");
  return std::nullopt;
}

bool isRunning(const Target& state) {
  return state.hasAny({"/proc/sys/kernel/osrelease", "/proc/version", "/sys/devices/*"});
}

System::System(SystemParts parts, VendorPaths paths)
    : parts_(withOwnLog(std::move(parts))),
      sdkFolders_(std::move(paths.sdkFolders)),
      devices_(parts_.state, std::move(paths.processors)),
      binaries_(parts_.root),
      stateBinaries_(parts_.state),
      bootHints_{parts_.dtb} {}

const Account& System::account() const {
  reads().add(parts_.account.readErrors);
  return parts_.account;
}

bool System::isRunning() const {
  return running_.get(reads(), [&] { return npu_doctor::isRunning(state()); });
}

bool System::isContainer() const {
  return container_.get(reads(), [&] { return inContainer(parts_); });
}

const BoardIdentity& System::runningBoard() const {
  return board_.get(reads(), [&] { return readRunningBoard(state()); });
}

const Kernel& System::kernel() const {
  return kernel_.get(
      reads(), [&] { return Kernel(state(), isContainer() ? hostOf(parts_) : root(), isRunning(), parts_.kernelLog); });
}

void System::assumeSoc(const Soc& soc) {
  bootHints_.socCompatible = soc.compatible;
  bootHints_.defaultOverlays = soc.defaultOverlays;
  nextBoot_.reset();
}

std::string System::operatingSystem() const {
  // The loader's name tells, whatever of its configuration can be read.
  Libc libc = Libc::None;
  reads().unlessFound([&] { return (libc = loader().libc) != Libc::None; });
  return libc == Libc::Bionic ? "android" : libc == Libc::Qnx ? "qnx" : "linux";
}

std::string System::distribution() const {
  const auto name = Pattern(R"((?m)^PRETTY_NAME=["']?(?P<name>[^"'\r\n]+))").search(osReleaseFile(root()));
  return name ? name->captures.at("name") : "";
}

std::string System::osRelease() const {
  Strings kept = lines(osReleaseFile(root()));
  std::erase_if(kept, [](const std::string& line) { return !globMatches("ID=*|ID_LIKE=*|*NAME=*|VERSION*=*", line); });
  return replaceAll(join(kept, " "), "\"", "");
}

std::string System::socAttribute(const std::string& name) const {
  const std::string older = "/sys/devices/system/soc/soc0/" + (name == "soc_id" ? "id" : name);
  return state().line("/sys/devices/soc0/" + name).valueOr(state().line(older).valueOr());
}

BoardIdentity System::board() const {
  const Read<const NextBoot*> boot = isRunning() ? Absent{} : nextBoot();
  return boot && (*boot)->dtbs().size() == 1 ? (*boot)->dtbs().front().board : runningBoard();
}

Read<const DeviceTree*> System::runningTree() const {
  if (!isRunning()) return Absent{};
  const auto& tree = runningTree_.get(reads(), [&] { return readRunningTree(state()); });
  if (!tree) return tree.gap();
  return tree->get();
}

Read<const NextBoot*> System::nextBoot() const {
  const Read<const Target*> files = kernel().files();
  if (!files) return files.gap();
  return &nextBoot_.get(reads(), [&] {
    NextBoot::Hints hints = bootHints_;
    hints.running = runningBoard();
    hints.runningTree = runningTree().valueOr();
    return NextBoot(**files, std::move(hints));
  });
}

const LoaderSetup& System::loader() const {
  return loader_.get(reads(), [&] {
    // The program only chooses among several loaders, and its own check tells if it cannot be read.
    const Read<FilePtr> readable = root().ignoringErrors().open(parts_.app);
    const Read<const Binary*> app = readable ? binaries_.at(parts_.app) : Absent{};
    return readLoaderSetup(root(), binaries_, app ? (*app)->elf.machine : 0);
  });
}

std::optional<Application> System::application() const {
  const Read<FilePtr> file = root().open(parts_.app);
  if (!file) return std::nullopt;
  const std::string_view start = (*file)->read(0, 256);
  // The kernel keeps a carriage return as part of the interpreter's name.
  Strings words = start.starts_with("#!") ? split(start.substr(2, start.find('\n') - 2), " \t") : Strings();
  if (words.empty() && parts_.app.ends_with(".py")) words = {"env", "python3"};
  if (words.empty()) return Application{parts_.app, parts_.app, false};
  const bool throughEnv = baseName(words.front()) == "env";
  if (throughEnv) {
    std::erase_if(words, [](const std::string& word) {
      return baseName(word) == "env" || word.starts_with('-') || contains(word, '=');
    });
  }
  const std::string wanted = words.empty() ? "" : words.front();
  const std::string program =
      throughEnv && !contains(wanted, '/') ? findOnPath(root(), account(), wanted).value_or("") : wanted;
  return Application{root().exists(program) ? program : "", wanted, true};
}

const LinkMap& System::process() const {
  return process_.get(reads(), [&] { return startProcess(); });
}

LinkMap System::startProcess() const {
  LinkMap process(root(), binaries_, loader(), account());
  const std::optional<Application> app = application();
  if (app && !app->program.empty()) {
    // A copied QNX tree records no environment, and its programs are started with their own lib folder on the path.
    const std::string folder = dirName(app->program);
    if (loader().libc == Libc::Qnx) process.alsoSearch({folder, joinPath(dirName(folder), "lib")});
    process.start(app->program);
  }
  return process;
}

const Read<Model>& System::model(const std::string& path) const {
  return models_[path].get(reads(), [&] { return readModel(root(), path); });
}

}  // namespace npu_doctor
