#include "npu_doctor/wording/fixes.h"

#include <fmt/format.h>

#include "npu_doctor/actions/commands.h"
#include "npu_doctor/actions/sudo.h"

namespace npu_doctor {

FixWriter::FixWriter(const RuleSet& ruleSet, Inspection& inspection, const FactScope& scope)
    : ruleSet_(ruleSet),
      inspection_(inspection),
      scope_(scope),
      family_(scope.textOfTable(ruleSet.table("distro"), "family")) {
  const System* system = inspection.system.get();
  needsSudo_ = system != nullptr && !system->isContainer() && family_ != "Android" &&
               (system->parts().account.uid != 0 || system->parts().invoker);
}

std::string FixWriter::aboutCommand(std::string_view table, std::string_view column, const std::string& command) const {
  FactScope scope(inspection_.checks);
  scope.raised.set("command", {{ValueType::Text, command}});
  return scope.textOfTable(ruleSet_.table(table), column);
}

std::string FixWriter::withSudo(const std::string& command) const {
  const auto needsRoot = [&](const std::string& one) { return aboutCommand("needs-root", "root", one) == "true"; };
  return needsSudo_ && needsRoot(command) ? throughSudo(command, needsRoot) : command;
}

bool FixWriter::fit(Finding::Fix& fix) const {
  // A container's own distribution says nothing of the host's image.
  const bool inContainer = inspection_.system && inspection_.system->isContainer();
  const std::string family = inContainer && (fix.where == Place::Image || fix.where == Place::Host) ? "" : family_;
  if (fix.commands.empty()) return true;
  Strings kept;
  Strings forms;
  for (const std::string& command : fix.commands) {
    const std::string form = fix.where == Place::Container ? "" : aboutCommand("command-form", "family", command);
    if (!form.empty() && !family.empty() && form != family) continue;
    if (!form.empty()) addOnce(forms, form);
    kept.push_back(fix.where == Place::Board || fix.where == Place::Host ? withSudo(command) : command);
  }
  if (family.empty() && forms.size() == 1 && !hasText(fix.text, forms.front()))
    fix.text = fmt::format("({}) {}", forms.front(), fix.text);
  fix.commands = kept;
  return !kept.empty();
}

std::vector<FactScope> FixWriter::scopesOf(const Cause& cause) const {
  std::vector<FactScope> scopes = {scope_};
  for (const Observation* failure : cause.failures) {
    scopes.emplace_back(inspection_.checks, failure->result, cause.message == nullptr ? nullptr : cause.message->hit);
    scopes.back().merged = scope_.merged;
  }
  return scopes;
}

void FixWriter::addAction(const ActionOfRule& ofRule, const FactScope& scope, Finding::Fix& fix) const {
  Facts arguments;
  for (const auto& [name, templates] : ofRule.arguments) {
    Values values;
    for (const Template& one : templates) append(values, one.values(scope).valueOr());
    if (values.empty() && contains(ofRule.kind->required, name)) return;
    arguments.set(name, values);
  }
  Action action = ofRule.kind->make(arguments);
  const System* system = inspection_.system.get();
  if (auto* variable = std::get_if<action::SetVariable>(&action); variable != nullptr && system != nullptr) {
    variable->unit = system->parts().account.unit;
    variable->current = system->parts().account.variable(variable->name).value_or("");
  }
  // Several failures may ask for the same action, which then has the same commands.
  const size_t before = fix.commands.size();
  for (const std::string& command : commandsFor(action, system == nullptr ? nullptr : &system->root()))
    addOnce(fix.commands, command);
  if (fix.commands.size() > before) fix.actions.push_back(std::move(action));
}

std::vector<Finding::Fix> FixWriter::fixes(const RuleText& text, const Cause& cause) const {
  std::vector<Finding::Fix> all;
  std::vector<Finding::Fix> forOtherSystems;
  for (const Fix& fix : text.fixes) {
    if (!fix.when.holds(scope_).valueOr(true) || fix.text.firstGap(scope_) != nullptr) continue;
    const std::vector<FactScope> scopes = scopesOf(cause);
    Finding::Fix offered{.where = fix.where, .text = fix.text.prose(scope_), .then = fix.then};
    for (const ActionOfRule& action : fix.actions) {
      for (const FactScope& scope : scopes) addAction(action, scope, offered);
    }
    for (const Template& command : fix.commands) {
      for (const FactScope& scope : scopes) addOnce(offered.commands, command.command(scope).valueOr());
    }
    std::erase(offered.commands, "");
    (fit(offered) ? all : forOtherSystems).push_back(offered);
  }
  // If no fix is for this kind of system, the words of the others still say what is needed.
  if (all.empty()) all = forOtherSystems;
  const System* system = inspection_.system.get();
  const auto forContainers = [](const auto& fix) { return fix.where == Place::Container || fix.where == Place::Host; };
  if (system != nullptr && system->isContainer()) std::stable_partition(all.begin(), all.end(), forContainers);
  if (system != nullptr && !system->isContainer() && !std::ranges::all_of(all, forContainers))
    std::erase_if(all, forContainers);
  return all;
}

}  // namespace npu_doctor
