#include "npu_doctor/bundle/secret_names.h"

#include <algorithm>
#include <set>

#include "npu_doctor/checks/private_input.h"
#include "npu_doctor/system/files/digest.h"

namespace npu_doctor {
namespace {

Strings pathsTracedIn(const CommandRecord& command) {
  Strings paths = command.loadedLibraries;
  append(paths, command.missingLibraries);
  append(paths, command.usedDevices);
  append(paths, {command.signalLibrary, command.deniedPrivileges});
  for (const FailedOpen& device : command.failedDevices) paths.push_back(device.path);
  return paths;
}

void scrubNames(const Scrubber& scrubber, std::string& name) { name = scrubber.scrubbedName(name); }

void scrubNames(const Scrubber& scrubber, Strings& names) {
  for (std::string& name : names) scrubNames(scrubber, name);
}

template <class Item>
void scrubKeys(const Scrubber& scrubber, std::map<std::string, Item>& byPath) {
  std::map<std::string, Item> scrubbed;
  for (auto& [path, item] : byPath) scrubbed.emplace(scrubber.scrubbedName(path), std::move(item));
  byPath = std::move(scrubbed);
}

FilePtr withPathsScrubbed(const Scrubber& scrubber, Digest digest) {
  scrubNames(scrubber, digest.head);
  scrubNames(scrubber, digest.elf.needed);
  if (digest.elf.rpath) scrubNames(scrubber, *digest.elf.rpath);
  if (digest.elf.runpath) scrubNames(scrubber, *digest.elf.runpath);
  scrubNames(scrubber, digest.notableStrings);
  for (auto& [question, found] : digest.answers) scrubNames(scrubber, found);
  if (digest.unreadable) scrubNames(scrubber, digest.unreadable->why);
  return fileStandingFor(std::move(digest));
}

void scrubPathsOfTree(const Scrubber& scrubber, TreeRecord& tree) {
  scrubKeys(scrubber, tree.entries);
  scrubKeys(scrubber, tree.hidden);
  scrubKeys(scrubber, tree.files);
  for (auto& [path, entry] : tree.entries) {
    scrubNames(scrubber, entry.link);
    if (entry.refusal) scrubNames(scrubber, entry.refusal->why);
    if (!entry.names) continue;
    scrubNames(scrubber, *entry.names);
    std::ranges::sort(*entry.names);
  }
  for (auto& [path, gap] : tree.hidden) scrubNames(scrubber, gap.why);
  for (auto& [path, file] : tree.files) {
    if (file->digest() != nullptr) file = withPathsScrubbed(scrubber, *file->digest());
  }
  std::set<std::string> absent;
  for (const std::string& path : tree.absent) absent.insert(scrubber.scrubbedName(path));
  tree.absent = std::move(absent);
}

}  // namespace

SecretFilter filterKnowingSecretsOf(const Subject& subject) {
  SecretFilter filter = secretFilterFor(subject.question, &subject.parts);
  for (const TypedOption& option : subject.question.typed.options) {
    // A label is often a serial number, and the user has asked for it to be kept.
    if (option.name != "--label") filter.learnFromArguments(option.values);
  }
  const Observations& observed = subject.observed;
  if (observed.events) filter.learnFromArguments(observed.events->arguments);

  Strings paths = observed.command ? pathsTracedIn(*observed.command) : Strings();
  append(paths, {subject.parts.app, subject.question.model, subject.parts.account.variable("PWD").value_or("")});
  const Strings names = split(join(paths, "/"), "/");
  for (const std::string& name : std::set(names.begin(), names.end())) filter.learnFromArguments({name});
  return filter;
}

void scrubPaths(const Scrubber& scrubber, Bundle& bundle) {
  if (!scrubber.isActive()) return;
  scrubNames(scrubber, bundle.app);
  scrubNames(scrubber, bundle.model);
  scrubNames(scrubber, bundle.tracedLibraries);
  for (const auto& [name, tree] : bundle.trees) scrubPathsOfTree(scrubber, *tree);
}

}  // namespace npu_doctor
