#include <gtest/gtest.h>

#include "npu_doctor/base/error.h"
#include "npu_doctor/checks/log_hits.h"
#include "npu_doctor/diagnose/diagnose.h"
#include "npu_doctor/rules/lint.h"
#include "npu_doctor/target/directory.h"
#include "npu_doctor/target/target.h"

namespace npu_doctor {

namespace {

class FixedScope : public Scope {
 public:
  Read<Values> lookup(const Reference& reference) const override {
    const Facts facts = {
        {"path", {"/a b/x.so"}}, {"names", {"a", "b", "c"}}, {"evil", {"$(reboot)'"}}, {"version", {"2.10"}}};
    if (reference.name == "hidden") return Unknown{"not readable"};
    return facts.values(reference.name);
  }
  [[nodiscard]] ReadLog& reads() const override { return log_; }

 private:
  mutable ReadLog log_;
};

std::string firstProblem(std::string_view text) {
  try {
    const Strings problems = lintRules(RuleSet({RuleFile::fromText("acme", "acme/pack.yaml", text)}));
    return problems.empty() ? "" : problems.front();
  } catch (const InputError& error) {
    return error.what();
  }
}

Read<bool> holds(const std::string& condition) {
  const std::string text = "checks: [{id: c, title: t, expect: " + condition + "}]";
  return parsePackFile(RuleFile::fromText("acme", "acme.yaml", text)).checks.front().expect.holds(FixedScope());
}

}  // namespace

TEST(Template, ProseListsValuesAndDropsOptionalParts) {
  EXPECT_EQ(Template("{names} in {path|base}[[ of {none}]] ${HOME}").prose(FixedScope()), "a, b and c in x.so ${HOME}");
}

TEST(Template, ACommandQuotesValuesWhereverTheyStand) {
  EXPECT_EQ(*Template(R"(x {path} "{evil}" '{evil}')").command(FixedScope()),
            R"x(x '/a b/x.so' "\$(reboot)'" '$(reboot)'\''')x");
}

TEST(Condition, UnknownSpreadsUnlessAnotherPartDecides) {
  EXPECT_TRUE(holds("{hidden: x, names: b}").isUnknown());
  EXPECT_FALSE(*holds("{hidden: x, names: z}"));
  EXPECT_TRUE(*holds("{any: [{hidden: x}, {version: {at_least: '2.9', below: '3'}}]}"));
}

TEST(Lint, MistakesAreNamedWithTheirLine) {
  const std::string observation = "checks:\n  - {id: a, role: observation, ";
  EXPECT_TRUE(
      firstProblem(observation + "probe: platform, wehn: {}}").starts_with("acme/pack.yaml:2: unknown key 'wehn'"));
  EXPECT_EQ(firstProblem(observation + "probe: flie}"), "acme/pack.yaml:2: unknown probe 'flie'");
  EXPECT_TRUE(
      hasText(firstProblem(observation + "probe: file, with: {any_of: '{b.path}'}}"), "unknown placeholder {b.path}"));
  EXPECT_TRUE(
      hasText(firstProblem(observation +
                           "expect: {b.status: pass}}\n  - {id: b, role: observation, probe: platform, needs: a}"),
              "cycle: a -> b -> a"));
  EXPECT_TRUE(hasText(firstProblem("checks: [{id: a, title: t, probe: file, with: {any_of: /x}}]"),
                      "covers the reason 'missing'"));
  EXPECT_TRUE(hasText(firstProblem("signatures: [{match: '(', kind: generic}]"), "invalid regular expression"));
  EXPECT_TRUE(hasText(firstProblem("format: 2"), "use a newer release"));
}

TEST(Lint, ASignatureThatNamesAFaultNeedsACandidate) {
  EXPECT_EQ(firstProblem("signatures:\n- {match: boom, candidates: []}"),
            "acme/pack.yaml:2: 'candidates' must name at least one rule");
  EXPECT_EQ(firstProblem("signatures:\n- {match: boom, candidates: [none]}"), "acme/pack.yaml:2: unknown rule 'none'");
}

/// The bytes may differ only where the build compressed a value.
bool isPackedAs(const Yaml& built, const Yaml& parsed) {
  if (built.packed() == parsed.packed()) return true;
  if (built.line() != parsed.line() || built.key() != parsed.key()) return false;
  if (built.kind() == Yaml::Kind::Gzipped)
    return gunzippedYaml(built.children().front().scalar()).packed() == parsed.packed();
  return built.kind() == parsed.kind() && !built.children().empty() &&
         std::ranges::equal(built.children(), parsed.children(), isPackedAs);
}

TEST(BuiltInRules, TheBuildPacksEachFileAsTheParserDoes) {
  for (const RuleFile& file : builtInRuleFiles())
    EXPECT_TRUE(isPackedAs(file.expanded().document,
                           parseYaml(openHostFile(joinPath(NPU_DOCTOR_SOURCE_DIR, file.path))->all())))
        << file.path;
}

/// Each value of a pack that has every key is replaced in turn by ones that people mistype.
TEST(Lint, APackIsRefusedWithItsLineOrElseRuns) {
  const std::string pack(openHostFile(NPU_DOCTOR_SOURCE_DIR "/tests/released/cacbadb/pack/acme.yaml")->all());
  std::vector<RuleFile> files = builtInRuleFiles();
  std::erase_if(files, [](const RuleFile& file) { return file.isTest() || file.pack != kCommonPack; });
  const Target board = boardTarget("files: {/etc/acme-release: v2.9}");
  const SourceText log{"log", "acme: calibration error\nacme: core 3 timed out\nacme: giving up\n"};
  size_t ran = 0;
  for (const Pattern::Match& match :
       Pattern(R"re(\w: ("[^"\n]*"|'[^'\n]*'|\[[^\[\]{}]*\]|[^\s,{}\[\]][^\n,{}]*))re").searchAll(pack)) {
    const auto start = static_cast<size_t>(match.text.data() - pack.data());
    for (const char* value : {"[]", "' '", "~", "'{purpose}{purpose}('"}) {
      std::vector<RuleFile> all = files;
      try {
        all.push_back(RuleFile::fromText("acme", "acme.yaml",
                                         std::string(pack).replace(start + 3, match.text.size() - 3, value)));
        const RuleSet ruleSet(all);
        if (const Strings problems = lintRules(ruleSet); !problems.empty()) throw LinkError(problems);
        const ScannedLog scanned = scanText(ruleSet, log);
        diagnose(ruleSet, {{.root = board, .state = board}, {}, {.log = scanned}});
        diagnoseLog(ruleSet, {}, scanned);
        ++ran;
      } catch (const InputError& error) {
        EXPECT_TRUE(Pattern(R"(^\S+\.yaml:\d+: )").foundIn(error.what()))
            << match.text << " as " << value << ": " << error.what();
      }
    }
  }
  EXPECT_GT(ran, 100U);
}

}  // namespace npu_doctor
