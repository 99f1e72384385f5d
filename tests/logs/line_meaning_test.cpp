#include "npu_doctor/logs/line_meaning.h"

#include <gtest/gtest.h>

namespace npu_doctor {

TEST(LineMeaning, TheInnermostErrorDecidesTheLevel) {
  for (const char* line :
       {"W Query failed", "[WARNING] <W> no stub", "10:00:01 INFO failed", "[W:onnxruntime:, a.cc:1]"})
    EXPECT_TRUE(isBelowErrorLevel(line)) << line;
  for (const char* line : {"query failed", "INFO: <E> no stub", "10:00:01.000 12 12 I app: failed", "W/System.err: x"})
    EXPECT_FALSE(isBelowErrorLevel(line)) << line;
}

TEST(LineMeaning, AFigureIsNoFailure) {
  for (const char* line : {"Error during inference: code 5", "0 errors, but it failed", "unable to start"})
    EXPECT_TRUE(saysThatSomethingFailed(line)) << line;
  for (const char* line : {"errors: 0", "mean error: 0.25", "0 failed", "error_during_init set to 0", "by default"})
    EXPECT_FALSE(saysThatSomethingFailed(line)) << line;
}

}  // namespace npu_doctor
