#include "npu_doctor/probes/linking.h"

#include <fmt/format.h>

#include <algorithm>

#include "npu_doctor/probes/copies.h"
#include "npu_doctor/system/loader/search.h"
#include "npu_doctor/system/loader/symbol_binding.h"
#include "npu_doctor/system/system.h"

namespace npu_doctor {
namespace {

/// The file names that a shell pattern stands for, as the process or the loader's folders have them.
Strings namesFor(const std::string& pattern, const LinkMap& map, std::optional<size_t> caller, const System& system) {
  const Target& root = system.root();
  if (pattern.starts_with('/')) return contains(pattern, '*') ? root.glob({pattern}) : Strings{pattern};
  if (pattern.find_first_of("*?[") == std::string::npos) return {pattern};
  Strings names;
  for (const LoadedObject& object : map.objects()) {
    if (globMatches(pattern, baseName(object.path))) names.push_back(object.name);
  }
  for (const std::string& folder : map.searchPath(caller)) {
    for (const std::string& path : globAs(root, system.account(), joinPath(folder, pattern)))
      addOnce(names, baseName(path));
  }
  return names;
}

/// Whether the loader would refuse a file for what it is: damaged, or built for another processor or C library.
bool isRefusedByLoader(const System& system, const Binary& binary) {
  const Libc libc = libcOf(binary.elf);
  return !binary.defect.empty() || binary.elf.machine != system.loader().machine ||
         (libc != Libc::None && libc != system.loader().libc);
}

/// A copy of a missing library that would work in its place. It is empty if there is none.
std::string usableCopyOf(const System& system, const std::string& name, Outcome& outcome) {
  const Target root = system.root().ignoringErrors();
  const Binaries binaries(root);
  const Strings& configured = system.loader().configuredFolders;
  Strings places = system.sdkFolders();
  append(places, configured);
  Strings copies;
  for (const std::string& path : findElsewhere(root, places, name)) {
    const Read<const Binary*> copy = binaries.at(path);
    if (copy && isRefusedByLoader(system, **copy))
      outcome.facts.add("unfit", path);
    else if (copy)
      copies.push_back(path);
  }
  // One in a folder of ld.so.conf comes first, since it was installed to be used.
  std::stable_partition(copies.begin(), copies.end(),
                        [&](const std::string& path) { return contains(configured, dirName(path)); });
  return firstFittingCopy(system, copies, outcome);
}

void describeAbsence(const System& system, const LoadFailure& failure, Outcome& outcome) {
  // The loader's own search has settled that it is absent. This only looks for hints.
  const Target root = system.root().ignoringErrors();
  const std::string name = baseName(failure.name);
  Strings others;
  for (const std::string& folder : failure.searched) {
    if (const Read<std::string> link = root.readLink(joinPath(folder, name))) {
      outcome.set("dangling", joinPath(folder, name))
          .saw(joinPath(folder, name), fmt::format("links to {}, which does not exist", *link));
    }
    for (const std::string& entry : root.list(folder).valueOr()) {
      if (entry == name || !entry.starts_with(name.substr(0, name.find(".so")) + ".so")) continue;
      const std::string path = joinPath(root.resolve(folder).valueOr(), entry);
      if (root.exists(path)) addOnce(others, path);
    }
  }
  const Binaries binaries(root);
  std::erase_if(others, [&](const std::string& path) {
    const Read<const Binary*> other = binaries.at(path);
    return other && isRefusedByLoader(system, **other);
  });
  const std::string elsewhere = usableCopyOf(system, name, outcome);
  const bool uncached = (system.loader().hasLdconfig || system.loader().cache) && !elsewhere.empty() &&
                        contains(system.loader().configuredFolders, dirName(elsewhere));
  outcome.set("other_versions", others).set("elsewhere", elsewhere).set("uncached", uncached);
  if (!failure.searched.empty())
    outcome.saw("loader",
                "looked in " + join(failure.searched) + (system.loader().cache ? " and /etc/ld.so.cache" : ""));
  if (!others.empty()) outcome.saw("loader", "under another name: " + listInProse(others));
  if (!elsewhere.empty()) outcome.saw("loader", "off its search path: " + elsewhere);
}

/// The libraries that an object of the closure needs, and that did not load.
std::vector<LoadFailure> failuresWithin(const LinkMap& map, const std::vector<size_t>& closure) {
  std::vector<LoadFailure> failures;
  std::ranges::copy_if(map.failures(), std::back_inserter(failures), [&](const LoadFailure& failure) {
    return std::ranges::any_of(closure, [&](size_t index) {
      const LoadedObject& user = map.objects()[index];
      return user.path == failure.neededBy &&
             (contains(user.binary->elf.needed, failure.name) || user.binary->elf.interpreter == failure.name);
    });
  });
  return failures;
}

/// The loader stops at the first library that it misses, but the user has to install them all.
Outcome withFurtherAbsences(Outcome outcome, const std::vector<LoadFailure>& failures) {
  if (outcome.reason != "dependency-missing") return outcome;
  Strings further;
  for (const LoadFailure& failure : failures) {
    const std::string name = baseName(failure.name);
    if (failure.kind != LoadFailure::Kind::NotFound || name == outcome.facts.text("library") || contains(further, name))
      continue;
    further.push_back(name);
    outcome.saw(failure.neededBy, fmt::format("also needs {}, which is not found", name));
  }
  return outcome.set("also_missing", further);
}

}  // namespace

std::vector<Argument> libraryArguments(const std::vector<Argument>& more) {
  std::vector<Argument> all = {
      {"name", ArgumentType::List, kRequired, "file names, paths or shell patterns; the first that is found counts"},
      {"opened_by", ArgumentType::List, kOptional, "libraries that are loaded first, in order; the last calls dlopen"},
      {"also_in", ArgumentType::List, kOptional, "folders (shell patterns) from which applications open it by path"}};
  append(all, more);
  return all;
}

std::vector<Reason> linkReasons(const std::vector<Reason>& more) {
  std::vector<Reason> all = {
      {"missing", "the file is not found", Origin::Absence},
      {"dependency-missing", "a library that it needs is not found"},
      {"loader-elsewhere", "a program names the dynamic loader by a path that this system lacks"},
      {"denied", "the account may not read it or a dependency"},
      {"corrupt", "it or a dependency is no valid ELF file"},
      {"wrong-machine", "it or a dependency is for another processor"},
      {"wrong-libc", "it or a dependency is for another C library"},
      {"version-missing", "a symbol version is newer than the library that should define it"},
      {"symbol-undefined", "nothing defines a symbol that is not weak"}};
  append(all, more);
  return all;
}

std::vector<Term> linkFacts(const std::vector<Term>& more) {
  std::vector<Term> all = {{"path", "where it was found", ValueType::Path},
                           {"libraries", "the file names of all that it needs"},
                           {"library", "the name of the library at fault"},
                           {"also_missing", "further libraries that it needs and that are not found"},
                           {"file", "the path of the library at fault", ValueType::Path},
                           {"needed_by", "the file that needs that library, version or symbol", ValueType::Path},
                           {"problem", "what is wrong with that file"},
                           {"libc", "the C library that the file at fault was built for"},
                           {"searched", "the folders in which the loader looked", ValueType::Path},
                           {"elsewhere", "a copy off the search path that no check would reject", ValueType::Path},
                           {"unfit", "copies off the search path that would not work", ValueType::Path},
                           {"uncached", "true if `elsewhere` is in a folder of ld.so.conf", ValueType::Flag},
                           {"other_versions", "files on the search path with another version suffix", ValueType::Path},
                           {"dangling", "a link of that name that leads nowhere", ValueType::Path},
                           {"symbol", "the symbols that are missing"},
                           {"version", "the symbol versions that are missing", ValueType::Version},
                           {"newest", "the newest version of that family that is there", ValueType::Version}};
  append(all, more);
  return all;
}

OpenedLibrary openLibrary(const Request& request) {
  const Target& root = request.system.root();
  OpenedLibrary opened{request.system.process(), {}, {}};
  std::optional<size_t> caller;
  for (const std::string& opener : request.list("opened_by")) caller = opened.map.open(opener, caller);

  Strings attempts;
  for (const std::string& path : request.system.parts().tracedLibraries) {
    if (anyGlobMatches(request.list("name"), baseName(path))) attempts.push_back(path);
  }
  for (const std::string& pattern : request.list("name"))
    append(attempts, namesFor(pattern, opened.map, caller, request.system));
  const auto settles = [&](const std::string& attempt) {
    opened.object = opened.map.open(attempt, caller);
    if (opened.object) return true;
    const LoadFailure& failure = opened.map.failures().back();
    if (!opened.failure || (opened.failure->path.empty() && !failure.path.empty())) opened.failure = failure;
    // The loader stops at a broken file, where a user would not go on to another copy.
    return failure.kind == LoadFailure::Kind::Corrupt || failure.kind == LoadFailure::Kind::WrongLibc;
  };
  bool settled = std::ranges::any_of(attempts, settles);
  for (const std::string& pattern : request.list("name")) {
    for (const std::string& folder : request.list("also_in"))
      settled =
          settled || std::ranges::any_of(globAs(root, request.system.account(), joinPath(folder, pattern)), settles);
  }
  if (!opened.object && !opened.failure) settles(request.text("name"));
  if (opened.object) opened.failure.reset();
  return opened;
}

Outcome describeLoadFailure(const System& system, const LoadFailure& failure, Outcome outcome) {
  using Kind = LoadFailure::Kind;
  const bool dependency = outcome.facts.has("path");
  const std::string name = baseName(failure.name);
  outcome.set("library", name).set("file", failure.path).set("needed_by", failure.neededBy);
  outcome.set("problem", failure.detail).set("searched", failure.searched);
  if (failure.kind == Kind::Unreadable) return outcome.unknown({failure.detail, "run npu-doctor with sudo"});
  if (failure.kind != Kind::NotFound) {
    const std::map<Kind, std::string> reasons = {{Kind::Denied, "denied"},
                                                 {Kind::Corrupt, "corrupt"},
                                                 {Kind::WrongMachine, "wrong-machine"},
                                                 {Kind::WrongLibc, "wrong-libc"}};
    outcome.set("libc", libcName(libcOf((*system.binaries().at(failure.path))->elf))).saw(failure.path, failure.detail);
    return outcome.fail(reasons.at(failure.kind), fmt::format("{}: {}", name, failure.detail));
  }
  if (system.loader().libc == Libc::Qnx || (dependency && system.loader().interpreter.empty())) {
    return outcome.unknown({fmt::format("{} is not in the tree, which may be only part of the system", name),
                            "copy its folder into the tree, and name it with --env LD_LIBRARY_PATH=FOLDER"});
  }
  describeAbsence(system, failure, outcome);
  if (!dependency) return outcome.fail("missing", fmt::format("{} is not found", name));
  return outcome.failAt(failure.neededBy, "dependency-missing",
                        fmt::format("{} needs {}, which is not found", baseName(failure.neededBy), name));
}

Outcome judgeLinking(const System& system, const LinkMap& map, size_t object, const Strings& hostSymbols) {
  const std::vector<size_t> closure = map.closureOf(object);
  const std::string& path = map.objects()[object].path;
  Strings names;
  for (const size_t index : closure) names.push_back(baseName(map.objects()[index].path));
  Outcome outcome;
  outcome.set("path", path).set("libraries", Strings(names.begin() + 1, names.end()));

  if (const std::vector<LoadFailure> failures = failuresWithin(map, closure); !failures.empty()) {
    const LoadFailure& failure = failures.front();
    if (failure.kind == LoadFailure::Kind::NotFound && failure.name == map.objects()[object].binary->elf.interpreter &&
        !system.loader().interpreter.empty() && system.loader().libc == Libc::Glibc &&
        baseName(failure.name) == baseName(system.loader().interpreter)) {
      outcome.set("library", baseName(failure.name))
          .set("file", failure.name)
          .set("needed_by", path)
          .set("elsewhere", system.loader().interpreter);
      return outcome.failAt(
          path, "loader-elsewhere",
          fmt::format("{} asks for the loader {}, which does not exist", baseName(path), failure.name));
    }
    return withFurtherAbsences(describeLoadFailure(system, failure, outcome), failures);
  }

  if (const std::vector<MissingVersion> missing = missingVersions(map, closure); !missing.empty()) {
    Strings versions;
    for (const MissingVersion& one : missing) {
      addOnce(versions, one.version);
      if (outcome.evidence.size() < 4)
        outcome.saw(one.neededBy, fmt::format("needs {} of {}{}", one.version, one.library,
                                              one.newest.empty() ? "" : ", which ends at " + one.newest));
    }
    const MissingVersion& first = missing.front();
    outcome.set("version", versions).set("newest", first.newest).set("needed_by", first.neededBy);
    outcome.set("library", baseName(first.library)).set("file", first.library);
    return outcome.fail("version-missing", fmt::format("{} needs {}", baseName(first.neededBy), first.version));
  }

  Strings symbols;
  std::string user;
  for (const UnresolvedSymbol& symbol : unresolvedSymbols(map, closure)) {
    if (anyGlobMatches(hostSymbols, symbol.name)) continue;
    if (user.empty()) user = symbol.neededBy;
    if (user == symbol.neededBy) symbols.push_back(symbol.name);
  }
  if (!symbols.empty()) {
    outcome.set("symbol", symbols).set("needed_by", user).set("library", baseName(user)).set("file", user);
    return outcome.failAt(
        user, "symbol-undefined",
        fmt::format("{} needs {}, which no library defines", baseName(user), listInProse(symbols, 3)));
  }
  return outcome.pass(closure.size() > 2
                          ? fmt::format("{} and its {} dependencies resolve", baseName(path), closure.size() - 1)
                          : baseName(path) + " loads");
}

}  // namespace npu_doctor
