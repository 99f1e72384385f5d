#include <gtest/gtest.h>

#include <csignal>

#include "npu_doctor/trace/signal_policy.h"
#include "npu_doctor/trace/work_counter.h"

namespace npu_doctor {
namespace {

using std::chrono::milliseconds;

TEST(WorkCounter, AStartThatIsRepeatedIsNoWork) {
  const std::vector<SubmissionRule> rules = {{.setUp = 2}};
  WorkCounter counter(rules);
  for (int attempt = 0; attempt < 50; ++attempt) {
    counter.opened(100, 3);
    EXPECT_FALSE(counter.add(100, 3, 0));
    EXPECT_FALSE(counter.add(100, 3, 0));
  }
  EXPECT_EQ(counter.counts()[0].submissions, 0U);
  EXPECT_EQ(counter.counts()[0].ofStarts, 100U);
}

TEST(WorkCounter, CallsBeyondTheStartAreWork) {
  const std::vector<SubmissionRule> rules = {{.setUp = 2}};
  WorkCounter counter(rules);
  for (int call = 0; call < 5; ++call) EXPECT_EQ(counter.add(100, 3, 0), call >= 2);
  EXPECT_EQ(counter.counts()[0].submissions, 5U);
  EXPECT_EQ(counter.counts()[0].ofStarts, 0U);
}

TEST(WorkCounter, EachProcessStartsAnew) {
  const std::vector<SubmissionRule> rules = {{.setUp = 1}};
  WorkCounter counter(rules);
  EXPECT_FALSE(counter.add(100, 3, 0));
  EXPECT_FALSE(counter.add(101, 3, 0));
  counter.ended(100);
  EXPECT_FALSE(counter.add(100, 3, 0));
  EXPECT_TRUE(counter.add(101, 3, 0));
}

TEST(SignalPolicy, TheCommandGetsEachSignalOnce) {
  const IncomingSignal toOne{.number = SIGUSR1, .reachedStandIn = true};
  const IncomingSignal toGroup{.number = SIGUSR1, .reachedStandIn = true, .reachedTracer = true};
  EXPECT_TRUE(mustBePassedOn(toOne, false));
  EXPECT_TRUE(mustBePassedOn(toOne, std::nullopt));
  EXPECT_FALSE(mustBePassedOn(toGroup, true));
  EXPECT_FALSE(mustBePassedOn(toGroup, std::nullopt));
  EXPECT_FALSE(mustBePassedOn({.number = SIGINT, .fromKernel = true}, false));
  EXPECT_FALSE(mustBePassedOn({.number = SIGTERM, .fromCommand = true}, false));
}

TEST(SignalPolicy, AnIgnoredSignalAsksForNothing) {
  EXPECT_TRUE(asksToStop({.number = SIGHUP}));
  EXPECT_FALSE(asksToStop({.number = SIGHUP, .ignoredAtStart = true}));
  EXPECT_FALSE(asksToStop({.number = SIGUSR1}));
}

TEST(SignalPolicy, OnlyASecondSigtermForces) {
  const TraceClock::time_point first;
  EXPECT_TRUE(demandsForce({SIGTERM, first + milliseconds(900)}, first));
  EXPECT_FALSE(demandsForce({SIGTERM, first + milliseconds(900)}, std::nullopt));
  EXPECT_FALSE(demandsForce({SIGTERM, first + milliseconds(5)}, first));
  EXPECT_FALSE(demandsForce({SIGINT, first + milliseconds(900)}, first));
}

}  // namespace
}  // namespace npu_doctor
