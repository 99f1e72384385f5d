#include "npu_doctor/wording/fixes.h"

#include <fmt/format.h>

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
  if (!needsSudo_ || aboutCommand("needs-root", "root", command) != "true") return command;
  // A redirection or a second command would be carried out by the user's own shell, which is not root.
  const size_t remark = std::min(command.find("  # "), command.size());
  const std::string code = command.substr(0, remark);
  if (code.find_first_of(">|&;*") == std::string::npos) return "sudo " + command;
  const bool readable = code.find_first_of("\"$`\\!") == std::string::npos;
  return "sudo sh -c " + (readable ? '"' + code + '"' : shellQuote(code)) + command.substr(remark);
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

std::vector<Finding::Fix> FixWriter::fixes(const RuleText& text, const Cause& cause) const {
  std::vector<Finding::Fix> all;
  std::vector<Finding::Fix> forOtherSystems;
  for (const Fix& fix : text.fixes) {
    if (!fix.when.holds(scope_).valueOr(true) || fix.text.firstGap(scope_) != nullptr) continue;
    Finding::Fix offered{fix.where, fix.text.prose(scope_), {}};
    for (const Template& command : fix.commands) {
      addOnce(offered.commands, command.command(scope_).valueOr());
      for (const Observation* failure : cause.failures) {
        FactScope own(inspection_.checks, failure->result, cause.message == nullptr ? nullptr : cause.message->hit);
        own.merged = scope_.merged;
        addOnce(offered.commands, command.command(own).valueOr());
      }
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
