#pragma once

#include <functional>
#include <memory>

#include "npu_doctor/base/text.h"
#include "npu_doctor/checks/question.h"

namespace CLI {
class App;
}

namespace npu_doctor {

/// A subcommand's options. It keeps CLI11, which is slow to compile, in one file.
class Command {
 public:
  using Action = std::function<int()>;

  Command(CLI::App& app, Action& chosen) : app_(&app), chosen_(&chosen) {}

  Command subcommand(const std::string& name, const std::string& summary);
  /// A name without dashes is positional.
  void option(const std::string& name, const std::string& valueName, std::string& value, const std::string& help);
  void repeated(const std::string& name, const std::string& valueName, Strings& values, const std::string& help);
  void choice(const std::string& name, std::string& value, const Strings& choices, const std::string& help);
  void duration(const std::string& name, const std::string& unit, double& value, const std::string& help);
  void flag(const std::string& name, bool& value, const std::string& help);
  void required(const std::string& name, std::string& value, const std::string& help);
  /// The options that are on the command line. It must be called after that has been parsed.
  [[nodiscard]] std::vector<TypedOption> typedOptions() const;
  /// Whether --keep-private is among them.
  [[nodiscard]] bool keepsPrivate() const;
  void footer(const std::string& text);
  void onRun(const Action& action);

 private:
  CLI::App* app_;
  Action* chosen_;
};

void addCheckCommand(Command program);
void addFixCommand(Command program);
void addLogCommand(Command program);
/// `argv` is what followed `--`.
void addRunCommand(Command program, const Strings& argv);
void addModelCommand(Command program);
void addSelftestCommand(Command program);
void addStacksCommand(Command program);
void addDepsCommand(Command program);
void addCaptureCommand(Command program);
void addDiffCommand(Command program);
void addSummaryCommand(Command program);
void addExplainCommand(Command program);
void addRulesCommand(Command program);

}  // namespace npu_doctor
