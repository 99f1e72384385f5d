#pragma once

#include <vector>

#include "npu_doctor/cli/command.h"
#include "npu_doctor/rules/rule_set.h"

namespace npu_doctor {

struct RuleOptions {
  Strings folders;

  void addTo(Command& command) { command.repeated("--rules", "DIR", folders, "Add or override rule packs"); }
  /// The built-in packs, then those of /etc/npu-doctor/rules.d, then the folders given. Throws InputError.
  [[nodiscard]] std::vector<RuleFile> files() const;
  /// Those files, linked. Added packs must lint, but a slip in one is only a warning. The result lasts as long as the
  /// process.
  [[nodiscard]] const RuleSet& load(RuleSet::TestItems testItems = RuleSet::TestItems::LeftOut) const;
};

}  // namespace npu_doctor
