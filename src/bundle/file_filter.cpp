#include "npu_doctor/bundle/file_filter.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <unordered_set>

#include "npu_doctor/base/error.h"
#include "npu_doctor/formats/archive.h"
#include "npu_doctor/formats/fit.h"
#include "npu_doctor/formats/uboot_environment.h"
#include "npu_doctor/system/files/digest.h"

namespace npu_doctor {

namespace {

constexpr size_t kKernelHeader = 512;
constexpr size_t kNotableStrings = 200;
constexpr size_t kTidlHeader = 12;
constexpr size_t kScriptHeader = 256;
const std::string kNotable =
    R"([\w $:=()-]{0,40}(?i:version)[\w $:=()-]{0,20}\d+\.\d+[\w.:$+-]{0,40}|v?\d+\.\d+\.\d+[\w.+-]{0,40}|lib[\w+-]+\.so[.\d]*|/dev/[\w/%.-]+)";

void addSymbols(Digest& digest, const Binaries& binaries, const Binary& binary) {
  const std::vector<std::string_view> used = binaries.relocatedSymbols(binary);
  const std::unordered_set<std::string_view> relocated(used.begin(), used.end());
  for (const ElfSymbol& symbol : binary.elf.imports) {
    if (!symbol.weak && relocated.contains(symbol.name))
      digest.imports[std::string(symbol.version)].emplace_back(symbol.name);
  }
  for (const ElfSymbol& symbol : binary.elf.exports)
    (symbol.hidden ? digest.hiddenExports : digest.exports)[std::string(symbol.version)].emplace_back(symbol.name);
  digest.elf = binary.elf;
  digest.elf.exports.clear();
  digest.elf.imports.clear();
}

/// They are most of a large library's names.
void dropUnusedCxxExports(Digest& digest, const std::unordered_set<std::string>& imported) {
  for (Digest::SymbolsByVersion* exports : {&digest.exports, &digest.hiddenExports}) {
    for (auto& [version, names] : *exports) {
      if (std::erase_if(
              names, [&](const std::string& name) { return name.starts_with("_Z") && !imported.contains(name); }) > 0)
        digest.elf.lacksUnusedCxxExports = true;
      std::ranges::sort(names);
    }
  }
}

class TreeFilter {
 public:
  TreeFilter(const FileFilter& how, const std::shared_ptr<TreeRecord>& tree)
      : how_(how), files_(tree), binaries_(files_) {
    for (const std::string& path : tree->absent) namesSeen_.insert(baseName(path));
    for (const auto& [path, entry] : tree->entries) namesSeen_.insert(baseName(path));
  }

  /// Empty for a file of which only a digest may be kept. Throws FormatError if nothing may.
  [[nodiscard]] std::optional<std::string> copyOf(const std::string& path, const File& file) const {
    if (file.digest() != nullptr || path == real(how_.app) || path == real(how_.model)) return std::nullopt;
    const std::string name = baseName(path);
    const std::string_view bytes = file.all();
    if (how_.scrubber.isActive() &&
        (globMatches("*/etc/hostname", path) || (path.starts_with("/sys/") && globMatches(kIdentifyingNames, name))))
      return "";
    if (hasText(path, "/sys/firmware/devicetree/") || name == "ld.so.cache" || path == "/proc/config.gz")
      return std::string(bytes);
    if (bytes.starts_with(kTreeMagic)) return copyOfTree(path, bytes, *file.answers());
    if (hasText(path, "boot") && globMatches("Image*|vmlinuz*", name))
      return isDamagedKernel(bytes) ? std::string(bytes.substr(0, std::min(kKernelHeader, bytes.size() / 2)))
                                    : outlineOfKernel(bytes, *file.answers());
    const bool isText = file.answers()->contains(kWholeText) || globMatches("/sys/*|/proc/[a-z]*", path);
    return isText ? std::optional(copyOfText(path, bytes)) : std::nullopt;
  }

  [[nodiscard]] Digest digestOf(const std::string& path, const File& file) const {
    if (file.digest() != nullptr) return *file.digest();
    const std::string_view bytes = file.all();
    Digest digest{.checksum = fmt::format("{:08x}", crc32Of(bytes)), .answers = *file.answers()};
    digest.answers.erase(kWholeText);
    if (bytes.starts_with("#!")) digest.head = bytes.substr(0, std::min(bytes.find('\n'), kScriptHeader));
    if (globMatches("*tidl_net*.bin", baseName(path))) digest.head = bytes.substr(0, kTidlHeader);
    const bool inModelFolder = !how_.model.empty() && path.starts_with(real(how_.model) + "/");
    if (path == real(how_.model) || inModelFolder) addModel(digest, bytes, inModelFolder ? path : how_.model);

    const Read<const Binary*> opened = binaries_.at(path);
    if (!opened) {
      digest.unreadable = opened.unknown();
      return digest;
    }
    const Binary& binary = **opened;
    digest.defect = binary.defect;
    if (!binary.defect.empty()) {
      for (auto& [question, found] : digest.answers) {
        for (std::string& text : found) text = how_.scrubber.scrubbed(text);
      }
      return digest;
    }
    addSymbols(digest, binaries_, binary);
    const bool isModule = globMatches("*.ko|*.ko.*", path);
    if (const Read<ModuleInfo> info = isModule ? binaries_.moduleInfo(path) : Absent{}) digest.module = *info;
    if (!isModule && binary.elf.needed.empty()) digest.sections = binaries_.sectionNames(binary);
    const bool notable = isModule || !digest.answers.empty() || anyGlobMatches(how_.notableFiles, baseName(path));
    if (notable && !how_.notableFiles.empty() && path != real(how_.app) && path != real(how_.model)) {
      digest.notableStrings = binaries_.wholeStrings(path, kNotable);
      digest.notableStrings.resize(std::min(digest.notableStrings.size(), kNotableStrings));
    }
    return digest;
  }

 private:
  [[nodiscard]] std::string real(const std::string& path) const { return files_.resolve(path).valueOr(); }

  static void addModel(Digest& digest, std::string_view bytes, const std::string& name) {
    try {
      digest.model = parseModel(bytes, name);
      if (digest.model) digest.graph = readWholeModel(bytes, *digest.model);
    } catch (const FormatError& error) {
      if (!digest.model) digest.modelDefect = error.what();
    }
  }

  [[nodiscard]] std::string copyOfTree(const std::string& path, std::string_view bytes, const Answers& answers) const {
    const auto scrubbed = [&](std::string_view blob) {
      return withoutProperties(blob, how_.scrubber.isActive() ? kIdentifyingNames : "");
    };
    // In a container, they are below the place where its host is mounted.
    const bool bootable = std::ranges::any_of(
        how_.bootableDtbs, [&](const std::string& dtb) { return !dtb.empty() && path.ends_with(dtb); });

    if (!globMatches("fitImage*|*.itb", baseName(path))) {
      try {
        readBoardIdentity(bytes);
        return path.ends_with(".dtb") && !bootable ? "" : scrubbed(bytes);
      } catch (const FormatError&) {
        return std::string(bytes.substr(0, kTreeMagic.size()));  // As corrupt as it was.
      }
    }
    if (isDamagedKernel(bytes)) return std::string(kTreeMagic);
    std::vector<FitPart> parts = parseFit(bytes);
    std::erase_if(parts, [](const FitPart& part) { return part.type != "flat_dt" && part.type != "kernel"; });
    std::deque<std::string> copies;
    for (FitPart& part : parts)
      part.data = copies.emplace_back(part.type == "kernel" ? outlineOfKernel(part.data, answers)
                                                            : scrubbed(decompress(part.data)));
    return writeFit(parts);
  }

  [[nodiscard]] std::string copyOfText(const std::string& path, std::string_view text) const {
    const std::optional<std::string> settings =
        how_.scrubber.isActive() ? how_.settings.keptOf(path, text) : std::nullopt;
    // A saved environment has a checksum, which must hold.
    if (settings) return parseSavedEnvironment(*settings) ? *settings : how_.scrubber.scrubbed(*settings);
    if (globMatches("*/info/*.list", path)) {
      Strings listed = lines(text);
      std::erase_if(listed, [&](const std::string& line) {
        return !namesSeen_.contains(baseName(line.substr(0, line.find('\t')))) || !contains(baseName(line), '.');
      });
      return listed.empty() ? "" : join(listed, "\n") + "\n";
    }
    if (how_.scrubber.isActive() && globMatches("*/etc/passwd|*/etc/group", path))
      return accountsAlone(text, files_.text(dirName(path) + "/passwd").valueOr(), how_.accounts);

    // These hold nothing private, and names such as CONFIG_SECRETMEM would be taken for it.
    const bool isIndex = globMatches("modules.*|config-*|config|.config|RECORD|os-release", baseName(path));
    return isIndex ? std::string(text) : how_.scrubber.scrubbed(text);
  }

  const FileFilter& how_;

  Target files_;
  Binaries binaries_;
  std::unordered_set<std::string> namesSeen_;
};

/// A rule may look for an SDK in everyone's home. Of the names there, only those that lead to a find are kept.
void pruneHomes(TreeRecord& tree, const std::string& model, Strings found) {
  const auto isBelow = [](const std::string& path, const std::string& folder) {
    return joinPath(path, "").starts_with(joinPath(folder, ""));
  };
  found.push_back(model);
  for (const auto& [path, entry] : tree.entries) {
    if (tree.files.contains(path) || hasText(baseName(path), ".so")) found.push_back(path);
  }
  Strings dropped;
  for (auto& [path, entry] : tree.entries) {
    const std::string& folder = path;
    if (!entry.names || !globMatches("*/home|*/home/*|/root|/root/*|/host/root|/host/root/*", folder)) continue;
    const size_t droppedBefore = dropped.size();
    std::erase_if(*entry.names, [&](const std::string& name) {
      const std::string child = joinPath(folder, name);
      const bool kept = std::ranges::any_of(found, [&](const std::string& find) { return isBelow(find, child); }) ||
                        (!model.empty() && isBelow(child, model));
      if (!kept) dropped.push_back(child);
      return !kept;
    });
    entry.pruned = entry.pruned || dropped.size() > droppedBefore;
  }
  const auto isDropped = [&](const std::string& path) {
    return std::ranges::any_of(dropped, [&](const std::string& folder) { return isBelow(path, folder); });
  };
  std::erase_if(tree.entries, [&](const auto& entry) { return isDropped(entry.first); });
  std::erase_if(tree.hidden, [&](const auto& entry) { return isDropped(entry.first); });
  std::erase_if(tree.absent, isDropped);
}

/// Listings can say more than the files in them do.
void tidyEntries(TreeRecord& tree, const Scrubber& scrubber) {
  for (auto& [path, entry] : tree.entries) {
    if (entry.names && scrubber.isActive() &&
        globMatches("/sys/class/net|/sys/class/bluetooth|/sys/class/power_supply", path))
      entry.names->clear();
    // Only the times of boot files and Python packages decide anything, and the rest would not compress.
    if (!hasText(lower(path), "boot") && !path.ends_with(".dist-info")) entry.info.modified = 0;
    if (entry.info.kind != FileKind::Regular) entry.info.size = 0;
  }
  std::erase_if(tree.absent, [&](const std::string& path) {
    const auto folder = tree.entries.find(dirName(path));
    return folder != tree.entries.end() && folder->second.names && !folder->second.pruned &&
           !contains(*folder->second.names, baseName(path));
  });
}

}  // namespace

void FileFilter::applyTo(const std::vector<std::shared_ptr<TreeRecord>>& trees) const {
  std::vector<std::map<std::string, FilePtr>> reduced(trees.size());
  std::vector<std::pair<FilePtr*, Digest>> digests;
  std::unordered_set<std::string> imported;
  for (size_t index = 0; index < trees.size(); ++index) {
    const TreeFilter filter(*this, trees[index]);
    for (const auto& [path, file] : trees[index]->files) {
      try {
        if (std::optional<std::string> copy = filter.copyOf(path, *file)) {
          reduced[index][path] = fileHolding(std::move(*copy));
          continue;
        }
      } catch (const FormatError&) {
        reduced[index][path] = fileHolding("");  // It could not be read on the board either.
        continue;
      }
      const Digest& digest = digests.emplace_back(&reduced[index][path], filter.digestOf(path, *file)).second;
      for (const auto& [version, names] : digest.imports) imported.insert(names.begin(), names.end());
    }
  }
  Strings named = {app};
  for (const Account& account : accounts) {
    for (const auto& [name, value] : account.environment)
      append(named, globMatches("HOME|PWD|*PATH", name) ? split(value, ":;") : Strings());
  }
  for (auto& [place, digest] : digests) {
    dropUnusedCxxExports(digest, imported);
    *place = fileStandingFor(std::move(digest));
  }
  for (size_t index = 0; index < trees.size(); ++index) {
    trees[index]->files = std::move(reduced[index]);
    if (scrubber.isActive()) pruneHomes(*trees[index], model, named);
    tidyEntries(*trees[index], scrubber);
  }
}

}  // namespace npu_doctor
