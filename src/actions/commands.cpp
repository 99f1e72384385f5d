#include "npu_doctor/actions/commands.h"

#include <fmt/format.h>

#include "npu_doctor/actions/text_edits.h"
#include "npu_doctor/actions/written_files.h"
#include "npu_doctor/system/access/account.h"

namespace npu_doctor {
namespace {

std::string sedOn(const std::string& file, const std::string& script) {
  return fmt::format("sed -i {} {}", shellQuote(script), shellQuote(file));
}

std::string asSedReplacement(const std::string& text) {
  return replaceAll(replaceAll(replaceAll(text, "\\", "\\\\"), "&", "\\&"), "|", "\\|");
}

class CommandWriter {
 public:
  explicit CommandWriter(const Target* root) {
    // A command is advice, so no verdict rests on these reads.
    if (root != nullptr) root_ = root->ignoringErrors();
  }

  Strings operator()(const action::AddToBootList& one) const {
    return settingTo(one.setting, listWith(valueOf(one.setting, join(one.defaults, " ")), one.items));
  }
  Strings operator()(const action::RemoveFromBootList& one) const {
    return settingTo(one.setting, listWithout(valueOf(one.setting), one.items));
  }
  Strings operator()(const action::SetBootValue& one) const { return settingTo(one.setting, one.value); }
  Strings operator()(const action::UnquoteBootList& one) const {
    return settingTo(one.setting, listUnquoted(valueOf(one.setting)));
  }
  Strings operator()(const action::RemoveCarriageReturns& one) const { return {sedOn(one.file, "s/\\r$//")}; }

  Strings operator()(const action::LiftBlacklist& one) const {
    const LinesOfFile file(textOf(one.file));
    Strings commands;
    for (const size_t line : blacklistLines(file, one.module)) {
      const Strings words = split(file[line]);
      const bool isPlain = file[line] == words[0] + " " + words[1];
      addOnce(commands,
              sedOn(one.file, isPlain ? fmt::format("s/^{}$/#&/", file[line]) : fmt::format("{}s/^#*/#/", line + 1)));
    }
    if (commands.empty()) commands.push_back(sedOn(one.file, fmt::format("s/^blacklist {}$/#&/", one.module)));
    return commands;
  }

  Strings operator()(const action::LoadModuleAtBoot& one) const { return writing(lineFor(one)); }

  Strings operator()(const action::JoinGroup& one) const {
    return {byToolOrBusyBox("usermod", fmt::format("usermod -aG {} {}", shellQuote(one.group), shellQuote(one.user)),
                            fmt::format("addgroup {} {}", shellQuote(one.user), shellQuote(one.group)))};
  }

  Strings operator()(const action::WriteUdevRule& one) const {
    Strings commands;
    if (!root_ || !groupNumber(*root_, one.group))
      commands.push_back(
          byToolOrBusyBox("groupadd", "groupadd -fr " + shellQuote(one.group), "addgroup -S " + shellQuote(one.group)));
    append(commands, writing(lineFor(one)));
    return commands;
  }

  Strings operator()(const action::MakeLink& one) const {
    Strings commands = folderFor(one.path);
    // A file of that name may be the only copy of a firmware.
    if (root_ && root_->is(FileKind::Regular, one.path) && !root_->readLink(one.path))
      commands.push_back(
          fmt::format("test -L {0} || mv {0} {1}", shellQuote(one.path), shellQuote(one.path + ".orig")));
    const std::string source = one.to.starts_with('/') ? one.to : joinPath(dirName(one.path), one.to);
    const bool isFolder = root_ && root_->is(FileKind::Directory, source);
    commands.push_back(fmt::format("ln {} {} {}", isFolder ? "-sfn" : "-sf", shellQuote(one.to), shellQuote(one.path)));
    return commands;
  }

  Strings operator()(const action::CopyFile& one) const {
    static const std::map<std::string, const char*> kUnpackers = {
        {".xz", "xzcat"}, {".zst", "zstd -dc <"}, {".gz", "zcat"}};
    Strings commands = folderFor(one.path);
    commands.push_back(fmt::format("cp {} {}", shellQuote(one.from), shellQuote(one.path)));
    for (const auto& [suffix, unpacker] : kUnpackers) {
      if (one.from.ends_with(suffix) && !one.path.ends_with(suffix))
        commands.back() = fmt::format("{} {} > {}", unpacker, shellQuote(one.from), shellQuote(one.path));
    }
    return commands;
  }

  Strings operator()(const action::SetVariable& one) const {
    const WrittenLine written = lineFor(one);
    if (one.unit.empty()) return {written.line};
    Strings commands = folderFor(written.path);
    commands.push_back(fmt::format("echo '[Service]' >> {}", shellQuote(written.path)));
    commands.push_back(fmt::format("echo {} >> {}", shellQuote(written.line), shellQuote(written.path)));
    append(commands, {"systemctl daemon-reload", "systemctl restart " + shellQuote(one.unit)});
    return commands;
  }

  Strings operator()(const action::EnableService& one) const {
    return {"systemctl enable --now " + shellQuote(one.unit)};
  }

 private:
  [[nodiscard]] std::string textOf(const std::string& path) const { return root_ ? root_->text(path).valueOr() : ""; }

  [[nodiscard]] std::string valueOf(const BootSetting& setting, const std::string& unset = "") const {
    return findBootLine(LinesOfFile(textOf(setting.file)), setting).value_or(BootLine{.value = unset}).value;
  }

  [[nodiscard]] Strings settingTo(const BootSetting& setting, const std::string& value) const {
    const std::string file = shellQuote(setting.file);
    const std::string text = textOf(setting.file);
    if (const std::optional<BootLine> line = findBootLine(LinesOfFile(text), setting)) {
      // Another command may add a line to the entry, and a second run must not replace what then has this number.
      const std::string old = isExtlinux(setting) ? fmt::format(".*{}.*", trim(line->lead)) : ".*";
      return {sedOn(setting.file, fmt::format("{}s|{}|{}|", line->index + 1, old,
                                              asSedReplacement(replaceAll(line->lead, "\t", "  ") + value)))};
    }
    if (isExtlinux(setting))
      return {fmt::format("sed -n {0},+2p {1} | grep -qi '^ *{2} ' || {3}", setting.entryLine, file, setting.key,
                          sedOn(setting.file, fmt::format("{}a {} {}", setting.entryLine, setting.key, value)))};
    const std::string assignment = shellQuote(fmt::format("{}={}", setting.key, value));
    if (root_ && root_->resolve(setting.file).isAbsent()) return {fmt::format("echo {} > {}", assignment, file)};
    // The last line may lack its line end.
    return {fmt::format("grep -q ^{0}= {1} || printf '\\n%s\\n' {2} >> {1}", setting.key, file, assignment)};
  }

  [[nodiscard]] Strings folderFor(const std::string& path) const {
    if (root_ && root_->is(FileKind::Directory, dirName(path))) return {};
    return {"mkdir -p " + shellQuote(dirName(path))};
  }

  [[nodiscard]] Strings writing(const WrittenLine& written) const {
    Strings commands = folderFor(written.path);
    commands.push_back(fmt::format("echo {} > {}", shellQuote(written.line), shellQuote(written.path)));
    return commands;
  }

  /// BusyBox has no usermod or groupadd. Where the target does not show which it has, both are tried.
  [[nodiscard]] std::string byToolOrBusyBox(const std::string& tool, const std::string& usual,
                                            const std::string& ofBusyBox) const {
    return root_ && root_->hasAny({"/usr/sbin/" + tool, "/sbin/" + tool}) ? usual : usual + " || " + ofBusyBox;
  }

  std::optional<Target> root_;
};

}  // namespace

Strings commandsFor(const Action& action, const Target* root) { return std::visit(CommandWriter(root), action); }

}  // namespace npu_doctor
