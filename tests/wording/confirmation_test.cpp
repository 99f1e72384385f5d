#include "npu_doctor/wording/confirmation.h"

#include <gtest/gtest.h>

namespace npu_doctor {
namespace {

TEST(Confirmation, RepeatsTheWholeQuestion) {
  const FaultToConfirm seen{Severity::Error, true};
  const FaultToConfirm onlyInLog{Severity::Error, false};
  const TypedOption image{"--root", {"my image.wic"}};
  const TypedOption user{"--user", {"app"}};
  const TypedOption log{"--log", {"app.log"}};
  const auto check = [](const TypedQuestion& typed) { return Question{.typed = typed}; };
  const std::vector<std::tuple<std::string, FaultToConfirm, Question, std::string>> rows = {
      {"npu-doctor check", seen, check({{image, user, {"--format", {"json"}}}}),
       "npu-doctor check --root 'my image.wic' --user app"},
      {"test -r /dev/npu", seen, check({{image}}), "npu-doctor check --root 'my image.wic'"},
      {"test -r /dev/npu", seen, check({{user}}), "test -r /dev/npu"},
      {"npu-doctor check", seen, check({{image, user}, {}, true}), "npu-doctor check --user app  # on the board"},
      {"npu-doctor deps /lib/a.so", seen, check({{user, {"--soc", {"imx93"}}}}),
       "npu-doctor deps /lib/a.so --user app"},
      {"npu-doctor check --require a  # as root",
       {Severity::Warning, true},
       check({{{"--require", {"b"}}, {"--env", {"A=1", "B=2"}}}}),
       "npu-doctor check --require a --env A=1 --env B=2 --fail-on warning  # as root"},
      {"npu-doctor check", seen, check({{log}}), "npu-doctor check"},
      {"npu-doctor check", onlyInLog, check({{log}}), "npu-doctor check --log app.log"},
      {"npu-doctor check --model /m",
       seen,
       {.inquiry = Inquiry::Model, .typed = {{{"--sdk", {"6.6"}}}, {"m"}}},
       "npu-doctor model m --sdk 6.6"},
      {"npu-doctor selftest",
       seen,
       {.inquiry = Inquiry::Selftest, .typed = {{{"--delegate", {"d.so"}}}}},
       "npu-doctor selftest --delegate d.so"},
      {"",
       seen,
       {.inquiry = Inquiry::Run, .typed = {{{"--no-trace", {}}}, {"app", "a b"}}},
       "npu-doctor run --no-trace -- app 'a b'"},
      {"", {Severity::Info, true}, check({{image}}), ""}};
  for (const auto& [ofRule, fault, question, expected] : rows)
    EXPECT_EQ(confirmationFor(ofRule, fault, question), expected);
}

}  // namespace
}  // namespace npu_doctor
