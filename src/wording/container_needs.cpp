#include "npu_doctor/wording/container_needs.h"

#include <fmt/format.h>

#include "npu_doctor/checks/fact_scope.h"
#include "npu_doctor/system/system.h"

namespace npu_doctor {

namespace {

void addNodes(const System& system, const Result& result, ContainerNeeds& needs) {
  const Facts& facts = result.outcome.facts;
  const bool every = result.arguments.flag("every") && facts.has("paths");
  const std::string path = facts.has("path") ? facts.text("path") : result.arguments.text("any_of");
  for (const std::string& node : every ? facts.texts("paths") : Strings{firstNodeNamed(path)}) {
    addOnce(needs.devices, node);
    const FileInfo info = system.root().stat(node).valueOr();
    if (info.gid != 0 && (info.mode & kRead) == 0) addOnce(needs.groups, std::to_string(info.gid));
  }
}

void addRow(Inspection& board, const Table::Row& row, ContainerNeeds& needs) {
  const FactScope scope(board.checks);
  for (const std::string& folder : scope.cell(row, "volumes"))
    addOnce(needs.volumes, fmt::format("{0}:{0}:ro", folder));
  for (const std::string& variable : scope.cell(row, "variables")) addOnce(needs.variables, variable);
  // Nodes that are made while the program runs show only through a mount of /dev, and need a rule for their number.
  for (const std::string& driver : scope.cell(row, "late_nodes")) {
    const std::string numbers = board.system->state().text("/proc/devices").valueOr();
    const auto major = Pattern(fmt::format(R"((?m)^ *(?P<major>\d+) {}$)", quoteForPattern(driver))).search(numbers);
    addOnce(needs.deviceRules, fmt::format("c {}:* rw", major ? major->captures.at("major") : "*"));
    addOnce(needs.volumes, std::string("/dev:/dev"));
  }
}

}  // namespace

ContainerNeeds containerNeeds(const RuleSet& ruleSet, Inspection& board) {
  ContainerNeeds needs{.ofImage = !board.system->hasDeviceNodes()};
  for (const Check* check : judgedChecks(ruleSet.items(), board.accelerators)) {
    if (check->probe == nullptr) continue;
    for (const Result& result : board.checks.resultsOf(*check)) {
      // What a stack can do without counts only where the system has it, or an image will.
      const bool there = result.outcome.status == Status::Pass || (!board.system->hasDeviceNodes() && !result.failed());
      if (check->role != Check::Role::Requirement && (check->role != Check::Role::Advice || !there)) continue;
      if (check->probe->name == "device-node" && result.arguments.has("any_of")) addNodes(*board.system, result, needs);

      if (check->probe->name != "dev-mem" || !result.outcome.facts.has("path")) continue;
      addOnce(needs.devices, result.outcome.facts.text("path"));
      addOnce(needs.capabilities, std::string("SYS_RAWIO"));
    }
  }
  for (const Table::Row& row : ruleSet.table("container").rows) {
    if (row.when.holds(FactScope(board.checks)).valueOr(false)) addRow(board, row, needs);
  }
  return needs;
}

}  // namespace npu_doctor
