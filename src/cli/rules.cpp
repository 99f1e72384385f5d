#include <fmt/format.h>

#include <filesystem>

#include "npu_doctor/authoring/descriptions.h"
#include "npu_doctor/authoring/new_rule.h"
#include "npu_doctor/base/error.h"
#include "npu_doctor/checks/private_input.h"
#include "npu_doctor/cli/host_file.h"
#include "npu_doctor/cli/output.h"
#include "npu_doctor/cli/question_options.h"
#include "npu_doctor/cli/rule_options.h"
#include "npu_doctor/fixtures/rule_tests.h"
#include "npu_doctor/render/reference.h"
#include "npu_doctor/render/text.h"
#include "npu_doctor/rules/lint.h"
#include "npu_doctor/rules/slips.h"

namespace npu_doctor {

namespace {

struct RulesOptions {
  RuleOptions rules;
  std::string format = "text";
  std::string only = "*";
  bool show = false;
  std::string test;
  std::string folder;
  std::string log;
  std::string id = "local.new-fault";
  std::string output;
  bool keepPrivate = false;
};

int draft(const RulesOptions& options) {
  if (options.log.empty()) throw InputError("usage", "give the log with --log FILE");
  if (!Pattern(R"(^[a-z][a-z0-9.-]*$)").foundIn(options.id))
    throw InputError("usage", "--id takes lower-case letters, digits, dots and dashes");
  const RuleSet& ruleSet = options.rules.load();
  ScannedLog log = scanLog(ruleSet, options.log);
  removeSecrets(SecretFilter(options.keepPrivate), log);
  const std::string pack = draftRule(ruleSet, log, options.id);
  if (replaceableFile(options.output)) throw InputError("usage", options.output + " is there already");
  options.output.empty() ? print(pack) : writeHostFile(options.output, pack);
  return 0;
}

int list(const RulesOptions& options) {
  const RuleSet& ruleSet = options.rules.load();
  print((options.format == "markdown" ? renderRuleReference : renderRuleList)(describeRules(ruleSet)));
  return 0;
}

int lint(const RulesOptions& options) try {
  std::vector<RuleFile> files = options.rules.files();
  for (RuleFile& file : files) file.tested = false;
  const RuleSet ruleSet(files, RuleSet::TestItems::Included);
  RuleTests tests(ruleSet);
  Strings problems = lintRules(ruleSet);
  if (problems.empty()) {
    tests.run("*");
    problems = slipsIn(ruleSet);
    append(problems, tests.gapsInCoverage());
  }
  for (const std::string& problem : problems) print(printable(problem) + "\n");
  const PackItems& items = ruleSet.items();
  print(fmt::format("{} problems in {} checks, {} rules and {} signatures\n", problems.size(), items.checks.size(),
                    items.rules.size(), items.signatures.size()));
  return problems.empty() ? 0 : 1;
} catch (const LinkError& error) {
  for (const std::string& problem : error.problems) print(printable(problem) + "\n");
  print(fmt::format("{} problems in what the rules refer to\n", error.problems.size()));
  return 1;
}

int test(const RulesOptions& options) {
  const RuleSet& ruleSet = options.rules.load(RuleSet::TestItems::Included);
  const std::vector<RuleTests::Result> results = RuleTests(ruleSet).run(options.only);
  if (results.empty()) throw InputError("usage", fmt::format("no test is named {}", options.only));
  size_t failed = 0;
  for (const RuleTests::Result& result : results) {
    if (options.show) print(fmt::format("== {}\n{}\n", printable(result.name), renderScreen(result.report, false)));
    for (const std::string& problem : result.problems)
      print(printable(fmt::format("{}: {}: {}", result.origin, result.name, problem)) + "\n");
    failed += result.problems.empty() ? 0 : 1;
  }
  print(fmt::format("{} passed, {} failed\n", results.size() - failed, failed));
  return failed == 0 ? 0 : 1;
}

int exportBoard(const RulesOptions& options) {
  namespace fs = std::filesystem;
  const RuleSet& ruleSet = options.rules.load();
  const MemoryFileSystem board = RuleTests(ruleSet).boardOf(options.test);
  try {
    if (fs::exists(options.folder) && !fs::is_empty(options.folder))
      throw InputError("usage", options.folder + " is not empty");
    for (const auto& [path, entry] : board.entries()) {
      if (entry.info.kind == FileKind::Directory) fs::create_directories(options.folder + path);
      if (entry.info.kind == FileKind::Regular) writeHostFile(options.folder + path, entry.content);
    }
    // Links come last, so that nothing is written through one.
    for (const auto& [path, entry] : board.entries()) {
      const bool inFolder = board.stat(dirName(path)).valueOr().kind == FileKind::Directory;
      if (entry.info.kind == FileKind::Link && inFolder) fs::create_symlink(entry.content, options.folder + path);
    }
  } catch (const fs::filesystem_error& error) {
    throw InputError("unwritable-output", fmt::format("cannot write {}: {}", options.folder, error.code().message()));
  }
  return 0;
}

}  // namespace

void addRulesCommand(Command program) {
  const auto options = std::make_shared<RulesOptions>();
  Command rules = program.subcommand("rules", "List, test and write rules");
  const auto add = [&](const std::string& name, const std::string& summary, int (*action)(const RulesOptions&)) {
    Command command = rules.subcommand(name, summary);
    options->rules.addTo(command);
    command.onRun([options, action, command] {
      options->keepPrivate = command.keepsPrivate();
      return action(*options);
    });
    return command;
  };
  add("list", "List every rule", list)
      .choice("--format", options->format, {"text", "markdown"}, "The format of the list on standard output");
  add("lint", "Find mistakes in the rule packs", lint);
  Command testing = add("test", "Run the tests beside the rules", test);
  testing.option("--only", "PATTERN", options->only, "Run only the tests whose names match this shell pattern");
  testing.flag("--show", options->show, "Print each report");
  Command drafting = add("new", "Write a signature, rule and test for a log that is not recognised", draft);
  drafting.option("--log", "FILE", options->log, "The log, or - for standard input");
  drafting.option("--id", "ID", options->id, "The id of the new rule");
  drafting.option("-o,--output", "FILE", options->output, "Write to this new .yaml file instead of standard output");
  Command exporting = add("export", "Write the files of a test's example system to a folder", exportBoard);
  exporting.required("TEST", options->test, "The name of the test");
  exporting.required("FOLDER", options->folder, "A folder that is new or empty");
  rules.subcommand("probes", "List the probes that checks can use, as Markdown").onRun([] {
    print(renderProbeReference(describeProbes()));
    return 0;
  });
  rules.subcommand("tables", "List the tables and facts that npu-doctor reads itself, as Markdown").onRun([] {
    print(renderTableReference(describeKnownTables(), describeKnownFacts()));
    return 0;
  });
}

}  // namespace npu_doctor
