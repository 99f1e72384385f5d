#include "npu_doctor/target/changed.h"

#include <ctime>

namespace npu_doctor {
namespace {

class ChangedFileSystem : public FileSystem {
 public:
  ChangedFileSystem(FileSystemPtr base, const std::vector<FileChange>& changes)
      : base_(std::move(base)), changes_(changes) {}

  Read<FileInfo> stat(const std::string& path) const override {
    const FileState* state = stateOf(path);
    Read<FileInfo> old = base_->stat(path);
    if (state == nullptr) {
      if (old || newNamesIn(path).empty()) return old;
      return FileInfo{.kind = FileKind::Directory, .mode = 0755};
    }
    if (state->kind == FileState::Kind::Absent) return Absent{};
    const FileKind kind = state->kind == FileState::Kind::Link ? FileKind::Link : FileKind::Regular;
    FileInfo info = old && old->kind == kind ? *old : FileInfo{.kind = kind};
    info.size = state->content.size();
    info.modified = std::time(nullptr);
    return info;
  }

  Read<Strings> list(const std::string& path) const override {
    const Strings added = newNamesIn(path);
    if (added.empty()) return base_->list(path);
    const Read<Strings> old = base_->stat(path) ? base_->list(path) : Strings();
    if (old.isUnknown()) return old.gap();
    Strings names = old.valueOr();
    for (const std::string& name : added) addOnce(names, name);
    std::ranges::sort(names);
    return names;
  }

  Read<std::string> readLink(const std::string& path) const override {
    const FileState* state = stateOf(path);
    if (state == nullptr) return base_->readLink(path);
    if (state->kind != FileState::Kind::Link) return Absent{};
    return state->content;
  }

  Read<FilePtr> open(const std::string& path) const override {
    const FileState* state = stateOf(path);
    if (state == nullptr) return base_->open(path);
    if (state->kind != FileState::Kind::Regular) return Absent{};
    return fileHolding(state->content);
  }

  Read<std::string> attribute(const std::string& path, const std::string& name) const override {
    if (!base_->stat(path)) return Absent{};
    return base_->attribute(path, name);
  }

  [[nodiscard]] FileSystemPtr forBrowsing() const override {
    const FileSystemPtr view = base_->forBrowsing();
    return view ? withChanges(view, changes_) : nullptr;
  }

 private:
  [[nodiscard]] const FileState* stateOf(const std::string& path) const {
    const auto found = std::ranges::find(changes_, path, &FileChange::path);
    return found == changes_.end() ? nullptr : &found->after;
  }

  [[nodiscard]] Strings newNamesIn(const std::string& folder) const {
    const std::string lead = folder == "/" ? folder : folder + "/";
    Strings names;
    for (const FileChange& change : changes_) {
      if (change.path.starts_with(lead))
        names.push_back(change.path.substr(lead.size(), change.path.find('/', lead.size()) - lead.size()));
    }
    return names;
  }

  FileSystemPtr base_;
  std::vector<FileChange> changes_;
};

}  // namespace

FileSystemPtr withChanges(FileSystemPtr base, const std::vector<FileChange>& changes) {
  return std::make_shared<ChangedFileSystem>(std::move(base), changes);
}

}  // namespace npu_doctor
