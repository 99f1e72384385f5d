#include "npu_doctor/checks/accelerators.h"

#include <fmt/format.h>

#include <algorithm>

#include "npu_doctor/base/error.h"

namespace npu_doctor {
namespace {

/// The runtimes, any one of which meets a requirement; empty if it is not for this accelerator.
std::vector<const Runtime*> runtimesNamed(const Accelerator& accelerator, const std::string& name) {
  std::vector<const Runtime*> named;
  for (const Runtime& runtime : accelerator.runtimes) {
    if (name == accelerator.id || name == accelerator.id + ":" + runtime.id || contains(runtime.requiredAs, name))
      named.push_back(&runtime);
  }
  return named;
}

/// False if no runtime of that name fits this system.
bool requireRuntime(ActiveAccelerator& active, const std::string& name, const Scope& scope) {
  std::vector<const Runtime*> named = runtimesNamed(*active.accelerator, name);
  if (named.empty()) return name == active.accelerator->id;
  std::erase_if(named, [&](const Runtime* runtime) { return !runtime->fits.holds(scope).valueOr(true); });
  const bool met =
      std::ranges::any_of(named, [&](const Runtime* runtime) { return contains(active.runtimes, runtime->id); });
  if (!met && !named.empty()) active.runtimes.push_back(named.front()->id);
  for (const Runtime* runtime : named) addOnce(active.requiredRuntimes, runtime->id);
  return !named.empty();
}

}  // namespace

bool isNamed(const Accelerator& accelerator, const std::string& name) {
  return name == accelerator.id || !runtimesNamed(accelerator, name).empty();
}

Strings namesOf(const Accelerator& accelerator) {
  Strings names = {accelerator.id};
  for (const Runtime& runtime : accelerator.runtimes) {
    for (const std::string& name :
         runtime.requiredAs.empty() ? Strings{accelerator.id + ":" + runtime.id} : runtime.requiredAs)
      addOnce(names, name);
  }
  return names;
}

void requireKnownStack(const PackItems& items, const std::string& name, const std::string& option) {
  Strings known;
  for (const Accelerator& accelerator : items.accelerators) {
    if (isNamed(accelerator, name)) return;
    append(known, namesOf(accelerator));
  }
  throw InputError("usage", fmt::format("{} {} names no stack; {}", option, name, choicesFor(name, known)));
}

const ActiveAccelerator* Accelerators::find(const std::string& id) const {
  const auto found =
      std::ranges::find(active, id, [](const ActiveAccelerator& one) { return std::string_view(one.accelerator->id); });
  return found == active.end() ? nullptr : &*found;
}

Strings Accelerators::stacksInUse() const {
  Strings stacks;
  for (const ActiveAccelerator& one : active) {
    for (const std::string& runtime : one.requiredRuntimes.empty() ? one.runtimes : one.requiredRuntimes)
      stacks.push_back(one.accelerator->id + ":" + runtime);
    if (one.runtimes.empty()) stacks.push_back(one.accelerator->id);
  }
  return stacks;
}

std::vector<const Check*> judgedChecks(const PackItems& items, const Accelerators& accelerators) {
  std::vector<const Check*> checks;
  for (const Check& check : items.checks) {
    const bool hasSubject = !accelerators.active.empty() || check.isMeasured();
    if (hasSubject && check.role != Check::Role::Observation && accelerators.applies(check)) checks.push_back(&check);
  }
  std::ranges::stable_sort(checks, {}, &Check::stage);
  return checks;
}

void detectAccelerators(const PackItems& items, const Strings& asked, const Scope& scope, bool isRunning,
                        Accelerators& found) {
  Strings& unmet = found.unmet;
  for (const std::string& name : asked) addOnce(unmet, lower(name));
  const Strings required = unmet;
  for (const Accelerator& accelerator : items.accelerators) {
    const bool wanted =
        std::ranges::any_of(required, [&](const std::string& name) { return isNamed(accelerator, name); });
    // An image that does not say what it is for is taken at the user's word.
    const bool assumed = wanted && !isRunning;
    bool present = false;
    const ReadErrors doubts = scope.reads().capture([&] { present = accelerator.when.holds(scope).valueOr(assumed); });
    if (wanted && !doubts.empty() && !present) {
      found.requirementInDoubt = true;
      std::erase_if(unmet, [&](const std::string& name) { return isNamed(accelerator, name); });
    }
    if (!present) continue;
    ActiveAccelerator active{.accelerator = &accelerator, .required = wanted, .readErrors = doubts};
    for (const Runtime& runtime : accelerator.runtimes) {
      bool installed = false;
      const ReadErrors errors = scope.reads().capture([&] {
        installed = runtime.fits.holds(scope).valueOr(true) && runtime.installed.holds(scope).valueOr(false);
      });
      // One that may be installed is judged as far as it can be, which is what shows the gap.
      if (installed || std::ranges::count(errors, false, &Unknown::notRecorded) > 0)
        active.runtimes.push_back(runtime.id);
      if (!errors.empty()) active.runtimesInDoubt[runtime.id] = errors;
    }
    std::erase_if(unmet, [&](const std::string& name) { return requireRuntime(active, name, scope); });
    found.active.push_back(active);
  }
}

}  // namespace npu_doctor
