// Breaks each thing that a healthy board's stack depends on, and changes things that it does not depend on.
// BOARDS may name directories, separated by colons, to take in place of the rule tests' boards. SEED varies the
// changes.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <libfdt.h>

#include <algorithm>
#include <random>
#include <set>

#include "npu_doctor/diagnose/diagnose.h"
#include "npu_doctor/fixtures/rule_tests.h"
#include "npu_doctor/probes/linking.h"
#include "npu_doctor/survey/npu_parts.h"
#include "npu_doctor/system/access/login.h"
#include "npu_doctor/target/directory.h"

namespace npu_doctor {

namespace {

using Files = MemoryFileSystem;

struct Mutation {
  std::string what;
  Strings names;  ///< The first finding must have one of them.
  std::function<void(Files&)> apply;
  std::string optionalFor = {};  ///< The check that may count it as not installed, and so as not used.
};

std::string variable(const char* name) { return std::getenv(name) == nullptr ? "" : std::getenv(name); }

SystemParts partsOf(const Files& files) {
  const Target root(std::make_shared<Files>(files));
  return {.root = root, .state = root, .account = defaultAccount(root)};
}

void copyInto(Files& files, const FileSystem& source, const std::string& path) {
  const FileInfo info = *source.stat(path);
  files.add(path, {info, info.kind == FileKind::Regular ? std::string((*source.open(path))->all())
                                                        : source.readLink(path).valueOr()});
  for (const std::string& name : info.kind == FileKind::Directory ? *source.list(path) : Strings())
    copyInto(files, source, joinPath(path, name));
}

std::map<std::string, Files> healthyBoards(const RuleSet& ruleSet) {
  std::map<std::string, Files> boards;
  for (const std::string& folder : split(variable("BOARDS"), ":"))
    copyInto(boards[folder], *openDirectory(folder), "/");
  if (!boards.empty()) return boards;
  const RuleTests tests(ruleSet);
  for (const std::string& name : tests.healthyBoards()) boards[name] = tests.boardOf(name);
  return boards;
}

void edit(Files& files, const std::string& path, const std::function<void(Files::Entry&)>& change) {
  Files::Entry entry = files.entries().at(path);
  change(entry);
  files.add(path, entry);
}

class Mutations {
 public:
  explicit Mutations(Inspection& board) : board_(board), system_(*board.system) {
    for (const Result* result : passed("library")) addLibraries(*result);
    for (const Result* result : passed("dsp-file|firmware"))
      addFile(result->outcome.facts.texts("path").front(), result->check->probe->name == "dsp-file");
    for (const Result* result : passed("device-node")) addNodes(result->outcome.facts.texts("paths"));
    for (const Result* result : passed("tree-node")) addTreeNode(*result);
    for (const Result* result : passed("kernel-module")) addModule(*result);
  }

  std::map<std::string, Mutation> all;

 private:
  [[nodiscard]] std::vector<const Result*> passed(std::string_view probes) const {
    std::vector<const Result*> results = resultsOfProbe(board_, probes);
    std::erase_if(results, [&](const Result* result) {
      const bool needed = result->check->role == Check::Role::Requirement ||
                          (result->check->standsIn && !system_.isRunning()) ||
                          (probes == "kernel-module" && result->check->role == Check::Role::Explanation);
      return result->outcome.status != Status::Pass || !needed;
    });
    return results;
  }

  void add(const Mutation& mutation) { all.emplace(mutation.what, mutation); }

  void addLibraries(const Result& result) {
    const OpenedLibrary opened = openLibrary({system_, result.arguments});
    for (const size_t index : opened.map.closureOf(*opened.object)) {
      const std::string& path = opened.map.objects()[index].path;
      if (!baseName(path).starts_with("ld"))
        addFile(path, true, index == *opened.object && !result.check->when.parts.empty() ? result.id() : "");
    }
  }

  /// A copy elsewhere would take its place, so all of one name go together.
  void addFile(const std::string& path, bool isElf, const std::string& optionalFor = "") {
    const std::string real = system_.root().resolve(path).valueOr();
    if (real.empty()) return;  // It is the host's.
    const std::string name = baseName(path);
    const Strings names = {name.substr(0, name.find(".so")), baseName(real)};
    add({"remove " + path, names, [=](Files& files) { files.remove("*/" + name); }, optionalFor});
    if (baseName(real) != name)
      add({"leave " + path + " dangling", names, [=](Files& files) { files.remove("*/" + baseName(real)); },
           optionalFor});
    add({"empty " + path, names,
         [=](Files& files) { edit(files, real, [](Files::Entry& entry) { entry.content.clear(); }); }});
    if (isElf)
      add({"truncate " + path, names,
           [=](Files& files) { edit(files, real, [](Files::Entry& entry) { entry.content.resize(100); }); }});
  }

  void addNodes(const Strings& paths) {
    if (paths.empty()) return;
    const Strings names = {baseName(paths.front()).substr(0, 4)};
    add({"remove " + join(paths), names, [=](Files& files) { files.remove(join(paths, "|")); }});
    add({"put files at " + join(paths), names, [=](Files& files) {
           for (const std::string& path : paths) files.addFile(path, "");
         }});
  }

  void addTreeNode(const Result& result) {
    if (!system_.isRunning() || !system_.state().exists("/sys/firmware/fdt")) return;
    Strings paths;
    for (const TreeNode* node : (*system_.runningTree())->select(result.arguments.texts("select")))
      paths.push_back(node->path);
    Strings devices;
    for (const std::string& path : paths) {
      if (const Read<BusDevice> device = system_.devices().find("platform", path, ""))
        devices.push_back("/sys/*/" + device->name);
    }
    add({"disable " + join(paths), {baseName(paths.front()), baseName(paths.back())}, [=](Files& files) {
           for (const std::string& device : devices) files.remove(device);
           edit(files, "/sys/firmware/fdt", [&](Files::Entry& entry) {
             entry.content.resize(entry.content.size() + 4096);
             void* fdt = entry.content.data();
             fdt_open_into(fdt, fdt, static_cast<int>(entry.content.size()));
             for (const std::string& path : paths)
               fdt_setprop_string(fdt, fdt_path_offset(fdt, path.c_str()), "status", "disabled");
           });
         }});
  }

  /// On a running board, its devices lose their driver too.
  void addModule(const Result& result) {
    const Facts& facts = result.outcome.facts;
    if (join(facts.texts("form")) != "module" || facts.texts("file").empty()) return;
    const std::string name = facts.texts("module").front();
    Strings gone = {"*/" + baseName(facts.texts("file").front()), "/sys/module/" + replaceAll(name, "-", "_")};
    for (const std::string& driver : result.arguments.texts("drivers")) gone.push_back("/sys/bus/*/drivers/" + driver);
    bool bound = false;
    for (const Result* user : resultsOfProbe(board_, "driver-bound")) {
      if (user->outcome.status != Status::Pass || !contains(result.check->explains, user->check)) continue;
      gone.push_back(fmt::format("/sys/*/{}/driver", user->outcome.facts.texts("device").front()));
      bound = true;
    }
    if (system_.isRunning() ? !bound : !result.check->standsIn && result.check->role != Check::Role::Requirement)
      return;
    add({"remove the module " + name, {name}, [=](Files& files) {
           files.remove(join(gone, "|"));
           if (files.entries().contains("/proc/modules"))
             edit(files, "/proc/modules", [&](Files::Entry& entry) {
               entry.content = replaceAll(entry.content, replaceAll(name, "-", "_") + " ", "other ");
             });
         }});
  }

  Inspection& board_;
  const System& system_;
};

std::string wordsOf(const Finding& finding) {
  std::string words = finding.title + " " + finding.subject;
  for (const Evidence& evidence : finding.evidence) words += fmt::format(" {} {}", evidence.source, evidence.text);
  return words;
}

/// Without --require, a runtime whose delegate is gone counts as not installed.
Question requiringWhatIsThere(const Report& healthy) {
  Question question{.soc = healthy.soc};
  for (const ReportedAccelerator& accelerator : healthy.accelerators) {
    question.required.push_back(accelerator.id);
    for (const std::string& runtime : accelerator.runtimes) question.required.push_back(accelerator.id + ":" + runtime);
  }
  return question;
}

TEST(Mutation, TheFirstFindingNamesWhatWasBroken) {
  const RuleSet ruleSet;
  size_t count = 0;
  for (const auto& [name, healthy] : healthyBoards(ruleSet)) {
    const Question question = requiringWhatIsThere(diagnose(ruleSet, {partsOf(healthy)}));
    Inspection board(ruleSet, {partsOf(healthy), question});
    // A QNX tree may be only part of its system, so what it lacks is unknown.
    if (board.system->operatingSystem() == "qnx" ||
        diagnose(ruleSet, {partsOf(healthy), question}).verdict == Verdict::Fail)
      continue;
    for (const auto& [what, mutation] : Mutations(board).all) {
      Files files = healthy;
      mutation.apply(files);
      const Report report = diagnose(ruleSet, {partsOf(files), question});
      const auto check = std::ranges::find(report.checks, mutation.optionalFor, &ReportedCheck::id);
      const bool unused =
          !mutation.optionalFor.empty() && (check == report.checks.end() || check->status == Status::Skip);
      if (unused && report.verdict == Verdict::Pass) continue;
      const Finding first = report.findings.empty() ? Finding() : report.findings.front();
      const bool named =
          std::ranges::any_of(mutation.names, [&](const std::string& word) { return hasText(wordsOf(first), word); });
      EXPECT_TRUE(named && first.severity > Severity::Info)
          << name << ": " << what << ": " << first.rule << ": " << first.title;
      ++count;
    }
  }
  EXPECT_GT(count, 300U);
  RecordProperty("mutations", static_cast<int>(count));
}

/// The files and folders that a check of the board reads.
Strings pathsRead(const RuleSet& ruleSet, const Files& files, const Question& question) {
  const auto record = std::make_shared<TreeRecord>();
  const Target root(recording(std::make_shared<Files>(files), record));
  diagnose(ruleSet, {{.root = root, .state = root, .account = defaultAccount(root)}, question});
  Strings paths;
  for (const auto& [path, entry] : record->entries) {
    if (path != "/" && (entry.info.kind == FileKind::Directory || record->files.contains(path))) paths.push_back(path);
  }
  return paths;
}

std::set<std::string> alarmsOf(const Report& report) {
  std::set<std::string> alarms;
  for (const Finding& finding : report.findings) {
    if (finding.severity > Severity::Info) alarms.insert(finding.rule);
  }
  return alarms;
}

std::map<std::string, Status> statusesOf(const Report& report) {
  std::map<std::string, Status> statuses;
  for (const ReportedCheck& check : report.checks) statuses[check.id] = check.status;
  return statuses;
}

TEST(Mutation, WhatCannotBeReadRaisesNoAlarmAndIsNamed) {
  const RuleSet ruleSet;
  size_t count = 0;
  for (const auto& [name, healthy] : healthyBoards(ruleSet)) {
    const Question required = requiringWhatIsThere(diagnose(ruleSet, {partsOf(healthy)}));
    for (const Question& question : {Question(), required}) {
      const Report before = diagnose(ruleSet, {partsOf(healthy), question});
      for (const std::string& path : pathsRead(ruleSet, healthy, question)) {
        SCOPED_TRACE(fmt::format("{}: {}{}", name, path, question.required.empty() ? "" : " under --require"));
        Files files = healthy;
        edit(files, path, [](Files::Entry& entry) { entry.unreadable = true; });
        const Report report = diagnose(ruleSet, {partsOf(files), question});
        EXPECT_THAT(alarmsOf(report), testing::IsSubsetOf(alarmsOf(before)));
        // A file need not be named if another told the same, as the unpacked device tree does for its blob.
        const bool named = std::ranges::any_of(
            report.notChecked, [&](const NotChecked& gap) { return hasText(gap.why, "cannot read " + path); });
        EXPECT_TRUE(named || statusesOf(report) == statusesOf(before));
        ++count;
      }
    }
  }
  EXPECT_GT(count, 1000U);
}

/// If the answer depends on a file, then the board fails when that file is broken. So it must not pass unread.
TEST(Mutation, ARequirementIsNotMetByAFileThatCannotBeRead) {
  const RuleSet ruleSet;
  size_t count = 0;
  for (const auto& [name, healthy] : healthyBoards(ruleSet)) {
    const Question question = requiringWhatIsThere(diagnose(ruleSet, {partsOf(healthy)}));
    const auto statusAfter = [&, &board = healthy](const std::string& path,
                                                   const std::function<void(Files::Entry&)>& change) {
      Files files = board;
      edit(files, path, change);
      return exitStatus(diagnose(ruleSet, {partsOf(files), question}), Severity::Error);
    };
    if (exitStatus(diagnose(ruleSet, {partsOf(healthy), question}), Severity::Error) == 1) continue;
    for (const std::string& path : pathsRead(ruleSet, healthy, question)) {
      // These have twins in /boot and /sys/firmware/fdt, which are read in their place.
      if (globMatches("/proc/config.gz|/sys/firmware/devicetree/*", path)) continue;
      if (statusAfter(path, [](Files::Entry& entry) { entry.content.clear(); }) != 1) continue;
      const int status = statusAfter(path, [](Files::Entry& entry) { entry.unreadable = true; });
      EXPECT_EQ(status, 3) << name << ": " << path;
      ++count;
    }
  }
  EXPECT_GT(count, 50U);
}

/// The kernel numbers them from 0, in the order in which they happen to probe.
Files withRenumberedProcessors(const Files& files, unsigned step) {
  const Pattern processor(R"(remoteproc(?P<number>\d+))");
  const size_t count = std::max<size_t>(1, files.list("/sys/class/remoteproc").valueOr().size());
  const auto rotated = [&](const std::string& path) {
    return processor.replacedIn(path, [&](const Pattern::Match& match) {
      return fmt::format("remoteproc{}", (std::stoul(match.captures.at("number")) + step) % count);
    });
  };
  Files result;
  for (auto [path, entry] : files.entries()) {
    if (entry.info.kind == FileKind::Link || path.ends_with("/uevent")) entry.content = rotated(entry.content);
    // Every processor has a node, but a test's board may show only the first.
    if (path == "/dev/remoteproc0" && !result.entries().contains(path)) result.add(path, entry);
    result.add(rotated(path), entry);
  }
  return result;
}

Files withRenumberedNodes(const Files& files, unsigned step) {
  Files result;
  for (auto [path, entry] : files.entries()) {
    if (entry.info.kind == FileKind::CharDevice) entry.info.deviceMajor += step;
    if (globMatches("/sys/*/dev", path) && entry.info.kind == FileKind::Regular)
      entry.content = std::to_string(std::stoul(entry.content) + step) + entry.content.substr(entry.content.find(':'));
    result.add(path, entry);
  }
  return result;
}

Files withMergedUsr(Files files) {
  if (files.stat("/lib").valueOr().kind != FileKind::Directory) return files;
  Files result = files;
  result.removeTree("/lib");
  for (auto [path, entry] : files.entries()) {
    // A relative link that leaves /lib has one folder more to climb.
    if (entry.info.kind == FileKind::Link)
      entry.content = Target(std::make_shared<Files>(files)).resolve(path).valueOr(entry.content);
    if (path.starts_with("/lib/") && !files.entries().contains("/usr" + path)) result.add("/usr" + path, entry);
  }
  result.addLink("/lib", "usr/lib");
  return result;
}

/// Damaged copies of its libraries where the loader does not look, and libraries that nothing needs.
Files withStrayLibraries(const Files& files, unsigned step) {
  Files result = files;
  for (const auto& [path, entry] : files.entries()) {
    if (entry.info.kind != FileKind::Regular || !hasText(baseName(path), ".so") || hasText(path, "python")) continue;
    result.addFile(fmt::format("/home/builder/sdk-{}/lib/{}", step, baseName(path)), entry.content.substr(0, 100));
    result.addFile(fmt::format("{}/libunrelated{}.so.1", dirName(path), step), entry.content.substr(0, step));
  }
  return result;
}

TEST(Mutation, ChangesThatDoNotMatterRaiseNoAlarm) {
  std::mt19937 random(parseNumber(variable("SEED")).value_or(1));
  const RuleSet ruleSet;
  for (const auto& [name, healthy] : healthyBoards(ruleSet)) {
    const Verdict before = diagnose(ruleSet, {partsOf(healthy)}).verdict;
    const unsigned step = 1 + random() % 200;
    const std::map<std::string, Files> changed = {{"processors renumbered", withRenumberedProcessors(healthy, step)},
                                                  {"nodes renumbered", withRenumberedNodes(healthy, step)},
                                                  {"/usr merged", withMergedUsr(healthy)},
                                                  {"stray libraries", withStrayLibraries(healthy, step)}};
    for (const auto& [what, files] : changed) {
      const Report report = diagnose(ruleSet, {partsOf(files)});
      EXPECT_EQ(report.verdict, before) << name << ": " << what << ": "
                                        << (report.findings.empty() ? "" : report.findings.front().title);
    }
  }
}

}  // namespace

}  // namespace npu_doctor
