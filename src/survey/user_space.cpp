#include "npu_doctor/survey/user_space.h"

#include <fmt/format.h>
#include <linux/capability.h>

#include <algorithm>

#include "npu_doctor/probes/linking.h"
#include "npu_doctor/system/files/models.h"

namespace npu_doctor {

namespace {

constexpr std::string_view kBaseLibraries =
    "libc.so|libm.so|libdl.so|librt.so|libpthread.so|libstdc++.so|libgcc_s.so|ld-*";

std::string stemOf(const std::string& path) {
  const std::string name = baseName(path);
  // Python's extensions have the interpreter's version before the suffix.
  return hasText(name, ".so") ? name.substr(0, std::min(name.find(".so"), name.find(".cpython"))) + ".so" : name;
}

/// "version 2.9.1" for libx.so.2.9.1. The single number of libc.so.6 names an interface, and is no release.
std::string versionInName(const std::string& path) {
  const std::string name = baseName(path);
  const std::string number = hasText(name, ".so.") ? name.substr(name.find(".so.") + 4) : "";
  return hasText(number, ".") ? "version " + number : "";
}

/// glibc names its release in its banner. Its other libraries and GCC's have at least their newest symbol version.
std::string releaseOfBaseLibrary(const System& system, const Binary& binary) {
  if (baseName(binary.path).starts_with("libc.so")) {
    std::vector<Pattern::Match> banner;
    static_cast<void>(system.reads().capture(
        [&] { banner = system.binaries().search(binary.path, R"(release version (?P<version>\d+\.\d+))").valueOr(); }));
    if (!banner.empty()) return "version " + banner.front().captures.at("version");
  }
  std::string newest;
  for (const std::string& defined : binary.elf.definedVersions) {
    if (globMatches("GLIBC_[0-9]*|GLIBCXX_[0-9]*|GCC_[0-9]*", defined) && compareVersions(defined, newest) > 0)
      newest = defined;
  }
  return newest.empty() ? "" : "symbols up to " + newest;
}

class Picks {
 public:
  Picks(const System& system, SurveySection& section) : system_(system), section_(section) {}

  void open(const Facts& arguments) {
    const OpenedLibrary opened = openLibrary({system_, arguments});
    if (opened.object) addClosure(opened.map, *opened.object);
    addFailures(opened.map);
  }

  void addClosure(const LinkMap& map, size_t object) {
    for (const size_t index : map.closureOf(object)) {
      const Binary& binary = *map.objects()[index].binary;
      const std::string stem = stemOf(map.objects()[index].path);
      if (section_.properties.contains(stem)) continue;
      const std::string version = versionInName(binary.path);
      const std::string fingerprint = system_.binaries().fingerprint(binary.path).valueOr();
      const bool isBase = globMatches(kBaseLibraries, stem);
      Property& property = section_.properties[stem] = {{version, fingerprint}, binary.path, {}, isBase};
      std::erase(property.values, "");
      const std::string release = isBase && version.empty() ? releaseOfBaseLibrary(system_, binary) : "";
      if (!release.empty()) property.shownAs = {release, fingerprint};
    }
  }

 private:
  void addFailures(const LinkMap& map) {
    for (const LoadFailure& failure : map.failures()) {
      // Another version under the same stem does not do for a library that asks for this one.
      const bool needed = std::ranges::any_of(
          map.objects(), [&](const LoadedObject& user) { return contains(user.binary->elf.needed, failure.name); });
      if (needed && failure.kind == LoadFailure::Kind::NotFound)
        section_.properties[stemOf(failure.name)] = {{failure.name + " is not found"}, "needed by " + failure.neededBy};
      if (failure.kind == LoadFailure::Kind::Unreadable) section_.unknown.push_back(stemOf(failure.name));
      if (failure.kind != LoadFailure::Kind::Unreadable && !failure.path.empty())
        section_.properties.try_emplace(stemOf(failure.name), Property{{"refused: " + failure.detail}, failure.path});
    }
  }

  const System& system_;
  SurveySection& section_;
};

}  // namespace

void surveyAccount(const System& system, const NpuParts& /*npu*/, SurveySection& section) {
  section.predicted = !system.hasDeviceNodes();
  const Account& account = system.account();
  Strings groups;
  for (const uint32_t gid : account.groups) addOnce(groups, groupName(system.root(), gid));
  std::ranges::sort(groups);
  const bool rawIo = (account.capabilities >> unsigned{CAP_SYS_RAWIO} & 1U) != 0;
  section.properties["account"] = {
      {account.name, "in " + listInProse(groups, 32), rawIo ? "with CAP_SYS_RAWIO" : "without CAP_SYS_RAWIO"}, "", ""};
  if (account.devicePolicy)
    section.properties["device policy"] = {{account.devicePolicy->setting}, account.devicePolicy->source, ""};
}

void surveyEnvironment(const System& system, const NpuParts& npu, SurveySection& section) {
  section.predicted = !system.hasDeviceNodes();
  for (const auto& [name, value] : system.account().environment) {
    if (anyGlobMatches(npu.variables, name)) section.properties[name] = {{value.empty() ? "empty" : value}};
  }
}

void surveyLibraries(Inspection& detected, const NpuParts& npu, SurveySection& section) {
  const System& system = *detected.system;
  Picks picks(system, section);
  // The checks know who opens each library, so their picks come first.
  for (const Result* result : resultsOfProbe(detected, "library|find-library")) {
    if (result->outcome.status != Status::Skip && result->arguments.has("name")) picks.open(result->arguments);
  }
  if (!system.process().objects().empty()) picks.addClosure(system.process(), 0);
  section.properties["/etc/ld.so.preload"] = {system.loader().preloaded};
  Strings names = system.parts().tracedLibraries;
  std::erase_if(names, [&](const std::string& path) { return !anyGlobMatches(npu.libraries, baseName(path)); });
  for (const std::string& folder : system.process().searchPath(std::nullopt)) {
    for (const std::string& name : system.root().list(folder).valueOr()) {
      if (hasText(name, ".so") && anyGlobMatches(npu.libraries, name)) names.push_back(name);
    }
  }
  for (const std::string& name : names) {
    if (!section.properties.contains(stemOf(name))) picks.open({{"name", {name}}});
  }
  for (const Result* result : resultsOfProbe(detected, "python-package")) {
    const Facts& facts = result->outcome.facts;
    if (result->outcome.status != Status::Pass) continue;
    section.properties["Python package " + facts.text("name")] = {
        {trim(facts.text("distribution") + " " + facts.text("version")), "installed"},
        facts.text("path"),
        facts.text("name")};
    if (facts.has("extension")) picks.open({{"name", facts.texts("extension")}});
  }
  if (!system.process().objects().empty()) section.properties.erase(stemOf(system.process().objects().front().path));
}

void surveyFiles(Inspection& detected, const NpuParts& npu, SurveySection& section) {
  const System& system = *detected.system;
  for (const std::string& path : npu.files) {
    if (globMatches("/sys/*|/proc/*|/dev/*", path) || !system.root().exists(path)) continue;
    const bool forAll = (system.root().stat(path).valueOr().mode & kRead) != 0;
    section.properties[path] = {
        {system.binaries().fingerprint(path).valueOr("present"), forAll ? "" : "not readable by all"}};
  }
  for (const Result* result : resultsOfProbe(detected, "dsp-file")) {
    const Facts& facts = result->outcome.facts;
    if (facts.has("board_folder"))
      section.properties["FastRPC's board folder"] = {facts.texts("board_folder"), facts.text("config_folder"),
                                                      facts.text("config_folder")};
  }
}

void surveyApplication(Inspection& detected, const NpuParts& npu, SurveySection& section) {
  const System& system = *detected.system;
  for (const std::string& path : npu.applications) {
    const bool isFolder = system.root().is(FileKind::Directory, path);
    for (const std::string& file : isFolder ? system.root().filesBelow(path, 1) : Strings{path}) {
      if (const Read<std::string> fingerprint = system.binaries().fingerprint(file))
        section.properties[file] = {{*fingerprint}};
    }
  }
}

}  // namespace npu_doctor
