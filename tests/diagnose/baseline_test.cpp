#include <gmock/gmock.h>

#include "npu_doctor/diagnose/changes_of_findings.h"
#include "npu_doctor/diagnose/fault_identity.h"
#include "npu_doctor/inference/output_sketch.h"

namespace npu_doctor {
namespace {

Finding faultAt(const std::string& rule, const std::string& subject, const std::string& check,
                Severity severity = Severity::Error) {
  return {.rule = rule, .subject = subject, .severity = severity, .checks = {check}, .rootChecks = 1};
}

SavedReport savedWith(const std::vector<Finding>& findings, const std::map<std::string, Status>& checks = {}) {
  SavedReport saved;
  saved.listsFoldedFaults = true;
  saved.findings = findings;
  for (const auto& [id, status] : checks) saved.checks.push_back({.id = id, .status = status});
  return saved;
}

/// As in "a same, b new, c fixed".
std::string changesBetween(const SavedReport& before, const SavedReport& now) {
  const FindingChanges changes =
      compareFindings(before, now, pairModels(modelsOfReport(before), modelsOfReport(now)), {});
  Strings words;
  for (const Finding& one : changes.findings) words.push_back(one.rule + " " + nameOf(one.change.value()));
  for (const Finding& one : changes.fixed) words.push_back(one.rule + " fixed");
  for (const Finding& one : changes.unconfirmed) words.push_back(one.rule + " unconfirmed");
  return join(words);
}

std::string changeOfSubject(const std::string& before, const std::string& now) {
  return changesBetween(savedWith({faultAt("a", before, "c")}), savedWith({faultAt("a", now, "c")}));
}

TEST(Baseline, ASubjectOutlastsItsRelease) {
  EXPECT_EQ(changeOfSubject("libx.so.1", "libx.so.2.4"), "a same");
  EXPECT_EQ(changeOfSubject("/lib/python3.10/x.so", "/usr/lib/python3.12/x.so"), "a same");
  EXPECT_EQ(changeOfSubject("/etc/x.conf:3", "/etc/x.conf:17"), "a same");
  SavedReport before = savedWith({faultAt("a", "/lib/modules/5.15.1+git.ab/x.ko", "c")});
  SavedReport now = savedWith({faultAt("a", "/lib/modules/6.6.3-rt+git.cd/x.ko", "c")});
  before.kernel = "5.15.1+git.ab";
  now.kernel = "6.6.3-rt+git.cd";
  EXPECT_EQ(changesBetween(before, now), "a same");
}

TEST(Baseline, ANumberInANameTellsSubjectsApart) {
  EXPECT_THAT(changeOfSubject("c7x_1-fw", "c7x_2-fw"), testing::StartsWith("a new"));
  EXPECT_THAT(changeOfSubject("libSkelV68.so", "libSkelV73.so"), testing::StartsWith("a new"));
}

TEST(Baseline, MoreSubjectsOrAHigherSeverityAreWorse) {
  EXPECT_EQ(changeOfSubject("liba.so", "libb.so liba.so"), "a worse");
  EXPECT_EQ(changeOfSubject("liba.so.1", "liba.so.1 liba.so.2"), "a worse");
  EXPECT_EQ(changeOfSubject("liba.so libb.so", "libb.so"), "a same");
  const SavedReport warned = savedWith({faultAt("a", "x", "c", Severity::Warning)});
  const SavedReport failed = savedWith({faultAt("a", "x", "c")});
  EXPECT_EQ(changesBetween(warned, failed), "a worse");
  EXPECT_EQ(changesBetween(failed, warned), "a same");
}

TEST(Baseline, AKnownFindingHidesNothingNew) {
  const Finding alone = faultAt("a", "x", "c");
  Finding folding = alone;
  folding.presumed = {faultAt("b", "y", "d")};
  EXPECT_EQ(changesBetween(savedWith({alone}), savedWith({folding})), "a same, b new");
  EXPECT_EQ(changesBetween(savedWith({folding}), savedWith({folding})), "a same");
  Finding merged = alone;
  merged.presumed = {faultAt("a", "y", "d")};
  EXPECT_EQ(changesBetween(savedWith({alone}), savedWith({merged})), "a worse");
  Finding leading = alone;
  leading.checks.emplace_back("d");
  const SavedReport now = savedWith({leading}, {{"d", Status::Fail}});
  EXPECT_EQ(changesBetween(savedWith({alone}, {{"d", Status::Pass}}), now), "a worse");
  EXPECT_EQ(changesBetween(now, now), "a same");
}

TEST(Baseline, AFaultThatWasOrIsFoldedIsNeitherNewNorFixed) {
  const Finding inner = faultAt("b", "y", "d");
  Finding outer = faultAt("a", "x", "c");
  outer.presumed = {inner};
  EXPECT_EQ(changesBetween(savedWith({outer}), savedWith({inner}, {{"c", Status::Pass}})), "b same, a fixed");
  EXPECT_EQ(changesBetween(savedWith({inner}), savedWith({outer})), "a new");
}

TEST(Baseline, AFaultIsFixedOnlyIfItWasLookedAtAgain) {
  const SavedReport before = savedWith({faultAt("a", "x", "c")});
  EXPECT_EQ(changesBetween(before, savedWith({}, {{"c", Status::Pass}})), "a fixed");
  for (const Status status : {Status::Fail, Status::Unknown, Status::Skip})
    EXPECT_EQ(changesBetween(before, savedWith({}, {{"c", status}})), "a unconfirmed");
  SavedReport inapplicable = savedWith({}, {{"c", Status::Skip}});
  inapplicable.checks.front().detail = kDoesNotApply;
  EXPECT_EQ(changesBetween(before, inapplicable), "a fixed");
  inapplicable.findings = {faultAt("b", "y", "d")};
  EXPECT_EQ(changesBetween(before, inapplicable), "b new, a unconfirmed");

  const SavedReport logged = savedWith({{.rule = "a", .shownByLog = kProgramLog}});
  SavedReport now = savedWith({});
  EXPECT_EQ(changesBetween(logged, now), "a unconfirmed");
  now.logsRead = {kProgramLog};
  EXPECT_EQ(changesBetween(logged, now), "a fixed");
}

TEST(Baseline, ModelsArePairedByWhatStaysOfTheirPaths) {
  EXPECT_EQ(pairModels({"old.tflite"}, {"x/new.tflite"}), (ModelPairs{{"old.tflite", "x/new.tflite"}}));
  EXPECT_EQ(pairModels({"1/a/m.onnx", "1/b/m.onnx"}, {"2/b/m.onnx", "2/a/m.onnx"}),
            (ModelPairs{{"1/a/m.onnx", "2/a/m.onnx"}, {"1/b/m.onnx", "2/b/m.onnx"}}));
  EXPECT_EQ(pairModels({"face-1.2.onnx", "hand.onnx"}, {"face-1.3.onnx", "pose.onnx"}),
            (ModelPairs{{"face-1.2.onnx", "face-1.3.onnx"}}));
  EXPECT_EQ(pairModels({"a/m.onnx", "b/m.onnx"}, {"c/m.onnx"}), ModelPairs());
  EXPECT_EQ(pairModels({kBuiltInModel}, {"m.onnx"}), ModelPairs());
}

size_t regressionsOfPlacement(size_t partitionsBefore, double workBefore, size_t partitions, double work) {
  SavedReport before;
  SavedReport now;
  before.placements = {{"m", "s", "", {partitionsBefore}, workBefore, 10, 5}};
  now.placements = {{"m", "s", "", {partitions}, work, 12, 5}};
  return compareMeasures(before, now, {{"m", "m"}}).regressions.size();
}

TEST(Baseline, MorePartitionsOrLessWorkAreWorse) {
  EXPECT_EQ(regressionsOfPlacement(3, 0.9, 4, 0.9), 1U);
  EXPECT_EQ(regressionsOfPlacement(1, 0.99, 1, 0.97), 1U);
  EXPECT_EQ(regressionsOfPlacement(3, 0.9, 3, 0.899), 0U);
  EXPECT_EQ(regressionsOfPlacement(5, 0.9, 3, 0.95), 0U);
  EXPECT_EQ(regressionsOfPlacement(0, 0, 2, 0.9), 0U);
}

MeasuresCompared comparedInferences(const Inference& earlier, const Inference& later) {
  SavedReport before;
  SavedReport now;
  before.inferences = {earlier};
  now.inferences = {later};
  return compareMeasures(before, now, {{"m", "m"}});
}

Inference inferenceTaking(double median, double fastest) {
  return {.stack = "s", .model = "m", .result = InferenceResult::Ok, .npuMs = median, .fastestMs = fastest};
}

TEST(Baseline, OnlyAClearlyLongerTimeIsWorse) {
  EXPECT_EQ(comparedInferences(inferenceTaking(10, 9), inferenceTaking(15, 14)).regressions.size(), 1U);
  EXPECT_EQ(comparedInferences(inferenceTaking(10, 9), inferenceTaking(13, 12)).regressions.size(), 0U);
  EXPECT_EQ(comparedInferences(inferenceTaking(10, 9), inferenceTaking(30, 9.5)).regressions.size(), 0U);
  EXPECT_EQ(comparedInferences(inferenceTaking(0.2, 0.2), inferenceTaking(0.9, 0.8)).regressions.size(), 0U);
}

OutputSketch sketchOfBytes(const std::function<int(int)>& valueAt) {
  TensorValue value{ElementType::UInt8};
  for (int at = 0; at < 9600; ++at) value.bytes += static_cast<char>(valueAt(at));
  return sketchOf(0, {&value}, 1);
}

TEST(Baseline, OutputsMayDifferByRoundingButByNoMore) {
  const auto dense = [](int at) { return 10 + at * 7919 % 233; };
  const auto differs = [](const OutputSketch& one, const OutputSketch& other) {
    return !differenceOfSketches(one, other).empty();
  };
  const OutputSketch good = sketchOfBytes(dense);
  EXPECT_FALSE(differs(good, sketchOfBytes([&](int at) { return dense(at) + at % 3 - 1; })));
  EXPECT_TRUE(differs(good, sketchOfBytes([&](int at) { return dense(at + 1); })));
  EXPECT_TRUE(differs(good, sketchOfBytes([&](int at) { return at % 96 == 5 ? 128 : dense(at); })));
  EXPECT_TRUE(differs(sketchOfBytes([](int at) { return at == 70 ? 40 : 0; }),
                      sketchOfBytes([](int at) { return at == 7000 ? 40 : 0; })));
}

TEST(Baseline, OutputsOfAnotherModelOrInputAreNotCompared) {
  Inference earlier = inferenceTaking(1, 1);
  Inference later = earlier;
  earlier.outputs = {"model", "input", {sketchOfBytes([](int) { return 0; })}};
  later.outputs = {"model", "input", {sketchOfBytes([](int) { return 50; })}};
  EXPECT_EQ(comparedInferences(earlier, later).regressions.size(), 1U);
  later.outputs->inputChecksum = "other";
  const MeasuresCompared compared = comparedInferences(earlier, later);
  EXPECT_TRUE(compared.regressions.empty());
  EXPECT_THAT(compared.notCompared, testing::ElementsAre(testing::HasSubstr("the input has changed")));
}

}  // namespace
}  // namespace npu_doctor
