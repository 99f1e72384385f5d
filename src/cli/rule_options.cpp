#include "npu_doctor/cli/rule_options.h"

#include <spdlog/spdlog.h>
#include <unistd.h>

#include <list>

#include "npu_doctor/rules/lint.h"
#include "npu_doctor/rules/slips.h"

namespace npu_doctor {

std::vector<RuleFile> RuleOptions::files() const {
  const std::string systemWide = "/etc/npu-doctor/rules.d";
  std::vector<RuleFile> all = builtInRuleFiles();
  if (access(systemWide.c_str(), F_OK) == 0) append(all, ruleFilesIn(systemWide));
  for (const std::string& folder : folders) append(all, ruleFilesIn(folder));
  return all;
}

const RuleSet& RuleOptions::load(RuleSet::TestItems testItems) const {
  // Never freed, since that would take a twentieth of a check's time just before the process ends.
  static auto& loaded = *new std::list<RuleSet>;
  const RuleSet& ruleSet = loaded.emplace_back(files(), testItems);
  if (!ruleSet.files().back().added) return ruleSet;
  if (const Strings problems = lintRules(ruleSet); !problems.empty()) throw LinkError(problems);
  for (const std::string& slip : slipsIn(ruleSet)) spdlog::warn("warning: {}", printable(slip));
  return ruleSet;
}

}  // namespace npu_doctor
