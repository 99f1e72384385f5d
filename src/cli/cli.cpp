#include "npu_doctor/cli/cli.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <filesystem>

#include "npu_doctor/base/error.h"
#include "npu_doctor/cli/command.h"
#include "npu_doctor/cli/output.h"
#include "npu_doctor/privacy/secret_filter.h"
#include "npu_doctor/render/json.h"
#include "npu_doctor/rules/rule_set.h"

namespace npu_doctor {

namespace {

constexpr int kBadInput = 2;

/// A word that is no command is a target, unless there is no such file and it is close to a command's name.
void refuseIfMistyped(CLI::App& app, const std::string& word, bool mustBeCommand) {
  Strings names;
  for (const CLI::App* command : app.get_subcommands([](const CLI::App*) { return true; }))
    names.push_back(command->get_name());
  std::error_code ignored;
  if (!contains(names, word) &&
      (mustBeCommand || (!nearestWord(word, names).empty() && !std::filesystem::exists(word, ignored))))
    throw InputError("usage", fmt::format("'{}' is not a command; {}", word, choicesFor(word, names)));
}

/// `help COMMAND` is `COMMAND --help`.
Strings asHelpOption(CLI::App& app, Strings arguments) {
  if (arguments.empty() || arguments.front() != "help") return arguments;
  arguments.erase(arguments.begin());
  if (!arguments.empty() && !arguments.front().starts_with('-')) refuseIfMistyped(app, arguments.front(), true);
  arguments.emplace_back("--help");
  return arguments;
}

/// Puts the command first; `check` if none is named.
Strings withCommandFirst(CLI::App& app, Strings arguments) {
  const CLI::App* check = app.get_subcommand("check");
  for (auto word = arguments.begin(); word != arguments.end() && *word != "--"; ++word) {
    if (globMatches("-h|--help|--version", *word)) return arguments;
    if (!word->starts_with('-')) {
      refuseIfMistyped(app, *word, false);
      if (app.get_subcommands([&](const CLI::App* command) { return command->get_name() == *word; }).empty()) break;
      const auto end = word + (*word == "rules" && word + 1 != arguments.end() ? 2 : 1);
      std::rotate(arguments.begin(), word, end);
      return arguments;
    }
    const CLI::Option* option = check->get_option_no_throw(*word);
    if (option != nullptr && option->get_items_expected_max() > 0 && word + 1 != arguments.end()) ++word;
  }
  arguments.insert(arguments.begin(), "check");
  return arguments;
}

// These look at the words themselves, since the error may be that they cannot be parsed.

Strings valuesOf(const Strings& arguments, std::string_view options) {
  Strings values;
  for (auto word = arguments.begin(); word != arguments.end() && *word != "--"; ++word) {
    const size_t equals = word->find('=');
    if (!globMatches(options, word->substr(0, equals))) continue;
    if (equals != std::string::npos) values.push_back(word->substr(equals + 1));
    if (equals == std::string::npos && word + 1 != arguments.end()) values.push_back(*++word);
  }
  return values;
}

/// An output that is also named as an input.
std::optional<std::string> overwrittenInput(const Strings& arguments) {
  Strings outputs = valuesOf(arguments, "-o|--output|--bundle");
  for (const std::string& request : valuesOf(arguments, "--report"))
    outputs.push_back(request.substr(request.find('=') + 1));
  for (const std::string& output : outputs) {
    std::error_code ignored;
    const auto namesIt = [&](const std::string& word) {
      return std::filesystem::equivalent(word.substr(word.rfind('=') + 1), output, ignored);
    };
    if (std::filesystem::is_regular_file(output, ignored) && std::ranges::count_if(arguments, namesIt) > 1)
      return output;
  }
  return std::nullopt;
}

SecretFilter filterForMessages(const Strings& arguments) {
  const auto dashes = std::ranges::find(arguments, "--");
  SecretFilter filter(std::find(arguments.begin(), dashes, "--keep-private") != dashes);
  filter.learnFromArguments(arguments);
  return filter;
}

/// Puts a message for stderr into spdlog's pattern, without its secrets.
class FilteredMessage : public spdlog::custom_flag_formatter {
 public:
  explicit FilteredMessage(Strings arguments) : arguments_(std::move(arguments)) {}

  void format(const spdlog::details::log_msg& message, const std::tm& /*time*/, spdlog::memory_buf_t& line) override {
    const std::string text = filterForMessages(arguments_).quoted({message.payload.data(), message.payload.size()});
    line.append(text.data(), text.data() + text.size());
  }
  [[nodiscard]] std::unique_ptr<custom_flag_formatter> clone() const override {
    return std::make_unique<FilteredMessage>(arguments_);
  }

 private:
  Strings arguments_;
};

void sendMessagesToStderr(const Strings& arguments) {
  spdlog::set_default_logger(
      std::make_shared<spdlog::logger>("npu-doctor", std::make_shared<spdlog::sinks::stderr_sink_mt>()));
  auto formatter = std::make_unique<spdlog::pattern_formatter>();
  formatter->add_flag<FilteredMessage>('*', arguments).set_pattern("npu-doctor: %*");
  spdlog::set_formatter(std::move(formatter));
}

int refuse(const Strings& arguments, const std::string& code, const std::string& reason) {
  const std::string message = filterForMessages(arguments).quoted(reason);
  if (lower(join(valuesOf(arguments, "--format"))) == "json")
    std::fputs(renderJsonError(code, message).c_str(), stdout);
  for (const std::string& request : overwrittenInput(arguments) ? Strings() : valuesOf(arguments, "--report"))
    writeRefusal(request, code, message);
  // fmt::print would throw if the terminal has hung up.
  std::fputs(fmt::format("npu-doctor: {}\n", printable(message)).c_str(), stderr);
  return kBadInput;
}

}  // namespace

Command Command::subcommand(const std::string& name, const std::string& summary) {
  CLI::App* command = app_->add_subcommand(name, summary);
  command->add_flag_function(
      "-v,--verbose", [](int64_t count) { spdlog::set_level(count > 1 ? spdlog::level::trace : spdlog::level::debug); },
      "Show each check on standard error. Give it twice to see the facts too");
  command->add_flag("--keep-private")->description("Leave passwords and other private data in the output");
  command->require_subcommand(0, 1);
  command->callback([command, chosen = chosen_] {
    if (!*chosen) throw CLI::RequiredError(fmt::format("A subcommand of '{}'", command->get_name()));
  });
  return {*command, *chosen_};
}

void Command::option(const std::string& name, const std::string& valueName, std::string& value,
                     const std::string& help) {
  // An unset shell variable must not turn "this image" into "this machine".
  app_->add_option(name, value, help)->type_name(valueName)->check([](const std::string& text) {
    return text.empty() ? "the value is empty" : "";
  });
}

void Command::repeated(const std::string& name, const std::string& valueName, Strings& values,
                       const std::string& help) {
  app_->add_option(name, values, help)->type_name(valueName)->allow_extra_args(!name.starts_with('-'));
}

void Command::choice(const std::string& name, std::string& value, const Strings& choices, const std::string& help) {
  app_->add_option(name, value, help)
      ->transform(CLI::IsMember(choices, CLI::ignore_case).description(""))
      ->type_name(join(choices, "|"));
}

void Command::duration(const std::string& name, const std::string& unit, double& value, const std::string& help) {
  app_->add_option(name, value, help)->check(CLI::Range(0.001, 1e7).description(""))->type_name(unit);
}

void Command::flag(const std::string& name, bool& value, const std::string& help) { app_->add_flag(name, value, help); }

void Command::required(const std::string& name, std::string& value, const std::string& help) {
  app_->add_option(name, value, help)->type_name("")->required();
}

std::vector<TypedOption> Command::typedOptions() const {
  std::vector<TypedOption> typed;
  for (const CLI::Option* option : app_->get_options()) {
    if (option->count() == 0) continue;
    if (option->get_name() == "TARGET") typed.push_back({"--root", option->results()});
    if (option->get_lnames().empty()) continue;
    const bool isFlag = option->get_items_expected_max() == 0;
    typed.push_back({"--" + option->get_lnames().front(), isFlag ? Strings() : option->results()});
  }
  return typed;
}

bool Command::keepsPrivate() const { return app_->count("--keep-private") > 0; }

void Command::footer(const std::string& text) { app_->footer(text); }

void Command::onRun(const Action& action) {
  app_->callback([chosen = chosen_, action] { *chosen = action; });
}

int runCommandLine(const Strings& arguments) {
  sendMessagesToStderr(arguments);
  CLI::App app("Tells why a board's NPU does not work, and how to fix it. Without a command, it runs 'check'.",
               "npu-doctor");
  app.footer(
      "The exit status is 0 for a pass, 1 for a fault, 2 for a wrong option or input,\nand 3 if there is no verdict.");
  app.add_flag_callback(
      "--version",
      [] {
        print(fmt::format("npu-doctor {}\nrules {}\n", kToolVersion, versionOfRules(builtInRuleFiles())));
        throw CLI::Success();
      },
      "Print the versions of the program and of its rules");
  app.require_subcommand(1);
  Command::Action chosen;
  // CLI11 never sees the words of another program: it would take "[a,b]" for a list.
  const auto dashes = std::ranges::find(arguments, "--");
  for (const auto add :
       {addCheckCommand, addFixCommand, addLogCommand, addModelCommand, addSelftestCommand, addDepsCommand,
        addCaptureCommand, addDiffCommand, addSummaryCommand, addExplainCommand, addStacksCommand, addRulesCommand})
    add({app, chosen});
  app.add_subcommand("help", "Print this help, or the help of a command");
  addRunCommand({app, chosen}, {dashes + (dashes == arguments.end() ? 0 : 1), arguments.end()});
  try {
    Strings words = withCommandFirst(app, asHelpOption(app, arguments));
    if (words.front() == "run" && dashes == arguments.end() && !contains(words, "--help") && !contains(words, "-h"))
      throw InputError("usage", "give the command after two dashes: npu-doctor run -- PROGRAM [ARGUMENT...]");
    if (words.front() == "run") words.erase(std::ranges::find(words, "--"), words.end());
    std::ranges::reverse(words);
    app.parse(words);
    if (const std::optional<std::string> path = overwrittenInput(arguments))
      throw InputError("usage", *path + " is named twice, and would be overwritten");
    return chosen();
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    return refuse(arguments, "usage", fmt::format("{} (see --help)", error.what()));
  } catch (const InputError& error) {
    return refuse(arguments, error.code(), error.what());
  } catch (const FormatError& error) {
    return refuse(arguments, "unreadable-input", error.what());
  } catch (const std::bad_alloc&) {
    return refuse(arguments, "out-of-memory", "out of memory");
  } catch (const std::exception& error) {
    return refuse(arguments, "internal", fmt::format("internal error: {}", error.what()));
  }
}

}  // namespace npu_doctor
