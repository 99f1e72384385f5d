#include "npu_doctor/survey/npu_parts.h"

#include <algorithm>

#include "npu_doctor/probes/linking.h"

namespace npu_doctor {

Strings surveyed(const RuleSet& ruleSet, const std::string& column) { return ruleSet.table("survey").column(column); }

std::vector<const Result*> resultsOfProbe(Inspection& detected, std::string_view probes) {
  std::vector<const Result*> results;
  for (const Check& check : detected.checks.all()) {
    const bool ofActivePack = std::ranges::any_of(detected.accelerators.active, [&](const ActiveAccelerator& one) {
      return one.accelerator->pack == check.pack;
    });
    if (check.probe == nullptr || !globMatches(probes, check.probe->name) || !detected.accelerators.applies(check) ||
        !(ofActivePack || check.pack == kCommonPack))
      continue;
    for (const Result& result : detected.checks.resultsOf(check)) results.push_back(&result);
  }
  return results;
}

std::map<std::string, std::string> versionsOfFiles(Inspection& detected) {
  const Target root = detected.system->root().ignoringErrors();
  std::map<std::string, std::string> versions;
  const auto add = [&](const std::string& path, const std::string& version) {
    if (path.starts_with('/') && !version.empty()) versions.try_emplace(root.resolve(path).valueOr(path), version);
  };
  // The files that these checks could not read are no gap in the survey, which has the checksums in any case.
  static_cast<void>(detected.system->reads().capture([&] {
    for (const Result* result : resultsOfProbe(detected, "content")) {
      const Facts& facts = result->outcome.facts;
      Strings fields = {facts.text("release"), facts.text("build")};
      std::erase(fields, "");
      add(facts.text("path"), facts.has("version") ? facts.text("version") : join(fields, "."));
    }
    for (const Result* result : resultsOfProbe(detected, "versions")) {
      const Facts& facts = result->outcome.facts;
      add(facts.text("left_of"), facts.text("left"));
      add(facts.text("right_of"), facts.text("right"));
    }
  }));
  return versions;
}

NpuParts npuPartsOf(const RuleSet& ruleSet, const std::vector<Inspection*>& systems) {
  NpuParts npu{.arguments = surveyed(ruleSet, "arguments"),
               .bootVariables = surveyed(ruleSet, "boot_variables"),
               .options = surveyed(ruleSet, "options"),
               .variables = surveyed(ruleSet, "variables"),
               .libraries = surveyed(ruleSet, "libraries")};
  for (Inspection* detected : systems) {
    const auto gather = [&](Strings& into, std::string_view probes, const std::string& name, bool ofOutcome = false) {
      for (const Result* result : resultsOfProbe(*detected, probes)) {
        const Facts& facts = ofOutcome ? result->outcome.facts : result->arguments;
        for (const std::string& value : facts.texts(name)) addOnce(into, value);
      }
    };
    gather(npu.selectors, "tree-node", "select");
    gather(npu.options, "kernel-config", "option");
    gather(npu.options, "kernel-module", "config");
    gather(npu.modules, "kernel-module", "name");
    gather(npu.firmware, "firmware", "name");
    gather(npu.nodes, "device-node", "any_of");
    gather(npu.nodes, "dev-mem", "path", true);
    gather(npu.files, "file", "paths", true);
    gather(npu.files, "dsp-file", "files", true);
    gather(npu.libraries, "library|program", "libraries", true);
    for (const std::string& path : {detected->system->parts().app, detected->given.model}) {
      if (!path.empty()) addOnce(npu.applications, path);
    }
  }
  return npu;
}

}  // namespace npu_doctor
