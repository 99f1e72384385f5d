#include "npu_doctor/actions/limits.h"

#include <fmt/format.h>

#include "npu_doctor/actions/kinds.h"
#include "npu_doctor/base/pattern.h"

namespace npu_doctor {
namespace {

constexpr std::string_view kBootFiles = "overlays.txt|uenv.txt|extlinux.conf";
constexpr std::string_view kBootKeys = "fdt_overlays|name_overlays|fdtoverlays|fdt|fdtfile|name_fdt";
constexpr std::string_view kVariables =
    "LD_LIBRARY_PATH|ADSP_LIBRARY_PATH|CDSP_LIBRARY_PATH|DSP_LIBRARY_PATH|VIVANTE_SDK_DIR|USE_GPU_INFERENCE";
constexpr std::string_view kModprobeFolders =
    "/etc/modprobe.d|/lib/modprobe.d|/usr/lib/modprobe.d|/usr/local/lib/modprobe.d";
constexpr std::string_view kLibraryFolders =
    "/lib|/lib64|/usr/lib|/usr/lib64|/usr/local/lib|/lib/*-linux-gnu*|/usr/lib/*-linux-gnu*";
constexpr std::string_view kDspFolders = "/usr/lib/rfsa/adsp|/usr/lib/dsp";
/// A member of these can become root, or read what only root should.
constexpr std::string_view kPrivilegedGroups =
    "root|sudo|wheel|admin|adm|shadow|disk|kmem|docker|lxd|libvirt|sys|bin|staff|tty";
constexpr std::string_view kPrivilegedNodes =
    "mem|kmem|port|kmsg|core|console|tty*|sd*|vd*|mmcblk*|nvme*|mtd*|ubi*|loop*|dm-*|ram*|zram*|kvm|uinput|event*";
constexpr std::string_view kUntrustedPlaces = "/home/*|/tmp/*|/var/tmp/*|/dev/*|/run/*|/proc/*|/sys/*|/mnt/*|/media/*";

bool isName(const std::string& text) {
  static const Pattern kName(R"(\A\w[\w.+-]{0,63}\z)");
  return kName.foundIn(text);
}

/// Such a text means the same to U-Boot, to a shell, to udev and to systemd.
bool isPlainPath(const std::string& text) {
  static const Pattern kPath(R"(\A[\w./][\w./+,@-]*\z)");
  return kPath.foundIn(text);
}

bool isAbsolute(const std::string& path) {
  return isPlainPath(path) && path.starts_with('/') && !contains(split(path, "/"), "..");
}

std::string oddText(const std::string& text) { return fmt::format("'{}' is not a plain name or path", text); }

std::string ofBootFile(const std::string& file) {
  if (!isAbsolute(file)) return oddText(file);
  const bool isIncluded = globMatches("*/extlinux/*.conf", lower(file));
  return isIncluded || globMatches(kBootFiles, lower(baseName(file)))
             ? ""
             : file + " is not one of the boot files that fix edits";
}

std::string ofBootSetting(const BootSetting& setting, const Strings& values = {}) {
  if (!globMatches(kBootKeys, setting.key)) return setting.key + " is not one of the boot settings that fix changes";
  const auto odd = std::ranges::find_if_not(values, isPlainPath);
  return odd == values.end() ? ofBootFile(setting.file) : oddText(*odd);
}

std::string ofGroup(const std::string& group) {
  if (!isName(group) || parseNumber(group)) return fmt::format("the group {} has no plain name", group);
  return globMatches(kPrivilegedGroups, group) ? fmt::format("the group {} grants far more than the NPU", group) : "";
}

std::string ofUdevRule(const action::WriteUdevRule& rule) {
  static const Pattern kProduct(R"(\A[0-9a-f]{1,4}/[0-9a-f]{1,4}\z)");
  for (const std::string& product : rule.usbProducts) {
    if (!kProduct.foundIn(product)) return fmt::format("'{}' is not a USB id of the form VENDOR/PRODUCT", product);
  }
  if (rule.usbProducts.empty() && (!isAbsolute(rule.node) || !isName(baseName(rule.node)))) return oddText(rule.node);
  if (globMatches(kPrivilegedNodes, baseName(rule.node))) return rule.node + " grants far more than the NPU";
  return ofGroup(rule.group);
}

std::string ofPlacedFile(const std::string& path, const std::string& source) {
  if (!isAbsolute(path)) return oddText(path);
  if (!isAbsolute(source.starts_with('/') ? source : "/" + source)) return oddText(source);
  const std::string folder = dirName(path);
  const bool isLibrary = globMatches("lib*.so|lib*.so.*|ld-*.so.*", baseName(path));
  const bool isBesideSource = !contains(source, '/') && source.starts_with(baseName(path));
  const bool isSearched = isFirmwarePath(path) || globMatches(kDspFolders, folder) ||
                          (isLibrary && (globMatches(kLibraryFolders, folder) || isBesideSource));
  if (!isSearched) return path + " is not in one of the folders that fix writes to";
  return "";
}

std::string ofUnit(const std::string& unit) {
  static const Pattern kUnit(R"(\A\w[\w.@-]{0,200}\.service\z)");
  return kUnit.foundIn(unit) ? "" : oddText(unit);
}

std::string ofVariable(const action::SetVariable& variable) {
  if (!globMatches(kVariables, variable.name)) return variable.name + " is not one of the variables that fix sets";
  const bool steersLoader = variable.name == "LD_LIBRARY_PATH";
  const std::string kept = steersLoader && !variable.unit.empty() ? variable.current : "";
  for (const std::string& part : split(variable.value + ";" + kept, ";:")) {
    if (!isPlainPath(part)) return oddText(part);
  }
  const bool isFolders = variable.name != "USE_GPU_INFERENCE";
  for (const std::string& folder : split(variable.value, ";:")) {
    if (isFolders && !folder.starts_with('/')) return folder + " is not an absolute path";
  }
  return variable.unit.empty() ? "" : ofUnit(variable.unit);
}

}  // namespace

bool isPlaceOfAnyone(const std::string& path) { return globMatches(kUntrustedPlaces, path + "/"); }

std::string whyOutOfLimits(const Action& action) {
  using namespace action;
  return std::visit(
      ForEachKind{[](const AddToBootList& one) { return ofBootSetting(one.setting, one.items); },
                  [](const RemoveFromBootList& one) { return ofBootSetting(one.setting); },
                  [](const SetBootValue& one) { return ofBootSetting(one.setting, {one.value}); },
                  [](const UnquoteBootList& one) { return ofBootSetting(one.setting); },
                  [](const RemoveCarriageReturns& one) { return ofBootFile(one.file); },
                  [](const LiftBlacklist& one) {
                    if (!isName(one.module)) return oddText(one.module);
                    return globMatches(kModprobeFolders, dirName(one.file))
                               ? ""
                               : one.file + " is not one of modprobe's files";
                  },
                  [](const LoadModuleAtBoot& one) { return isName(one.module) ? "" : oddText(one.module); },
                  [](const JoinGroup& one) { return isName(one.user) ? ofGroup(one.group) : oddText(one.user); },
                  [](const WriteUdevRule& one) { return ofUdevRule(one); },
                  [](const MakeLink& one) { return ofPlacedFile(one.path, one.to); },
                  [](const CopyFile& one) {
                    return isAbsolute(one.from) ? ofPlacedFile(one.path, one.from) : oddText(one.from);
                  },
                  [](const SetVariable& one) { return ofVariable(one); },
                  [](const EnableService& one) { return ofUnit(one.unit); }},
      action);
}

}  // namespace npu_doctor
