#include "npu_doctor/bundle/open.h"

#include <fmt/format.h>

#include <filesystem>

#include "npu_doctor/base/error.h"
#include "npu_doctor/bundle/collected.h"
#include "npu_doctor/bundle/console_text.h"
#include "npu_doctor/bundle/storage.h"
#include "npu_doctor/formats/archive.h"
#include "npu_doctor/image/image.h"
#include "npu_doctor/system/access/login.h"
#include "npu_doctor/target/directory.h"

namespace npu_doctor {

namespace {

constexpr uint64_t kLargestTerminalLog = uint64_t{64} << 20U;

/// Yocto writes core-image.rootfs.manifest beside core-image.rootfs.wic.gz.
std::optional<SourceText> manifestBeside(std::string path) {
  while (contains(baseName(path), '.')) {
    path.erase(path.rfind('.'));
    if (std::error_code ignored; std::filesystem::is_regular_file(path + ".manifest", ignored))
      return SourceText{baseName(path) + ".manifest", std::string(openHostFile(path + ".manifest")->all())};
  }
  return std::nullopt;
}

Account accountOfContainer(const Target& root, const Image& image) {
  const std::optional<Account> named = findAccount(root, image.user.empty() ? "root" : image.user);
  if (!named)
    throw FormatError(fmt::format("it is to run as '{}', but has no such user, so it cannot start", image.user));
  Account account = *named;
  for (const std::string& variable : image.variables)
    account.environment[variable.substr(0, variable.find('='))] = variable.substr(variable.find('=') + 1);
  account.environmentFrom = "the image's configuration";
  return account;
}

/// Empty if it cannot be expanded: the reason why it is no image says more.
std::string terminalLog(const std::string& hostPath) try {
  return decompress(openHostFile(hostPath)->all());
} catch (const FormatError&) {
  return "";
}

Image openImageOrTerminalLog(const std::string& hostPath, const std::string& partition) {
  try {
    return openImage(hostPath, partition);
  } catch (const InputError&) {
    const FileInfo info = openDirectory(hostPath)->stat("/").valueOr();
    const std::optional<std::string> archive = info.kind == FileKind::Regular && info.size <= kLargestTerminalLog
                                                   ? fromConsoleText(terminalLog(hostPath))
                                                   : std::nullopt;
    if (!archive) throw;
    return openArchiveHolding(*archive);
  }
}

}  // namespace

Subject openSubject(const std::string& hostPath, const std::string& partition) try {
  const Image image = openImageOrTerminalLog(hostPath, partition);
  const Target files(image.files);
  if (const std::optional<Bundle> bundle = readBundle(files)) return replay(*bundle);
  if (const std::optional<Subject> collected = readCollected(files)) return *collected;
  return {{.root = files,
           .state = files,
           .account = image.container ? accountOfContainer(files, image) : defaultAccount(files),
           .container = image.container,
           .layout = image.layout,
           .manifest = manifestBeside(hostPath),
           .invoker = accountBehindSudo(files, defaultAccount(files))}};
} catch (const FormatError& error) {
  throw InputError("unreadable-input", fmt::format("{}: {}", hostPath, error.what()));
}

bool looksLikeBundle(const std::string& hostPath) try {
  constexpr size_t kFirstHeaders = 4096;
  const FilePtr file = openHostFile(hostPath);
  Decompressor stream(file->all());
  const std::string_view start = stream.next().substr(0, kFirstHeaders);
  if (contains(start, '\0')) return hasText(start, kBundleFolder + "/");
  // An empty archive is what a transfer that failed leaves behind.
  if (start.empty()) return hasText(baseName(hostPath), ".tar");
  return file->all().size() <= kLargestTerminalLog && fromConsoleText(terminalLog(hostPath)).has_value();
} catch (const FormatError&) {
  return true;
} catch (const InputError&) {
  return hasText(baseName(hostPath), ".tar");
}

Bundle openBundle(const std::string& hostPath) try {
  const std::optional<Bundle> bundle = readBundle(Target(openImageOrTerminalLog(hostPath, "").files));
  if (!bundle) throw FormatError("it is not a bundle");
  return *bundle;
} catch (const FormatError& error) {
  throw InputError("unreadable-input", fmt::format("{}: {}", hostPath, error.what()));
}

}  // namespace npu_doctor
