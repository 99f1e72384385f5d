#include "npu_doctor/actions/draft.h"

#include <fmt/format.h>

#include "npu_doctor/actions/limits.h"
#include "npu_doctor/actions/text_edits.h"
#include "npu_doctor/actions/written_files.h"
#include "npu_doctor/base/error.h"
#include "npu_doctor/formats/archive.h"
#include "npu_doctor/system/access/account.h"
#include "npu_doctor/target/changed.h"

namespace npu_doctor {

/// Turns each kind of action into changes of files.
class ActionEditor {
 public:
  explicit ActionEditor(Draft& draft) : draft_(draft) {}

  void operator()(const action::AddToBootList& one) {
    editBootValue(
        one.setting, [&](const std::string& list) { return listWith(list, one.items); }, join(one.defaults, " "));
  }
  void operator()(const action::RemoveFromBootList& one) {
    editBootValue(one.setting, [&](const std::string& list) { return listWithout(list, one.items); });
  }
  void operator()(const action::SetBootValue& one) {
    editBootValue(one.setting, [&](const std::string& /*old*/) { return one.value; });
  }
  void operator()(const action::UnquoteBootList& one) { editBootValue(one.setting, listUnquoted); }

  void operator()(const action::RemoveCarriageReturns& one) {
    const std::string place = placeOfText(one.file);
    std::string text = replaceAll(textAt(place), "\r\n", "\n");
    if (text.ends_with('\r')) text.pop_back();
    draft_.put(place, {FileState::Kind::Regular, text}, true);
  }

  void operator()(const action::LiftBlacklist& one) {
    const std::string place = placeOfText(one.file);
    LinesOfFile file(textAt(place));
    for (const size_t line : blacklistLines(file, one.module)) file.replace(line, "#" + file[line]);
    putText(place, file.text());
  }

  void operator()(const action::LoadModuleAtBoot& one) { addLine(lineFor(one)); }

  void operator()(const action::JoinGroup& one) {
    const std::optional<uint32_t> number = groupNumber(view(), one.group);
    const std::optional<Account> account = findAccount(view(), one.user);
    if (!account || parseNumber(one.user)) throw FormatError("/etc/passwd has no account " + one.user);
    if (!number || *number == 0) throw FormatError(fmt::format("/etc/group has no group {} of its own", one.group));
    if (contains(account->groups, *number)) return;
    editGroupFiles(
        [&](const std::string& text, bool /*isShadow*/) { return withGroupMember(text, one.group, one.user); });
    draft_.changes_.groups.push_back({one.group, one.user});
  }

  void operator()(const action::WriteUdevRule& one) {
    // A system that does without udev makes its nodes with BusyBox, or is Android.
    const bool showsUdev = view().hasAny({"/etc/udev", "/lib/udev", "/usr/lib/udev", "/run/udev"});
    if (!showsUdev && view().hasAny({"/bin/busybox*", "/etc/mdev.conf", "/system/bin"}))
      throw FormatError("this system has no udev");
    if (!groupNumber(view(), one.group)) addGroup(one.group);
    addLine(lineFor(one));
  }

  void operator()(const action::MakeLink& one) {
    const std::string source = one.to.starts_with('/') ? one.to : joinPath(dirName(one.path), one.to);
    const Read<std::string> real = view().resolve(source);
    if (!real) throw FormatError(source + " does not exist");
    requireRootsOwn(source);
    const std::string place = draft_.placeOf(one.path);
    if (*real != view().resolve(place).valueOr()) draft_.put(place, {FileState::Kind::Link, one.to});
  }

  void operator()(const action::CopyFile& one) {
    const Read<FilePtr> file = view().open(one.from);
    const Read<FileInfo> info = view().stat(one.from);
    // The copy can be read by everyone.
    if (!file || !info || (info->mode & kRead) == 0)
      throw FormatError(one.from + " is not a file that everyone may read");
    requireRootsOwn(one.from);
    const bool unpacks = globMatches("*.xz|*.zst|*.gz", one.from) && !globMatches("*.xz|*.zst|*.gz", one.path);
    putText(draft_.placeOf(one.path), unpacks ? decompress((*file)->all()) : std::string((*file)->all()));
  }

  void operator()(const action::SetVariable& one) {
    if (view().hasAny({"/system/bin", "/proc/boot"})) throw FormatError("Android and QNX do not read /etc/profile.d");
    for (const std::string& folder : split(one.value, ";:")) {
      if (folder.starts_with('/')) requireRootsOwn(folder);
    }
    const WrittenLine written = lineFor(one);
    if (!one.unit.empty()) addLine({written.path, "[Service]"});
    addLine(written);
  }

  void operator()(const action::EnableService& one) {
    const Strings files = view().glob(
        {"/etc/systemd/system/" + one.unit, "/usr/lib/systemd/system/" + one.unit, "/lib/systemd/system/" + one.unit});
    if (files.empty()) throw FormatError(one.unit + " is not installed");
    (*this)(action::MakeLink{"/etc/systemd/system/multi-user.target.wants/" + one.unit, files.front()});
  }

 private:
  [[nodiscard]] const Target& view() const { return draft_.view(); }

  /// Root's programs will load from this path, so nobody else may be able to put a file there.
  void requireRootsOwn(const std::string& path) const {
    const bool knowsOwners = ownersAreKnown(view());
    for (const std::string& spelling : {path, view().resolve(path).valueOr(path)}) {
      bool isOpen = isPlaceOfAnyone(spelling);
      for (std::string part = spelling; part.size() > 1 && !isOpen; part = dirName(part)) {
        const FileInfo info = view().stat(part).valueOr();
        isOpen = (info.mode & kWrite) != 0 || (knowsOwners && info.uid != 0);
      }
      if (isOpen) throw FormatError(fmt::format("an ordinary account could change what {} holds", path));
    }
  }

  /// An edit goes through a link to the file itself, but only to one that may be edited in that way.
  [[nodiscard]] std::string placeOfText(const std::string& path) const {
    std::string place = draft_.placeOf(path);
    if (draft_.stateAt(place).kind != FileState::Kind::Link) return place;
    const Read<std::string> real = view().resolve(place);
    if (!real || baseName(*real) != baseName(path)) throw FormatError(path + " is a link to another file");
    return draft_.placeOf(*real);
  }

  [[nodiscard]] std::string textAt(const std::string& place) const { return draft_.stateAt(place).content; }

  void putText(const std::string& place, std::string text) {
    draft_.put(place, {FileState::Kind::Regular, std::move(text)});
  }

  void editBootValue(const BootSetting& setting, const std::function<std::string(const std::string&)>& edit,
                     const std::string& unset = "") {
    const std::string place = placeOfText(setting.file);
    const std::string text = textAt(place);
    const std::string old = findBootLine(LinesOfFile(text), setting).value_or(BootLine{.value = unset}).value;
    if (const std::string value = edit(old); value != old)
      draft_.put(place, {FileState::Kind::Regular, withBootValue(text, setting, value)}, true);
  }

  void addLine(const WrittenLine& written) {
    const std::string place = placeOfText(written.path);
    LinesOfFile file(textAt(place));
    file.appendOnce(written.line);
    putText(place, file.text());
  }

  void editGroupFiles(const std::function<std::string(const std::string& text, bool isShadow)>& edit) {
    const std::string groups = placeOfText("/etc/group");
    putText(groups, edit(textAt(groups), false));
    // Only root can read this one, and only root can apply the plan.
    if (!view().text("/etc/gshadow")) return;
    const std::string shadow = placeOfText("/etc/gshadow");
    putText(shadow, edit(textAt(shadow), true));
  }

  void addGroup(const std::string& group) {
    editGroupFiles([&](const std::string& text, bool isShadow) {
      LinesOfFile file(text);
      file.appendOnce(isShadow ? group + ":!::" : fmt::format("{}:x:{}:", group, freeSystemGroupNumber(text)));
      return file.text();
    });
    draft_.changes_.groups.push_back({group});
  }

  Draft& draft_;
};

// A read that fails here refuses an action, and is no gap in a diagnosis.
Draft::Draft(const Target& original) : original_(original.ignoringErrors()), view_(original_) {}

void Draft::carryOut(const Action& action) {
  if (const std::string why = whyOutOfLimits(action); !why.empty()) throw FormatError(why);
  std::visit(ActionEditor(*this), action);
}

std::string Draft::placeOf(const std::string& path) const {
  const std::string folder = dirName(path);
  const Read<std::string> real = view_.resolve(folder);
  if (real.isUnknown()) throw FormatError(real.unknown().why);
  if (real ? !view_.is(FileKind::Directory, *real) : static_cast<bool>(view_.readLink(folder)))
    throw FormatError(folder + " is no folder inside the target");
  std::string place = joinPath(real ? *real : placeOf(folder), baseName(path));
  // Partitions, such as the one with the boot files, are mounted under /run/media.
  if (globMatches("/proc/*|/sys/*|/dev/*|/run/*|/tmp/*", place) && !place.starts_with("/run/media/"))
    throw FormatError(place + " would not outlast a reboot");
  return place;
}

FileState Draft::stateAt(const std::string& place) const {
  if (const Read<std::string> link = view_.readLink(place)) return {FileState::Kind::Link, *link};
  if (view_.resolve(place).isAbsent()) return {};
  const Read<FilePtr> file = view_.open(place);
  if (file.isUnknown()) throw FormatError(file.unknown().why);
  if (!file || (*file)->digest() != nullptr) throw FormatError(place + " is not a file that can be replaced");
  return {FileState::Kind::Regular, std::string((*file)->all())};
}

void Draft::put(const std::string& place, FileState state, bool isBootFile) {
  FileState old = stateAt(place);
  if (old == state) return;
  const auto known = std::ranges::find(changes_.files, place, &FileChange::path);
  if (known == changes_.files.end()) {
    changes_.files.push_back({place, std::move(old), std::move(state), isBootFile});
  } else {
    known->after = std::move(state);
  }
  view_ = Target(withChanges(original_.fileSystem(), changes_.files));
}

std::vector<FileChange> Draft::changesSince(const Draft& earlier) const {
  std::vector<FileChange> since;
  for (FileChange change : changes_.files) {
    const auto known = std::ranges::find(earlier.changes_.files, change.path, &FileChange::path);
    if (known != earlier.changes_.files.end()) change.before = known->after;
    if (change.before != change.after) since.push_back(std::move(change));
  }
  return since;
}

}  // namespace npu_doctor
