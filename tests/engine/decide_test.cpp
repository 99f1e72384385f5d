#include <gtest/gtest.h>

#include "support/scene.h"

namespace npu_doctor {
namespace {

using Seen = Scene::Seen;
using Line = Scene::Line;
using Kind = Signature::Kind;

struct Row {
  const char* what;
  std::vector<Seen> results;
  std::vector<Line> lines;
  const char* expected;
};

const RuleSet& builtInRules() {
  static const RuleSet kRules;
  return kRules;
}

void expectDecisions(const std::vector<Row>& rows) {
  for (const Row& row : rows) {
    const Scene scene(row.results, row.lines);
    EXPECT_EQ(outlineOf(decide(builtInRules(), scene.view())), row.expected) << row.what;
  }
}

const Seen kTreeNode{.id = "tree", .stage = Stage::DeviceTree};
const Seen kUnbound{.id = "bound", .stage = Stage::Driver, .needs = {"tree"}};
const Seen kCommand{.id = "command", .stage = Stage::Application, .origin = Origin::Symptom, .accelerator = ""};
const Seen kWorks{
    .id = "works", .status = Status::Pass, .stage = Stage::Inference, .runtimes = {"tflite"}, .provesItWorks = true};

TEST(Propose, AConsequenceIsOnlyWhatWouldGoAwayWithItsCause) {
  const auto node = [](Origin origin) { return Seen{.id = "node", .origin = origin, .needs = {"bound"}}; };
  const auto module = [](Origin origin) { return Seen{.id = "module", .origin = origin, .explains = {"bound"}}; };
  const Seen unknownDriver{.id = "bound", .status = Status::Unknown, .needs = {"tree"}};
  const Seen absent{.id = "first", .origin = Origin::Absence};
  const Seen alsoAbsent{.id = "second", .origin = Origin::Absence, .needs = {"first"}};
  const std::vector<Row> rows = {
      {"a chain has one root", {kTreeNode, kUnbound, node(Origin::Effect)}, {}, "error tree (bound, node)"},
      {"a need that is unknown is looked through",
       {kTreeNode, unknownDriver, node(Origin::Effect)},
       {},
       "error tree (node)"},
      {"a wrong group stays", {kTreeNode, kUnbound, node(Origin::Own)}, {}, "error tree (bound); error node"},
      {"an explanation is the root", {{.id = "bound"}, module(Origin::Effect)}, {}, "error module (bound)"},
      {"a module is not loaded for lack of its node",
       {kTreeNode, kUnbound, module(Origin::Effect)},
       {},
       "error tree (bound)"},
      {"a blacklist stays", {kTreeNode, kUnbound, module(Origin::Own)}, {}, "error tree (bound); error module"},
      {"an explanation of what works is no cause",
       {{.id = "bound", .status = Status::Pass}, module(Origin::Own)},
       {},
       ""},
      {"absent files are presumed to come together", {absent, alsoAbsent}, {}, "error first (second?)"},
      {"a file is not absent because another is broken",
       {{.id = "first"}, alsoAbsent},
       {},
       "error first; error second"},
      {"nothing follows from a note",
       {{.id = "tree", .severity = Severity::Info}, kUnbound},
       {},
       "error bound; info tree"}};
  for (const Row& row : rows) {
    const Scene scene(row.results);
    std::vector<Cause> causes = propose(scene.view()).causes;
    std::ranges::stable_sort(causes, std::greater(), &Cause::severity);
    EXPECT_EQ(outlineOf(causes), row.expected) << row.what;
  }
}

TEST(Refute, OnlyAPassingCheckRulesACandidateOut) {
  const std::vector<std::pair<Status, Strings>> rows = {{Status::Pass, {"other"}},
                                                        {Status::Fail, {"node", "other"}},
                                                        {Status::Unknown, {"node", "other"}},
                                                        {Status::Skip, {"other", "node"}}};
  for (const auto& [status, expected] : rows) {
    const Scene scene({{.id = "node", .status = status}}, {{"cannot open", {"node", "other"}}});
    const Proposals proposals = refute(scene.view(), propose(scene.view()));
    Strings standing;
    for (const Rule* rule : proposals.claims.at(0).rules) standing.push_back(rule->id);
    EXPECT_EQ(standing, expected) << nameOf(status);
  }
}

TEST(Refute, AnInferenceRulesOutOnlyWhatItUsed) {
  Seen uncompared = kWorks;
  uncompared.provesItWorks = false;
  expectDecisions({{"its own accelerator", {{.id = "a"}, kWorks}, {}, "warning a"},
                   {"its own runtime", {{.id = "a", .runtimes = {"tflite"}}, kWorks}, {}, "warning a"},
                   {"another accelerator", {{.id = "a", .accelerator = "card"}, kWorks}, {}, "error a"},
                   {"another runtime", {{.id = "a", .runtimes = {"onnxruntime"}}, kWorks}, {}, "error a"},
                   {"the next boot", {{.id = "a", .stage = Stage::BootFiles}, kWorks}, {}, "error a"},
                   {"the user's program", {{.id = "a", .stage = Stage::Application}, kWorks}, {}, "error a"},
                   {"outputs that were not compared", {{.id = "a"}, uncompared}, {}, "error a"}});
}

TEST(Rank, EvidenceDecidesTheOrder) {
  const Seen library{.id = "library"};
  const Seen driver{.id = "driver", .stage = Stage::Driver};
  expectDecisions({
      {"ties keep the order of the chain", {driver, library}, {}, "error driver; error library"},
      {"an error beats a warning",
       {{.id = "a", .severity = Severity::Warning}, library},
       {},
       "error library; warning a"},
      {"two sources beat one", {driver, library}, {{"not found", {"library"}}}, "error library; error driver"},
      {"the kernel's log is a source",
       {driver, library},
       {{.text = "oops", .candidates = {"library"}, .fromKernel = true}},
       "error library; error driver"},
      {"what the program named beats what it may not load",
       {library},
       {{"no terminal", {"tty"}}},
       "error tty; error library"},
      {"but not what every program needs", {driver}, {{"no terminal", {"tty"}}}, "error driver; error tty"},
      {"boot files come before their equals",
       {driver, {.id = "boot", .area = Area::Boot}},
       {},
       "error boot; error driver"},
      {"an unused part is a note", {{.id = "a", .unused = true}}, {}, "info a"},
      {"unless the program complained of it", {{.id = "a", .unused = true}}, {{"broken", {"a"}}}, "error a"},
  });
}

TEST(Rank, ALogHasOneCauseUnlessTheBoardShowsMore) {
  const Line generic{"it failed", {"vague"}, Kind::Generic};
  expectDecisions({
      {"the first error counts", {}, {{"one", {"a"}}, {"two", {"b"}}}, "error a (two)"},
      {"a later error with a fault of its own", {{.id = "b"}}, {{"one", {"a"}}, {"two", {"b"}}}, "error b; error a"},
      {"a warning stands by itself",
       {},
       {{"slow", {"w"}, Kind::Specific, Severity::Warning}, {"one", {"a"}}},
       "error a; warning w"},
      {"a generic line follows a specific one", {}, {generic, {"one", {"a"}}}, "error a (it failed)"},
      {"a generic line follows the board's fault", {{.id = "a"}}, {generic}, "error a (it failed)"},
      {"a generic line is better than nothing", {}, {generic}, "error vague"},
      {"without a candidate it is only quoted", {}, {{"it failed", {}, Kind::Generic}}, "info log.unrecognised"},
      {"the board may refute every candidate",
       {{.id = "a", .status = Status::Pass}},
       {{"one", {"a"}}},
       "error log.board-disagrees"},
      {"an old line of the kernel is no fault", {}, {{.text = "oops", .candidates = {"a"}, .fromKernel = true}}, ""},
  });
}

TEST(Rank, AGeneralMessageNamesACauseOnlyIfOneIsLeft) {
  const Line general{"it failed", {"a", "b"}, Kind::Generic};
  const auto isUnexplained = [](const std::vector<Seen>& results, const Line& line) {
    const Scene scene(results, {line});
    return decide(builtInRules(), scene.view()).front().isUnexplained();
  };
  EXPECT_TRUE(isUnexplained({}, general));
  EXPECT_FALSE(isUnexplained({{.id = "b"}}, general));
  EXPECT_FALSE(isUnexplained({{.id = "a", .status = Status::Pass}}, general));
  EXPECT_FALSE(isUnexplained({}, {"no such node", {"a", "b"}}));
}

TEST(AttachConsequences, ASymptomGoesToTheFirstCauseThatAccountsForIt) {
  const auto symptom = [](const char* id, Stage stage) {
    return Seen{.id = id, .stage = stage, .origin = Origin::Symptom, .runtimes = {"tflite"}};
  };
  const Seen inference = symptom("inference", Stage::Inference);
  const Seen unused = symptom("unused", Stage::NpuUse);
  const Seen variable{.id = "variable", .severity = Severity::Warning, .area = Area::Environment};
  expectDecisions({
      {"alone it is the finding", {kCommand}, {}, "error command"},
      {"it goes to the cause that ranks first",
       {{.id = "library"}, kCommand},
       {{"no terminal", {"tty"}}},
       "error tty (command?); error library"},
      {"a warning does not explain a failure", {variable, kCommand}, {}, "error command; warning variable"},
      {"a fault of the same accelerator", {{.id = "a"}, inference}, {}, "error a (inference?)"},
      {"a fault of another accelerator",
       {{.id = "a", .accelerator = "card"}, inference},
       {},
       "error a; error inference"},
      {"a fault of another runtime",
       {{.id = "a", .runtimes = {"onnxruntime"}}, inference},
       {},
       "error a; error inference"},
      {"another self-test", {symptom("first", Stage::Inference), inference}, {}, "error first; error inference"},
      {"a warning that predicted the fallback", {variable, unused}, {}, "error variable (unused?)"},
      {"any other warning", {{.id = "a", .severity = Severity::Warning}, unused}, {}, "error unused; warning a"},
  });
}

TEST(Decide, UnderSudoBothAccountsCount) {
  const Seen library{.id = "library", .area = Area::Library};
  const Seen group{.id = "group", .area = Area::Permission};
  const auto decided = [](const std::vector<Seen>& ofRoot, const std::vector<Seen>& ofUser) {
    const Scene root(ofRoot);
    const Scene user(ofUser);
    return outlineOf(decide(builtInRules(), root.view(), &user.view()));
  };
  EXPECT_EQ(decided({}, {group}), "warning group");
  EXPECT_EQ(decided({library}, {}), "info library");
  EXPECT_EQ(decided({library}, {group}), "error library; warning group");
}

}  // namespace
}  // namespace npu_doctor
