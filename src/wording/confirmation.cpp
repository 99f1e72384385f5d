#include "npu_doctor/wording/confirmation.h"

#include <fmt/format.h>

#include <map>

namespace npu_doctor {
namespace {

const std::string kCheckCommand = "npu-doctor check";

/// These choose how the answer is shown or stored, and are no part of the question.
const Strings kOutputOptions = {"--format",  "--report", "--brief", "--full",         "--verbose",
                                "--output",  "--text",   "--list",  "--keep-private", "--container-options",
                                "--fail-on", "--save",   "--apply", "--yes",          "--undo",
                                "--split",   "--bundle", "--label", "--baseline"};
/// A bundle cannot be fixed, so its faults are confirmed on the board that it was made on.
const Strings kOptionsOfBundle = {"--root", "--partition", "--mount", "--host", "--dtb"};
const Strings kOptionsOfModel = {"--model", "--input", "--locate", "--max-ms"};
const Strings kOptionsOfDeps = {"--mount", "--service", "--user", "--env"};

bool startsCommand(const std::string& command, const std::string& name) {
  return command == "npu-doctor " + name || command.starts_with("npu-doctor " + name + " ");
}

bool failsOnWarnings(const FaultToConfirm& fault, const Question& question) {
  return fault.severity == Severity::Warning ||
         std::ranges::any_of(question.typed.options, [](const TypedOption& option) {
           return option.name == "--fail-on" && lower(join(option.values)) == "warning";
         });
}

std::vector<TypedOption> optionsOfQuestion(const FaultToConfirm& fault, const Question& question) {
  std::vector<TypedOption> options;
  for (const TypedOption& option : question.typed.options) {
    if (contains(kOutputOptions, option.name)) continue;
    if (question.typed.targetIsBundle && contains(kOptionsOfBundle, option.name)) continue;
    // An old log goes on showing a fault that has been fixed, so it is asked about only if nothing else shows the
    // fault.
    if (option.name == "--log" && fault.shownByChecks) continue;
    options.push_back(option.name == "--log" && option.values == Strings{"-"} ? TypedOption{"--log", {"FILE"}}
                                                                              : option);
  }
  if (question.inquiry == Inquiry::Board || question.inquiry == Inquiry::Log) {
    std::ranges::copy_if(fault.implied, std::back_inserter(options),
                         [&](const TypedOption& option) { return !question.typed.has(option.name); });
  }
  if (failsOnWarnings(fault, question)) options.push_back({"--fail-on", {"warning"}});
  return options;
}

/// The options that the command has already are the rule's own choice, and stay.
std::string withOptions(const std::string& command, const std::vector<TypedOption>& options) {
  const size_t remark = std::min(command.find("  # "), command.size());
  const std::string own = command.substr(0, remark);
  if (own.find_first_of("|&;") != std::string::npos) return command;
  std::string longer = own;
  for (const TypedOption& option : options) {
    if (!contains(split(own), option.name)) longer += spelt(option);
  }
  return longer + command.substr(remark);
}

std::string sameCommandAgain(const FaultToConfirm& fault, const Question& question) {
  std::string operands;
  for (const std::string& word : question.typed.operands) operands += " " + shellQuote(word);
  std::string options;
  for (const TypedOption& option : optionsOfQuestion(fault, question)) options += spelt(option);
  if (question.inquiry == Inquiry::Run)
    return fmt::format("npu-doctor run{} --{}", options, operands.empty() ? " COMMAND" : operands);
  return fmt::format("npu-doctor {}{}{}", question.inquiry == Inquiry::Model ? "model" : "selftest", operands, options);
}

}  // namespace

std::string spelt(const TypedOption& option) {
  if (option.values.empty()) return " " + option.name;
  std::string words;
  for (const std::string& value : option.values) words += fmt::format(" {} {}", option.name, shellQuote(value));
  return words;
}

std::string withOptionOf(const std::string& name, const TypedOption& option, const std::string& command) {
  const std::string withoutSudo = command.starts_with("sudo ") ? command.substr(5) : command;
  return startsCommand(withoutSudo, name) ? withOptions(command, {option}) : command;
}

std::string fixCommandFor(const Question& question) {
  return withOptions("npu-doctor fix", optionsOfQuestion({.shownByChecks = true}, question));
}

std::string onSameStack(const std::string& command, const Question& question) {
  if (question.inquiry != Inquiry::Selftest || !startsCommand(command, "selftest")) return command;
  const bool namesModel = contains(split(command), "--model");
  std::vector<TypedOption> options = question.typed.options;
  std::erase_if(options, [&](const TypedOption& option) {
    return contains(kOutputOptions, option.name) || (!namesModel && contains(kOptionsOfModel, option.name));
  });
  return withOptions(command, options);
}

std::string confirmationFor(const std::string& ofRule, const FaultToConfirm& fault, const Question& question) {
  if (ofRule.empty() && fault.severity == Severity::Info) return "";
  const bool isOwnCommand = ofRule.starts_with("npu-doctor ");
  if (question.inquiry == Inquiry::Model) return sameCommandAgain(fault, question);
  if (question.inquiry == Inquiry::Run || question.inquiry == Inquiry::Selftest)
    return isOwnCommand || ofRule.empty() ? sameCommandAgain(fault, question) : ofRule;

  std::vector<TypedOption> options = optionsOfQuestion(fault, question);
  const std::string where = question.typed.targetIsBundle && !hasText(ofRule, "  # ") ? "  # on the board" : "";
  if (startsCommand(ofRule, "check")) return withOptions(ofRule, options) + where;
  // Any other command would look at the machine on which it is typed.
  const bool targetIsElsewhere = std::ranges::any_of(options, [](const TypedOption& option) {
    return (option.name == "--root" && option.values != Strings{"/"}) || option.name == "--pid";
  });
  if (fault.shownByChecks && (targetIsElsewhere || ofRule.empty() || startsCommand(ofRule, "model")))
    return withOptions(kCheckCommand, options) + where;
  if (targetIsElsewhere && !isOwnCommand && !ofRule.empty() && !hasText(ofRule, "  # "))
    return ofRule + "  # on the board";
  if (!startsCommand(ofRule, "deps")) return ofRule;
  std::erase_if(options, [](const TypedOption& option) { return !contains(kOptionsOfDeps, option.name); });
  return withOptions(ofRule, options);
}

}  // namespace npu_doctor
