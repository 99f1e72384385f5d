#include "npu_doctor/target/mounts.h"

namespace npu_doctor {
namespace {

class Mounted : public FileSystem {
 public:
  Mounted(FileSystemPtr below, std::string at, FileSystemPtr source)
      : below_(std::move(below)), at_(std::move(at)), source_(std::move(source)) {}

  Read<FileInfo> stat(const std::string& path) const override {
    Read<FileInfo> info = owner(path).stat(inOwner(path));
    // A bundle knows only the folders that were read, and seldom those that lead to a mount.
    const bool isLacking = info.isAbsent() || (info.isUnknown() && info.unknown().notRecorded);
    if (isLacking && leadsToMount(path)) return FileInfo{.kind = FileKind::Directory, .mode = 0755};
    return info;
  }

  Read<Strings> list(const std::string& path) const override {
    if (!leadsToMount(path)) return owner(path).list(inOwner(path));
    Read<Strings> below = below_->list(path);
    if (below.isUnknown()) return below;
    Strings names = below.valueOr();
    addOnce(names, split(at_.substr(path.size()), "/").front());
    return names;
  }

  Read<std::string> readLink(const std::string& path) const override { return owner(path).readLink(inOwner(path)); }
  Read<FilePtr> open(const std::string& path) const override { return owner(path).open(inOwner(path)); }
  Read<std::string> attribute(const std::string& path, const std::string& name) const override {
    return owner(path).attribute(inOwner(path), name);
  }
  [[nodiscard]] FileSystemPtr forBrowsing() const override { return mountOver(browsed(below_), at_, browsed(source_)); }

 private:
  [[nodiscard]] bool leadsToMount(const std::string& path) const { return at_.starts_with(joinPath(path, "")); }
  [[nodiscard]] bool covers(const std::string& path) const { return path == at_ || path.starts_with(at_ + "/"); }
  [[nodiscard]] const FileSystem& owner(const std::string& path) const { return covers(path) ? *source_ : *below_; }
  [[nodiscard]] std::string inOwner(const std::string& path) const {
    return covers(path) ? joinPath("/", path.substr(at_.size())) : path;
  }

  FileSystemPtr below_;
  std::string at_;
  FileSystemPtr source_;
};

class Subtree : public FileSystem {
 public:
  Subtree(FileSystemPtr whole, std::string folder) : whole_(std::move(whole)), folder_(std::move(folder)) {}

  Read<FileInfo> stat(const std::string& path) const override { return whole_->stat(inWhole(path)); }
  Read<Strings> list(const std::string& path) const override { return whole_->list(inWhole(path)); }
  Read<std::string> readLink(const std::string& path) const override { return whole_->readLink(inWhole(path)); }
  Read<FilePtr> open(const std::string& path) const override { return whole_->open(inWhole(path)); }
  Read<std::string> attribute(const std::string& path, const std::string& name) const override {
    return whole_->attribute(inWhole(path), name);
  }
  [[nodiscard]] FileSystemPtr forBrowsing() const override { return subtree(browsed(whole_), folder_); }

 private:
  [[nodiscard]] std::string inWhole(const std::string& path) const {
    return path == "/" ? folder_ : joinPath(folder_, path);
  }

  FileSystemPtr whole_;
  std::string folder_;
};

}  // namespace

FileSystemPtr subtree(FileSystemPtr whole, const std::string& folder) {
  return std::make_shared<Subtree>(std::move(whole), folder);
}

FileSystemPtr mountOver(FileSystemPtr below, const std::string& at, FileSystemPtr source) {
  return std::make_shared<Mounted>(std::move(below), at, std::move(source));
}

}  // namespace npu_doctor
