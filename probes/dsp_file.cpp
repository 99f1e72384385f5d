#include <fmt/format.h>

#include <algorithm>

#include "npu_doctor/probes/copies.h"
#include "npu_doctor/probes/probe.h"
#include "npu_doctor/system/loader/fastrpc.h"
#include "npu_doctor/system/loader/search.h"

namespace npu_doctor::dsp_file_probe {
namespace {

std::optional<std::string> firstIn(const Target& root, const Strings& folders, const Strings& names) {
  for (const std::string& name : names) {
    for (const std::string& folder : folders) {
      if (root.is(FileKind::Regular, joinPath(folder, name))) return joinPath(folder, name);
    }
  }
  return std::nullopt;
}

Strings withDomain(const Strings& folders, const std::string& domain) {
  Strings all;
  for (const std::string& folder : folders) append(all, {joinPath(folder, domain), folder});
  return all;
}

/// e_flags spells the architecture in hexadecimal digits: 0x68 is v68.
std::string architectureOf(const ElfSummary& elf) { return fmt::format("{:x}", elf.flags & 0xffU); }

/// Why this DSP cannot load a file. It is empty if it can.
std::string problemWith(const Request& request, const Binary& binary) {
  if (!binary.defect.empty()) return binary.defect;
  if (machineName(binary.elf.machine) != "hexagon")
    return fmt::format("it is built for {}, not for Hexagon", machineName(binary.elf.machine));
  const std::string architecture = architectureOf(binary.elf);
  const std::string newest = request.text("architecture");
  if (!newest.empty() && compareVersions(architecture, newest) > 0)
    return fmt::format("it is built for Hexagon v{}, but this DSP is v{}", architecture, newest);
  return "";
}

/// The first of these copies that would work on this DSP. It is empty if there is none.
std::string usableCopyAmong(const Request& request, Strings copies, Outcome& outcome) {
  const Binaries binaries(request.system.root().ignoringErrors());
  std::erase_if(copies, [&](const std::string& path) {
    const Read<const Binary*> copy = binaries.at(path);
    return copy && !problemWith(request, **copy).empty();
  });
  return firstFittingCopy(request.system, copies, outcome);
}

/// Why FastRPC does not come upon a file.
Outcome explainMiss(const Request& request, const FastRpcSearch& search, const Strings& names, Outcome outcome) {
  const Target& root = request.system.root();
  const std::string domain = request.text("domain", "cdsp");
  const std::string& name = names.front();
  const auto reachedBy = [&](const std::string& value) {
    return firstIn(root, withDomain(split(value, ":;"), domain), names).value_or("");
  };
  const std::string behindColons = reachedBy(search.value);
  const std::string behindIgnored = reachedBy(search.ignoredValue);
  const std::string beside = firstIn(root, request.list("beside"), names).value_or("");
  // The copies that the user has tried to point at come first.
  Strings copies;
  for (const std::string& path : {behindColons, behindIgnored, beside}) {
    if (!path.empty()) addOnce(copies, path);
  }
  for (const std::string& path : findElsewhere(root, request.system.sdkFolders(), name)) addOnce(copies, path);
  outcome.saw("FastRPC", fmt::format("looks for {} in {}", name, join(search.folders)));
  const std::string elsewhere = usableCopyAmong(request, copies, outcome);
  const auto isUsable = [&](const std::string& path) { return !path.empty() && path == elsewhere; };
  outcome.set("name", name).set("elsewhere", elsewhere).set("beside", isUsable(beside));
  if (!elsewhere.empty()) outcome.saw(elsewhere, "is off that path");

  const auto suggest = [&](const std::string& value) -> Outcome& {
    return outcome.set("corrected", replaceAll(value, ":", ";")).set("mended", replaceAll(value, ":", ";"));
  };
  if (isUsable(behindColons)) {
    suggest(search.value);
    return outcome.failAt("environment", "colon-separated",
                          fmt::format("{}={} is separated by colons", search.variable, search.value));
  }
  if (isUsable(behindIgnored)) {
    suggest(search.ignoredValue).set("ignored", search.ignoredVariable);
    return outcome.failAt("environment", "variable-ignored",
                          fmt::format("{} leads to {}, but FastRPC does not read it", search.ignoredVariable, name));
  }
  if (!search.complete)
    return outcome.unknown({fmt::format("{} is not found, but FastRPC's whole search path is not known", name),
                            "check on the running board"});
  const std::string boardFiles = dirName(search.configFolder) + "/";
  const bool inBoardFolder =
      std::ranges::any_of(copies, [&](const std::string& path) { return path.starts_with(boardFiles); });
  if (inBoardFolder && search.machine.empty()) {
    return outcome.failAt("environment", "machine-unknown",
                          "neither /sys/firmware/devicetree/base/model nor MACHINE_NAME names the board");
  }
  if (inBoardFolder && search.boardFolder.empty()) {
    return outcome.failAt(search.configFolder, "no-board-folder",
                          fmt::format("no file names a folder for \"{}\"", search.machine));
  }
  return outcome.fail(elsewhere.empty() ? "missing" : "off-path", name + " is not on FastRPC's search path");
}

/// Judges a file and, through the same search, the libraries that it needs.
Outcome judge(const Request& request, const FastRpcSearch& search, const Strings& names, Strings& visited,
              Outcome outcome) {
  const System& system = request.system;
  const std::optional<std::string> path = firstIn(system.root(), search.folders, names);
  if (!path) return explainMiss(request, search, names, outcome);
  const Read<const Binary*> binary = system.binaries().at(*path);
  if (!binary) return outcome.unknown(binary.unknown());
  const ElfSummary& elf = (*binary)->elf;
  const std::string name = baseName(*path);
  const bool dependency = outcome.facts.has("path");
  if (!dependency) outcome.set("path", *path).set("architecture", architectureOf(elf));
  outcome.facts.add("files", *path);
  const auto refuse = [&](const std::string& reason, const std::string& problem) {
    return outcome.set("name", name)
        .set("file", *path)
        .set("problem", problem)
        .failAt(*path, reason, fmt::format("{}: {}", name, problem));
  };
  if (const std::optional<std::string> refusal = firstRefusal(system.root(), system.account(), *path, kRead)) {
    return refuse("denied", fmt::format("{} is {}", *refusal,
                                        ownerAndMode(system.root(), system.root().stat(*refusal).valueOr())));
  }
  if (const std::string problem = problemWith(request, **binary); !problem.empty()) return refuse("unusable", problem);
  for (const std::string& symbol : dependency ? Strings() : request.list("exports")) {
    if (!elf.exportsSymbol(symbol)) return refuse("unusable", "it does not export " + symbol);
  }
  for (const std::string& needed : elf.needed) {
    if (contains(visited, needed) || anyGlobMatches(request.list("provided"), needed)) continue;
    visited.push_back(needed);
    Outcome inner = judge(request, search, {needed}, visited, Outcome(outcome).set("needed_by", *path));
    if (inner.status != Status::Pass) return inner;
    outcome.set("files", inner.facts.texts("files"));
  }
  return outcome.set("name", name).pass(fmt::format("{} is in {}", name, dirName(*path)));
}

Outcome run(const Request& request) {
  const std::string domain = request.text("domain", "cdsp");
  FastRpcSearch search =
      fastRpcSearch(request.system, request.text("client"), domain, !request.flag("ignore_variables"));
  append(search.folders, withDomain(request.list("also_in"), domain));
  const Strings preferred = withDomain(request.list("first_in"), domain);
  search.folders.insert(search.folders.begin(), preferred.begin(), preferred.end());
  // What a traced run really opened outranks the prediction.
  for (const std::string& path : request.system.parts().tracedLibraries) {
    if (contains(request.list("name"), baseName(path))) search.folders.insert(search.folders.begin(), dirName(path));
  }
  Outcome outcome;
  outcome.set("searched", search.folders).set("variable", search.variable).set("value", search.value);
  outcome.set("machine", search.machine)
      .set("config_folder", search.configFolder)
      .set("board_folder", search.boardFolder);
  Strings visited;
  return judge(request, search, request.list("name"), visited, outcome);
}

const Registration kProbe({
    .name = "dsp-file",
    .summary =
        "A skel or shell for a Hexagon DSP, with the libraries it needs, looked for as the installed FastRPC does.",
    .arguments = {{"name", ArgumentType::List, kRequired, "file names; the first that is found counts"},
                  {"client", ArgumentType::Text, kRequired, "the path of libcdsprpc, whose strings give the search"},
                  {"domain", ArgumentType::Text, kOptional, "the subfolder tried first; `cdsp` by default"},
                  {"ignore_variables", ArgumentType::Flag, kOptional, "for the shell, which no variable helps to find"},
                  {"first_in", ArgumentType::List, kOptional, "folders that the application puts before all others"},
                  {"also_in", ArgumentType::List, kOptional, "folders that are searched last"},
                  {"beside", ArgumentType::List, kOptional,
                   "folders at which an application may point the search itself"},
                  {"architecture", ArgumentType::Text, kOptional, "this DSP's, as in 68"},
                  {"exports", ArgumentType::List, kOptional, "symbols that it must define"},
                  {"provided", ArgumentType::List, kOptional, "libraries that the shell supplies"}},
    .reasons = {{"missing", "it, or a library it needs, is nowhere", Origin::Absence},
                {"off-path", "it exists, but not on the path"},
                {"colon-separated", "the variable would do with semicolons"},
                {"variable-ignored", "the variable that leads to it is not read"},
                {"machine-unknown", "FastRPC cannot tell which board folder to use"},
                {"no-board-folder", "conf.d has no entry for this board"},
                {"denied", "the account may not read it", Origin::Own},
                {"unusable", "the first file of that name is damaged or not for this DSP", Origin::Own}},
    .facts = {{"path", "where it was found", ValueType::Path},
              {"files", "that, and the libraries that it needs", ValueType::Path},
              {"architecture", "from its e_flags", ValueType::Number},
              {"name", "the file at fault"},
              {"file", "its path", ValueType::Path},
              {"needed_by", "set if the file at fault is a dependency", ValueType::Path},
              {"problem", "what is wrong with it"},
              {"searched", "the folders, in order", ValueType::Path},
              {"elsewhere", "a copy off the path that no check would reject", ValueType::Path},
              {"unfit", "copies off the path that a check would reject", ValueType::Path},
              {"beside", "true if `elsewhere` is in a `beside` folder", ValueType::Flag},
              {"variable", "the variable in force"},
              {"value", "its value"},
              {"ignored", "the variable that is not read"},
              {"corrected", "a value that would do"},
              {"mended", "the same, by its former name"},
              {"machine", "the board's name as FastRPC sees it"},
              {"config_folder", "its conf.d", ValueType::Path},
              {"board_folder", "what conf.d gives for the board", ValueType::Path}},
    .run = run,
});

}  // namespace
}  // namespace npu_doctor::dsp_file_probe
