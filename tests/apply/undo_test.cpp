#include "scratch_target.h"

namespace npu_doctor {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using UndoTest = ScratchTarget;

constexpr const char* kFirstJournal = "/var/lib/npu-doctor/fix-1.json";

TEST_F(UndoTest, LeavesAChangedFileKeepsItsBackupAndLaterReachesEarlierChanges) {
  applyChanges(destination, {{bootChange()}});
  applyChanges(destination, {{secretChange()}});
  put("/etc/gshadow", "edited");
  const UndoResult result = undoLastChanges(destination);
  ASSERT_EQ(result.leftAlone.size(), 1U);
  EXPECT_THAT(result.leftAlone[0].why, HasSubstr("/var/lib/npu-doctor/fix-2/1-gshadow"));
  EXPECT_THAT(undoLastChanges(destination).restored, ElementsAre("/boot/overlays.txt"));

  applyChanges(destination, {{bootChange()}});
  undoLastChanges(destination);
  EXPECT_EQ(stateOf("/etc/gshadow"), regular("edited"));
  EXPECT_EQ(stateOf("/var/lib/npu-doctor/fix-2/1-gshadow"), secretChange().before);
}

TEST_F(UndoTest, KeepsAModeThatWasChosenSince) {
  applyChanges(destination, {{secretChange()}});
  chmod(at("/etc/gshadow").c_str(), 0600);
  undoLastChanges(destination);
  EXPECT_EQ(stateOf("/etc/gshadow"), secretChange().before);
  EXPECT_EQ(modeOf("/etc/gshadow"), 0600U);
}

TEST_F(UndoTest, CountsARescuedFileAsRestored) {
  const TreeListing before = listing();
  applyChanges(destination, {{bootChange()}});
  std::filesystem::rename(at("/boot/overlays.txt.npu-doctor.bak"), at("/boot/overlays.txt"));
  EXPECT_THAT(undoLastChanges(destination).restored, ElementsAre("/boot/overlays.txt"));
  EXPECT_EQ(listing(), before);
}

TEST_F(UndoTest, WaitsForAPartitionThatIsNotMounted) {
  std::filesystem::rename(at("/boot"), scratch + "/partition");
  put("/boot/overlays.txt", kOldOverlays);
  const Destination mounted{destination.root, {{scratch + "/partition", "/boot"}}};
  const TreeListing before = listing();
  applyChanges(mounted, {{secretChange()}});
  applyChanges(mounted, {{bootChange(), {"/boot/new.txt", {}, regular("new"), true}}});

  const UndoResult first = undoLastChanges(destination);
  EXPECT_TRUE(first.restored.empty());
  ASSERT_EQ(first.leftAlone.size(), 2U);
  EXPECT_THAT(first.leftAlone[0].why, HasSubstr("mounted"));
  EXPECT_THAT(undoLastChanges(destination).restored, ElementsAre("/etc/gshadow"));
  EXPECT_THAT(undoLastChanges(mounted).restored, ElementsAre("/boot/overlays.txt", "/boot/new.txt"));
  EXPECT_EQ(listing(), before);
}

TEST_F(UndoTest, DoesNotFollowAFolderThatBecameALink) {
  applyChanges(destination, {{secretChange()}});
  std::filesystem::rename(at("/etc"), scratch + "/outside");
  std::filesystem::create_symlink("../outside", at("/etc"));
  EXPECT_EQ(undoLastChanges(destination).leftAlone.size(), 1U);
  EXPECT_EQ(stateOfHostPath(scratch + "/outside/gshadow"), secretChange().after);
}

TEST_F(UndoTest, RefusesABadJournalAndLosesNothing) {
  struct Damage {
    std::string from;
    std::string to;
    std::string message;
  };
  applyChanges(destination, {{bootChange()}});
  const std::string journal = stateOf(kFirstJournal).content;
  for (const Damage& damage : std::vector<Damage>{
           {"\"version\": 1", "\"version\": 2", "needs a later npu-doctor"},
           {"}", "", "is damaged"},
           {"\"/boot/", "\"/../outside/", "\"path\""},
           {"\"/boot/", "\"boot/", "\"path\""},
           {"\"/boot/", "\"/..\\u0000/", "\"path\""},
           {"\"1-overlays.txt", "\"../../../../etc/gshadow", "\"backup\""},
           {"\"1-overlays.txt", "\"lost", "is missing"},
           {"\"overlays.txt.npu-doctor.bak", "\"Image", "\"rescue_copy\""},
           {"\"groups\": []", R"("groups": [{"group": "--help", "user": ""}])", "\"groups\""},
       }) {
    put(kFirstJournal, replaceAll(journal, damage.from, damage.to));
    const TreeListing before = listing();
    EXPECT_THAT(refusalOf([&] { undoLastChanges(destination); }), HasSubstr(damage.message));
    EXPECT_EQ(listing(), before);
  }
}

TEST_F(UndoTest, RefusesADamagedBackup) {
  applyChanges(destination, {{secretChange()}});
  put("/var/lib/npu-doctor/fix-1/1-gshadow", "audio:!::\n");
  EXPECT_THAT(refusalOf([&] { undoLastChanges(destination); }), HasSubstr("backup of /etc/gshadow"));
}

TEST_F(UndoTest, LeavesWhatAToolChangedToTheBoard) {
  applyChanges(destination, {{bootChange()}});
  put(kFirstJournal, replaceAll(stateOf(kFirstJournal).content, "\"groups\": []",
                                R"("groups": [{"group": "video", "user": "kiosk"}])"));
  const UndoResult result = undoLastChanges(destination);
  EXPECT_THAT(result.restored, ElementsAre("/boot/overlays.txt"));
  ASSERT_EQ(result.leftAlone.size(), 1U);
  EXPECT_EQ(result.leftAlone[0].what, "kiosk in the group video");
  EXPECT_THAT(stateOf(kFirstJournal).content, HasSubstr("kiosk"));
}

// The fixture is what an apply really left. Later releases must read it, so it is never to be made anew.
TEST_F(UndoTest, ReadsAJournalOfVersion1) {
  destination.root = scratch + "/fixture";
  std::filesystem::copy(NPU_DOCTOR_SOURCE_DIR "/tests/apply/version-1", destination.root,
                        std::filesystem::copy_options::recursive | std::filesystem::copy_options::copy_symlinks);
  const UndoResult result = undoLastChanges(destination);
  EXPECT_EQ(result.restored.size(), 4U);
  EXPECT_TRUE(result.leftAlone.empty());
  EXPECT_EQ(stateOf("/boot/overlays.txt"), regular("fdt_overlays=a.dtbo\n"));
  EXPECT_EQ(stateOf("/etc/group"), regular("video:x:44:\n"));
  EXPECT_EQ(stateOf("/usr/lib/libnpu.so"), linkTo("libnpu.so.0"));
  for (const char* path : {"/var", "/etc/udev", "/boot/overlays.txt.npu-doctor.bak"})
    EXPECT_FALSE(std::filesystem::exists(at(path))) << path;
}

}  // namespace
}  // namespace npu_doctor
