// Kills and full disks. The work is done in a child, which the test traces or limits.
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <csignal>
#include <functional>

#include "scratch_target.h"

namespace npu_doctor {
namespace {

using Work = std::function<void()>;

/// The child's exit status is 1 if the work throws.
pid_t startWork(const Work& work) {
  const pid_t child = fork();
  if (child != 0) return child;
  try {
    work();
  } catch (...) {
    _exit(1);
  }
  _exit(0);
}

/// Every change to a tree is followed by one of these calls or by the end, so killing before each shows every state.
bool isEnteringStep(pid_t child) {
  __ptrace_syscall_info call{};
  ptrace(PTRACE_GET_SYSCALL_INFO, child, sizeof call, &call);
  constexpr std::array<uint64_t, 7> kSteps = {SYS_write,    SYS_fsync,    SYS_fchmod,   SYS_fchown,
                                              SYS_fchownat, SYS_unlinkat, SYS_utimensat};
  return call.op == PTRACE_SYSCALL_INFO_ENTRY && contains(kSteps, call.entry.nr);
}

/// Gives false if the work ended before that step.
bool killAtStep(int step, const Work& work) {
  const pid_t child = startWork([&] {
    if (ptrace(PTRACE_TRACEME, 0, nullptr, nullptr) != 0) _exit(1);
    raise(SIGSTOP);
    work();
  });
  int status = 0;
  waitpid(child, &status, 0);
  ptrace(PTRACE_SETOPTIONS, child, nullptr, PTRACE_O_TRACESYSGOOD | PTRACE_O_EXITKILL);
  while (WIFSTOPPED(status)) {
    if (isEnteringStep(child) && step-- == 0) {
      kill(child, SIGKILL);
      waitpid(child, &status, 0);
      return true;
    }
    ptrace(PTRACE_SYSCALL, child, nullptr, nullptr);
    waitpid(child, &status, 0);
  }
  EXPECT_EQ(status, 0);
  return false;
}

bool succeedsWithFilesUpTo(rlim_t bytes, const Work& work) {
  const pid_t child = startWork([&] {
    signal(SIGXFSZ, SIG_IGN);
    const rlimit limit{bytes, bytes};
    setrlimit(RLIMIT_FSIZE, &limit);
    work();
  });
  int status = 0;
  waitpid(child, &status, 0);
  return status == 0;
}

class InterruptionTest : public ScratchTarget {
 protected:
  void expectRecoveryTo(const TreeListing& before) {
    for (const FileChange& change : everyKindOfChange().files)
      EXPECT_THAT(stateOf(change.path), testing::AnyOf(change.before, change.after)) << change.path;
    EXPECT_TRUE(undoLastChanges(destination).leftAlone.empty());
    EXPECT_EQ(listing(), before);
  }
};

TEST_F(InterruptionTest, SurvivesAKillAtEachStepOfApply) {
  const TreeListing before = listing();
  int step = 0;
  for (; !HasFailure() && killAtStep(step, [&] { applyChanges(destination, everyKindOfChange()); }); ++step) {
    SCOPED_TRACE(step);
    expectRecoveryTo(before);
  }
  EXPECT_GT(step, 50);
}

TEST_F(InterruptionTest, SurvivesAKillAtEachStepOfUndo) {
  const TreeListing before = listing();
  int step = 0;
  for (bool wasKilled = true; wasKilled && !HasFailure(); ++step) {
    SCOPED_TRACE(step);
    applyChanges(destination, everyKindOfChange());
    wasKilled = killAtStep(step, [&] { undoLastChanges(destination); });
    expectRecoveryTo(before);
  }
  EXPECT_GT(step, 30);
}

TEST_F(InterruptionTest, ChangesNothingIfTheDiskFillsUp) {
  Changes changes = everyKindOfChange();
  changes.files.push_back({"/opt/npu/firmware.bin", {}, regular(std::string(20000, 'x'))});
  const TreeListing before = listing();
  for (const rlim_t bytes : {0, 100, 10000}) {
    EXPECT_FALSE(succeedsWithFilesUpTo(bytes, [&] { applyChanges(destination, changes); }));
    EXPECT_EQ(listing(), before) << bytes;
  }
}

TEST_F(InterruptionTest, UndoesOnADiskThatIsStillFull) {
  const TreeListing before = listing();
  applyChanges(destination, everyKindOfChange());
  EXPECT_TRUE(succeedsWithFilesUpTo(0, [&] { undoLastChanges(destination); }));
  EXPECT_EQ(listing(), before);
}

TEST_F(InterruptionTest, AsksForSudoIfRightsAreMissing) {
  chmod(scratch.c_str(), 0755);
  chmod(at("/etc").c_str(), 0555);
  const pid_t child = startWork([&] {
    constexpr uid_t kNobody = 65534;
    if (geteuid() == 0 && setuid(kNobody) != 0) _exit(1);
    if (!hasText(whyNotApplicable(destination, {{secretChange()}}), "run it with sudo")) _exit(1);
  });
  int status = 0;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
  chmod(at("/etc").c_str(), 0755);
}

}  // namespace
}  // namespace npu_doctor
