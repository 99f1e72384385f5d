#include <fcntl.h>
#include <sys/file.h>

#include "npu_doctor/base/descriptor.h"
#include "scratch_target.h"

namespace npu_doctor {
namespace {

using testing::HasSubstr;
using ApplyTest = ScratchTarget;

TEST_F(ApplyTest, MakesEveryKindOfChangeAndUndoLeavesNoTrace) {
  std::filesystem::remove_all(at("/var"));
  const TreeListing before = listing();
  EXPECT_EQ(whyNotApplicable(destination, everyKindOfChange()), "");
  applyChanges(destination, everyKindOfChange());
  for (const FileChange& change : everyKindOfChange().files) EXPECT_EQ(stateOf(change.path), change.after);
  EXPECT_EQ(stateOf("/boot/overlays.txt.npu-doctor.bak"), regular(kOldOverlays));
  EXPECT_GT(timeOfLastChanges(destination), time(nullptr) - 600);

  const UndoResult result = undoLastChanges(destination);
  EXPECT_EQ(result.restored.size(), 5U);
  EXPECT_TRUE(result.leftAlone.empty());
  EXPECT_EQ(listing(), before);
  EXPECT_EQ(timeOfLastChanges(destination), std::nullopt);
  EXPECT_FALSE(undoLastChanges(destination).foundJournal);
}

TEST_F(ApplyTest, WritesNothingWithoutChanges) {
  const TreeListing before = listing();
  applyChanges(destination, {});
  EXPECT_EQ(listing(), before);
}

TEST_F(ApplyTest, KeepsModeOwnerAndAttributes) {
  const std::string path = at("/etc/gshadow");
  const std::string label("a\0\xff", 3);
  if (setxattr(path.c_str(), "user.label", label.data(), label.size(), 0) != 0) GTEST_SKIP() << "no attributes here";
  const uid_t owner = geteuid() == 0 ? 1234 : geteuid();
  ASSERT_EQ(chown(path.c_str(), owner, getegid()), 0);
  chmod(path.c_str(), 04750);
  const TreeListing before = listing();

  applyChanges(destination, {{secretChange()}});
  EXPECT_EQ(modeOf("/etc/gshadow"), 04750U);
  EXPECT_EQ(statusOf("/etc/gshadow").st_uid, owner);
  EXPECT_EQ(labelOf(path), label);
  undoLastChanges(destination);
  EXPECT_EQ(listing(), before);

  applyChanges(destination, {{{"/etc/gshadow", secretChange().before, linkTo("elsewhere")}}});
  undoLastChanges(destination);
  EXPECT_EQ(listing(), before);
}

TEST_F(ApplyTest, SetsModesWhateverTheUmask) {
  for (const mode_t mask : {0, 077}) {
    const mode_t usual = umask(mask);
    applyChanges(destination, everyKindOfChange());
    umask(usual);
    EXPECT_EQ(modeOf("/etc/udev/rules.d"), 0755U);
    EXPECT_EQ(modeOf("/etc/udev/rules.d/70-npu.rules"), 0644U);
    EXPECT_EQ(modeOf("/usr/lib/libnpu.so.1"), 0644U);
    EXPECT_EQ(modeOf("/var/lib/npu-doctor/fix-1"), 0700U);
    EXPECT_EQ(modeOf("/var/lib/npu-doctor/fix-1/2-gshadow"), 0600U);
    undoLastChanges(destination);
  }
}

TEST_F(ApplyTest, RefusesAnOutdatedPlanBeforeAnyChange) {
  put("/usr/lib/libnpu.so", "newer");
  const TreeListing before = listing();
  EXPECT_THAT(refusalOf([&] { applyChanges(destination, everyKindOfChange()); }), HasSubstr("libnpu.so has changed"));
  EXPECT_EQ(listing(), before);
}

TEST_F(ApplyTest, TakesBackEarlierStepsIfOneFails) {
  Changes changes = everyKindOfChange();
  changes.files.push_back({"/opt/new/link", {}, linkTo("")});
  const TreeListing before = listing();
  EXPECT_THAT(refusalOf([&] { applyChanges(destination, changes); }), HasSubstr("nothing was changed"));
  EXPECT_EQ(listing(), before);
}

TEST_F(ApplyTest, NeverWritesThroughALink) {
  std::filesystem::create_symlink(scratch + "/outside", at("/opt"));
  const TreeListing before = listing();
  for (const char* path : {"/opt/file", "/opt/new/file", "/../outside/file", "relative"}) {
    const Changes changes{{{path, {}, regular("text")}}};
    EXPECT_NE(whyNotApplicable(destination, changes), "") << path;
    EXPECT_THROW(applyChanges(destination, changes), InputError) << path;
  }
  EXPECT_EQ(listing(), before);
}

TEST_F(ApplyTest, ResolvesTheWayToTheJournalInsideTheTarget) {
  const std::map<std::string, std::string> places = {{scratch + "/outside", scratch + "/outside"},
                                                     {"../../outside", "/outside"}};
  for (const auto& [link, place] : places) {
    std::filesystem::remove(at("/var/lib"));
    std::filesystem::create_symlink(link, at("/var/lib"));
    const TreeListing before = listing();
    applyChanges(destination, {{secretChange()}});
    EXPECT_TRUE(std::filesystem::exists(at(place + "/npu-doctor/fix-1.json")));
    EXPECT_TRUE(std::filesystem::is_empty(scratch + "/outside"));
    undoLastChanges(destination);
    EXPECT_EQ(listing(), before);
  }
}

TEST_F(ApplyTest, RefusesALoopOfLinks) {
  std::filesystem::create_symlink("npu-doctor", at("/var/lib/npu-doctor"));
  EXPECT_THAT(whyNotApplicable(destination, {{secretChange()}}), HasSubstr("symbolic links"));
  EXPECT_EQ(timeOfLastChanges(destination), std::nullopt);
}

TEST_F(ApplyTest, StacksAndKeepsEarlierRescueCopies) {
  const TreeListing original = listing();
  applyChanges(destination, {{bootChange()}});
  const TreeListing afterFirst = listing();
  applyChanges(destination, {{{"/boot/overlays.txt", regular(kNewOverlays), regular("third"), true}}});
  EXPECT_EQ(stateOf("/boot/overlays.txt.npu-doctor.bak"), regular(kOldOverlays));
  EXPECT_EQ(stateOf("/boot/overlays.txt.npu-doctor.2.bak"), regular(kNewOverlays));
  undoLastChanges(destination);
  EXPECT_EQ(listing(), afterFirst);
  undoLastChanges(destination);
  EXPECT_EQ(listing(), original);
}

TEST_F(ApplyTest, KeepsTwoRunsApart) {
  const Descriptor root(open(destination.root.c_str(), O_RDONLY | O_CLOEXEC));
  ASSERT_EQ(flock(root.get(), LOCK_EX), 0);
  EXPECT_THAT(refusalOf([&] { applyChanges(destination, {{secretChange()}}); }), HasSubstr("another npu-doctor"));
  EXPECT_THAT(refusalOf([&] { undoLastChanges(destination); }), HasSubstr("another npu-doctor"));
}

}  // namespace
}  // namespace npu_doctor
