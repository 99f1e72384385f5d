#include "npu_doctor/system/kernel/kernel.h"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "npu_doctor/base/descriptor.h"

namespace npu_doctor {

Read<SourceText> readKernelRing() {
  const Descriptor ring(open("/dev/kmsg", O_RDONLY | O_NONBLOCK | O_CLOEXEC));
  if (!ring) return Unknown{fmt::format("cannot read /dev/kmsg: {}", std::strerror(errno)), "run npu-doctor with sudo"};
  SourceText log{"/dev/kmsg", ""};
  std::array<char, 8192> buffer{};
  for (int records = 0; records < 1'000'000; ++records) {
    const ssize_t length = read(ring.get(), buffer.data(), buffer.size());
    if (length < 0 && errno == EPIPE) continue;  // The oldest record was overwritten meanwhile.
    if (length <= 0) break;
    std::string_view record(buffer.data(), length);
    // The third field of a record's header is its time in microseconds, which tells old trouble from a run of it.
    const Strings header = split(record.substr(0, record.find(';')), ",");
    const uint64_t time = header.size() > 2 ? parseNumber(header[2]).value_or(0) : 0;
    log.text += fmt::format("[{:5}.{:06}] ", time / 1'000'000, time % 1'000'000);
    record.remove_prefix(record.find(';') + 1);
    log.text.append(record.substr(0, record.find('\n'))).append("\n");
  }
  return log;
}

Kernel::Kernel(Target state, std::optional<Target> files, bool running, LogSource logSource)
    : state_(std::move(state)), files_(std::move(files)), running_(running), logSource_(std::move(logSource)) {
  if (files_) binaries_.emplace(*files_);
  if (files_ && !running_) image_.emplace(*files_);
}

Read<bool> Kernel::imageClaims(const std::string& compatible) const {
  return image_ ? image_->holds(compatible + '\0') : Unknown{"there is no kernel image"};
}

Read<const Target*> Kernel::files() const {
  if (files_) return &*files_;
  return Unknown{"a container does not show its host's modules, firmware or boot files",
                 "run npu-doctor on the host, or start the container with -v /:/host:ro"};
}

Read<const Binaries*> Kernel::binaries() const {
  if (binaries_) return &*binaries_;
  return files().gap();
}

Read<std::string> Kernel::release() const {
  if (running_) {
    if (Read<std::string> release = state_.line("/proc/sys/kernel/osrelease")) return release;
    const Strings words = split(state_.text("/proc/version").valueOr());
    if (words.size() > 2) return words[2];
    return Unknown{"/proc does not give the kernel's release"};
  }
  if (image_ && !image_->release().empty()) return image_->release();
  const Strings releases = installedReleases();
  if (releases.empty()) return Unknown{"the image has no /lib/modules, so its kernel is not known"};
  // Yocto links /boot/Image to a name that ends in the release; Debian boots the newest.
  const std::string image = files_->resolve("/boot/Image").valueOr();
  const auto linked = std::ranges::find_if(releases, [&](const std::string& one) { return image.ends_with(one); });
  return linked == releases.end() ? releases.back() : *linked;
}

Strings Kernel::commandLine() const { return split(state_.text("/proc/cmdline").valueOr()); }

Read<std::string> Kernel::readConfiguration() const {
  if (const Binaries state(state_); const Read<std::string_view> content = state.content("/proc/config.gz"))
    return std::string(*content);
  if (const Read<std::string> version = release(); version && files_) {
    const std::string modules = moduleFolder().valueOr("/lib/modules/" + *version);
    for (const std::string& path : {"/boot/config-" + *version, modules + "/config", modules + "/build/.config"}) {
      if (Read<std::string> text = files_->text(path)) return text;
    }
  }
  if (Read<std::string> embedded = image_ ? image_->configuration() : Absent{}) return embedded;
  return Unknown{"the kernel's configuration is in neither /proc/config.gz nor /boot"};
}

const Read<std::string>& Kernel::configuration() const {
  ReadLog& log = state_.reads();
  return configuration_.get(log, [&] { return log.unlessFound([&] { return readConfiguration(); }); });
}

bool Kernel::offersOption(const std::string& name) const {
  return configuration() && Pattern(fmt::format(R"(\b{}[= ])", quoteForPattern(name))).foundIn(*configuration());
}

Read<std::string> Kernel::option(const std::string& name) const {
  if (!configuration()) return configuration().gap();
  const std::string key = name.starts_with("CONFIG_") ? name : "CONFIG_" + name;
  const auto setting =
      Pattern(fmt::format(R"((?m)^{}=(?P<value>[^\r\n]*))", quoteForPattern(key))).search(*configuration());
  return setting ? setting->captures.at("value") : "n";
}

const Read<SourceText>& Kernel::log() const {
  if (log_) return *log_;
  if (!running_) return log_.emplace(Absent{});
  if (logSource_) return log_.emplace(logSource_());
  // The log only confirms what the board shows, and the report says by itself when it is missing.
  const Read<std::string> text = state_.ignoringErrors().text("/var/log/dmesg");
  if (text) return log_.emplace(SourceText{"/var/log/dmesg", *text});
  return log_.emplace(text.isUnknown() ? text.unknown() : Unknown{"the kernel log was not recorded in /var/log/dmesg"});
}

Strings Kernel::firmwareFolders() const {
  Strings folders = split(state_.line("/sys/module/firmware_class/parameters/path").valueOr(), ",");
  const std::string version = release().valueOr();
  for (const std::string& base : Strings{"/lib/firmware/updates", "/lib/firmware"}) {
    if (!version.empty()) folders.push_back(joinPath(base, version));
    folders.push_back(base);
  }
  // Part of a root file system may come without the link from /lib.
  if (files_ && !files_->exists("/lib/firmware")) folders.emplace_back("/usr/lib/firmware");
  return folders;
}

Read<std::string> Kernel::findFirmware(const std::string& name) const {
  if (!files_) return files().gap();
  for (const char* suffix : {"", ".zst", ".xz"}) {
    for (const std::string& folder : firmwareFolders()) {
      const std::string path = joinPath(folder, name + suffix);
      const Read<FileInfo> info = files_->stat(path);
      if (info.isUnknown()) return info.gap();
      if (info && info->kind == FileKind::Regular) return path;
    }
  }
  return Absent{};
}

}  // namespace npu_doctor
