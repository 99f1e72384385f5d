// A target in a temporary folder, for the tests that really change files.
#pragma once

#include <gmock/gmock.h>
#include <sys/stat.h>
#include <sys/xattr.h>

#include <array>
#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>

#include "npu_doctor/apply/apply.h"
#include "npu_doctor/base/error.h"
#include "npu_doctor/base/text.h"

namespace npu_doctor {

class ScratchTarget : public testing::Test {
 protected:
  using TreeListing = std::map<std::string, std::string>;

  void SetUp() override {
    scratch = testing::TempDir() + "npu-doctor-apply-XXXXXX";
    ASSERT_NE(mkdtemp(scratch.data()), nullptr);
    destination.root = scratch + "/root";
    put("/boot/overlays.txt", kOldOverlays);
    put("/etc/gshadow", "video:!::\n");
    chmod(at("/etc/gshadow").c_str(), 0640);
    put("/usr/lib/libnpu.so", "stub");
    std::filesystem::create_symlink("libnpu.so.0", at("/usr/lib/libnpu.so.1"));
    std::filesystem::create_directories(at("/var/lib"));
    std::filesystem::create_directories(scratch + "/outside");
  }
  void TearDown() override { std::filesystem::remove_all(scratch); }

  static constexpr const char* kOldOverlays = "fdt_overlays=a.dtbo\r\n# \xff\r\n";
  static constexpr const char* kNewOverlays = "fdt_overlays=a.dtbo npu.dtbo\r\n# \xff\r\n";

  static FileState regular(std::string content) { return {FileState::Kind::Regular, std::move(content)}; }
  static FileState linkTo(std::string content) { return {FileState::Kind::Link, std::move(content)}; }
  static FileChange bootChange() { return {"/boot/overlays.txt", regular(kOldOverlays), regular(kNewOverlays), true}; }
  static FileChange secretChange() { return {"/etc/gshadow", regular("video:!::\n"), regular("video:!::kiosk\n")}; }
  static Changes everyKindOfChange() {
    return {{bootChange(),
             secretChange(),
             {"/etc/udev/rules.d/70-npu.rules", {}, regular("GROUP=\"video\"\n")},
             {"/usr/lib/libnpu.so", regular("stub"), linkTo("libnpu.so.1")},
             {"/usr/lib/libnpu.so.1", linkTo("libnpu.so.0"), regular("library")}}};
  }

  [[nodiscard]] std::string at(const std::string& path) const { return destination.root + path; }

  void put(const std::string& path, const std::string& content) const {
    std::filesystem::create_directories(dirName(at(path)));
    std::ofstream(at(path)) << content;
  }

  static FileState stateOfHostPath(const std::string& path) {
    if (std::filesystem::is_symlink(path)) return linkTo(std::filesystem::read_symlink(path));
    if (!std::filesystem::is_regular_file(path)) return {};
    std::ostringstream content;
    content << std::ifstream(path).rdbuf();
    return regular(content.str());
  }
  [[nodiscard]] FileState stateOf(const std::string& path) const { return stateOfHostPath(at(path)); }

  [[nodiscard]] struct stat statusOf(const std::string& path) const {
    struct stat status {};
    lstat(at(path).c_str(), &status);
    return status;
  }
  [[nodiscard]] mode_t modeOf(const std::string& path) const { return statusOf(path).st_mode & 07777U; }

  static std::string labelOf(const std::string& hostPath) {
    std::array<char, 64> value{};
    const ssize_t length = lgetxattr(hostPath.c_str(), "user.label", value.data(), value.size());
    return {value.data(), static_cast<size_t>(std::max<ssize_t>(length, 0))};
  }

  /// It covers what lies beside the target too.
  [[nodiscard]] TreeListing listing() const {
    TreeListing found;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(scratch)) {
      struct stat status {};
      lstat(entry.path().c_str(), &status);
      std::ostringstream text;
      text << status.st_mode << ' ' << status.st_uid << ':' << status.st_gid << ' ' << labelOf(entry.path());
      if (!S_ISDIR(status.st_mode)) text << ' ' << status.st_mtim.tv_sec << '.' << status.st_mtim.tv_nsec;
      found[entry.path()] = text.str() + ' ' + stateOfHostPath(entry.path()).content;
    }
    return found;
  }

  /// Gives the message of the InputError that the action throws.
  template <class Action>
  static std::string refusalOf(Action action) {
    try {
      action();
    } catch (const InputError& error) {
      return error.what();
    }
    return "";
  }

  std::string scratch;
  Destination destination;
};

}  // namespace npu_doctor
