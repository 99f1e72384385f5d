#include "npu_doctor/observe/npu_use.h"

#include <gtest/gtest.h>

namespace npu_doctor {
namespace {

TEST(NpuUse, IsNoOnlyIfEveryCallWasSeenAndUnderstood) {
  const DriverRow sure{};
  const DriverRow shared{.ambiguous = "the GPU's"};
  const DriverRow bypassed{.elsewhere = "a service may do it"};
  const auto used = [](const std::vector<CountedCalls>& calls, const std::string& unseen = "") {
    return useFromCalls("a", calls, unseen).used;
  };
  EXPECT_EQ(used({{&sure, {3}}}), Used::Yes);
  EXPECT_EQ(used({{&sure, {3}}}, "a daemon is left"), Used::Yes);
  EXPECT_EQ(used({{&sure}, {&shared}}), Used::No);
  for (const std::vector<CountedCalls>& calls : std::vector<std::vector<CountedCalls>>{
           {}, {{&sure, {.ofStarts = 200}}}, {{&sure, {9}, false}}, {{&sure}, {&shared, {50}}}, {{&bypassed}}})
    EXPECT_EQ(used(calls), Used::Unknown);
  EXPECT_EQ(used({{&sure}}, "not traced"), Used::Unknown);
}

TEST(NpuUse, InterruptsAreSummedOverProcessors) {
  const char* table =
      "      CPU0  CPU1\n 60:  10  5  GICv3 35 Level galcore:0\n 61:  7  4  GICv3 45 Level galcore:3d-1\n";
  EXPECT_EQ(countInterrupts(table, "galcore:3d-1"), 11U);
  EXPECT_EQ(countInterrupts(table, "galcore", "3d-1"), 15U);
  EXPECT_EQ(countInterrupts(table, "ethosu"), std::nullopt);
}

}  // namespace
}  // namespace npu_doctor
