#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "npu_doctor/actions/commands.h"
#include "npu_doctor/actions/draft.h"
#include "npu_doctor/actions/limits.h"
#include "npu_doctor/actions/text_edits.h"
#include "npu_doctor/base/error.h"
#include "npu_doctor/target/memory.h"

namespace npu_doctor {
namespace {

using FileTexts = std::map<std::string, std::string>;

/// A text that starts with "-> " makes a link.
Target boardHolding(const FileTexts& texts) {
  const auto files = std::make_shared<MemoryFileSystem>();
  for (const auto& [path, text] : texts) {
    if (text.starts_with("-> ")) {
      files->addLink(path, text.substr(3));
    } else {
      files->addFile(path, text);
    }
  }
  return Target(files);
}

/// The files that an action changes. Doing it again must change nothing.
FileTexts changedBy(const Action& action, const FileTexts& texts) {
  Draft draft(boardHolding(texts));
  draft.carryOut(action);
  const Draft once = draft;
  draft.carryOut(action);
  EXPECT_TRUE(draft.changesSince(once).empty());
  FileTexts changed;
  for (const FileChange& change : draft.changes().files) changed[change.path] = change.after.content;
  return changed;
}

TEST(Actions, AnOverlayIsAddedToTheLineThatCountsAndAllElseStays) {
  const std::string file = "/boot/uEnv.txt";
  const action::AddToBootList add{{file, "name_overlays"}, {"npu.dtbo"}, {"default.dtbo"}};
  for (const auto& [before, after] : FileTexts{
           {"name_overlays=a\r\n# b\r\nname_overlays=c\r\nx=1",
            "name_overlays=a\r\n# b\r\nname_overlays=c npu.dtbo\r\nx=1"},
           {"name_overlays=a \\\n  b\nx=1\n", "name_overlays=a \\\n  b npu.dtbo\nx=1\n"},
           {"x=1 \\\nname_overlays=a \\\n", "x=1 \\\nname_overlays=a \\\n\nname_overlays=default.dtbo npu.dtbo\n"},
           {"name_overlays=", "name_overlays=npu.dtbo"},
           {"#name_overlays=a\r\nx=1", "#name_overlays=a\r\nx=1\r\nname_overlays=default.dtbo npu.dtbo\r\n"}})
    EXPECT_EQ(changedBy(add, {{file, before}}), (FileTexts{{file, after}}));
}

TEST(Actions, OnlyTheEntryThatBootsIsEdited) {
  const std::string file = "/boot/extlinux/extlinux.conf";
  const std::string text = "label a\n\tfdtoverlays /x\nLABEL b\n\tkernel /Image\nlabel c\n\tFDTOVERLAYS /y /z\n";
  EXPECT_EQ(changedBy(action::AddToBootList{{file, "fdtoverlays", 3}, {"/npu"}}, {{file, text}})[file],
            replaceAll(text, "LABEL b\n", "LABEL b\n\tfdtoverlays /npu\n"));
  EXPECT_EQ(changedBy(action::RemoveFromBootList{{file, "fdtoverlays", 5}, {"/y"}}, {{file, text}})[file],
            replaceAll(text, "/y ", ""));
}

TEST(Actions, OnlyTheModulesOwnBlacklistIsLifted) {
  const std::string file = "/etc/modprobe.d/slim.conf";
  const std::string kept = "blacklist rpmsg\ninstall rpmsg_char /sbin/load-it\noptions rpmsg_char x=1\n";
  EXPECT_EQ(changedBy(action::LiftBlacklist{"rpmsg_char", file},
                      {{file, kept + " blacklist rpmsg-char\ninstall rpmsg_char /bin/false # no"}})[file],
            kept + "# blacklist rpmsg-char\n#install rpmsg_char /bin/false # no");
}

TEST(Actions, AGroupIsJoinedOrMadeInBothOfItsFiles) {
  const FileTexts board = {{"/etc/passwd", "app:x:1000:1000::/home/app:/bin/sh\n"},
                           {"/etc/group", "video:x:44:weston\nrender:x:999:\n"},
                           {"/etc/gshadow", "video:*::weston\nrender:!::\n"}};
  EXPECT_EQ(changedBy(action::JoinGroup{"app", "video"}, board),
            (FileTexts{{"/etc/group", "video:x:44:weston,app\nrender:x:999:\n"},
                       {"/etc/gshadow", "video:*::weston,app\nrender:!::\n"}}));
  FileTexts changed = changedBy(action::WriteUdevRule{"npu", "/dev/galcore"}, board);
  EXPECT_EQ(changed["/etc/group"], board.at("/etc/group") + "npu:x:998:\n");
  EXPECT_EQ(changed["/etc/udev/rules.d/99-npu-galcore.rules"], "KERNEL==\"galcore\", GROUP=\"npu\", MODE=\"0660\"\n");
}

TEST(Actions, AServiceGetsADropInAndALinkInItsTarget) {
  EXPECT_EQ(changedBy(action::SetVariable{"LD_LIBRARY_PATH", "/opt/qnn", "app.service", "/opt/app"}, {}),
            (FileTexts{{"/etc/systemd/system/app.service.d/zz-npu-doctor.conf",
                        "[Service]\nEnvironment=\"LD_LIBRARY_PATH=/opt/qnn:/opt/app\"\n"}}));
  EXPECT_EQ(changedBy(action::EnableService{"rpcd.service"}, {{"/usr/lib/systemd/system/rpcd.service", ""}}),
            (FileTexts{
                {"/etc/systemd/system/multi-user.target.wants/rpcd.service", "/usr/lib/systemd/system/rpcd.service"}}));
}

TEST(Actions, LinksAreFollowedOnlyInsideTheTargetAndToFilesOfTheSameKind) {
  EXPECT_EQ(changedBy(action::MakeLink{"/lib/firmware/a/fw", "/usr/fw"},
                      {{"/lib", "-> usr/lib"}, {"/usr/lib/x", ""}, {"/usr/fw", ""}}),
            (FileTexts{{"/usr/lib/firmware/a/fw", "/usr/fw"}}));
  const action::LoadModuleAtBoot load{"galcore"};
  EXPECT_THROW(changedBy(load, {{"/etc/modules-load.d", "-> /outside"}}), FormatError);
  EXPECT_THROW(changedBy(load, {{"/etc/modules-load.d/npu-galcore.conf", "-> /etc/passwd"}, {"/etc/passwd", ""}}),
               FormatError);
}

TEST(Actions, NoArgumentCanWidenWhatAKindDoes) {
  using namespace action;
  const BootSetting list{"/boot/uEnv.txt", "name_overlays"};
  const std::vector<Action> refused = {AddToBootList{list, {"a;reset"}},
                                       AddToBootList{list, {"a\nuenvcmd=x"}},
                                       SetBootValue{{"/boot/uEnv.txt", "uenvcmd"}, "x"},
                                       SetBootValue{{"/etc/passwd", "fdt"}, "x"},
                                       LiftBlacklist{"galcore", "/etc/shadow"},
                                       LoadModuleAtBoot{"../x"},
                                       JoinGroup{"app", "disk"},
                                       JoinGroup{"-R", "video"},
                                       WriteUdevRule{"npu", "/dev/mem"},
                                       WriteUdevRule{"npu", "/dev/*"},
                                       WriteUdevRule{"npu", "/dev/x\",RUN+=\"y"},
                                       MakeLink{"/usr/bin/sh", "/usr/lib/x"},
                                       MakeLink{"/usr/lib/../../etc/libx.so", "/usr/lib/x"},

                                       SetVariable{"LD_PRELOAD", "/usr/lib/x.so"},

                                       SetVariable{"LD_LIBRARY_PATH", "/opt/a:."},
                                       SetVariable{"ADSP_LIBRARY_PATH", "/opt/$(reboot)"},
                                       EnableService{"../x.service"}};
  for (size_t at = 0; at < refused.size(); ++at) EXPECT_NE(whyOutOfLimits(refused[at]), "") << at;
}

TEST(Actions, NothingIsLoadedFromWhereAnOrdinaryAccountCanWrite) {
  const auto files = std::make_shared<MemoryFileSystem>();
  for (const char* path :
       {"/etc/passwd", "/home/app/libx.so", "/opt/good/libx.so", "/opt/open/libx.so", "/opt/own/libx.so"})
    files->addFile(path, "");
  files->add("/opt/open", {{.kind = FileKind::Directory, .mode = 0777}});
  files->add("/opt/own", {{.kind = FileKind::Directory, .mode = 0755, .uid = 1000}});
  files->addLink("/opt/linked", "/home/app");
  const auto actionsFor = [](const std::string& folder) {
    return std::vector<Action>{action::SetVariable{"LD_LIBRARY_PATH", folder},
                               action::SetVariable{"ADSP_LIBRARY_PATH", "/dsp;" + folder},
                               action::MakeLink{"/usr/lib/libx.so", folder + "/libx.so"},
                               action::CopyFile{folder + "/libx.so", "/usr/lib/libx.so"}};
  };
  for (const Action& action : actionsFor("/opt/good")) EXPECT_NO_THROW(Draft(Target(files)).carryOut(action));
  for (const char* folder : {"/home/app", "/opt/open", "/opt/own", "/opt/linked"}) {
    for (const Action& action : actionsFor(folder))
      EXPECT_THROW(Draft(Target(files)).carryOut(action), FormatError) << folder;
  }
}

TEST(Actions, TheCommandFollowsFromTheActionAndTheTarget) {
  const Target board = boardHolding({{"/boot/overlays.txt", "# a\nfdt_overlays=a.dtbo\n"}, {"/usr/sbin/usermod", ""}});
  EXPECT_EQ(commandsFor(action::AddToBootList{{"/boot/overlays.txt", "fdt_overlays"}, {"b.dtbo"}}, &board),
            Strings{"sed -i '2s|.*|fdt_overlays=a.dtbo b.dtbo|' /boot/overlays.txt"});
  EXPECT_EQ(commandsFor(action::JoinGroup{"app", "video"}, &board), Strings{"usermod -aG video app"});
}

TEST(Actions, ADiffShowsOnlyTheLinesThatDiffer) {
  EXPECT_EQ(changedLines("a\nb\nc\n", "a\n#b\nc\nd\n"), (Strings{"-b", "+#b", "+d"}));
  EXPECT_EQ(changedLines("a\nb\n", "a\nnew\nb\n"), Strings{"+new"});
}

}  // namespace
}  // namespace npu_doctor
