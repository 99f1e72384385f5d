#include "npu_doctor/actions/sudo.h"

#include <fmt/format.h>

#include <optional>

#include "npu_doctor/base/pattern.h"
#include "npu_doctor/base/text.h"

namespace npu_doctor {
namespace {

/// The command with "_" in the place of all that is quoted, so that the shell's own signs can be found by position.
std::string withQuotedHidden(const std::string& command) {
  std::string bare = command;
  char quote = 0;
  for (size_t at = 0; at < command.size(); ++at) {
    const char letter = command[at];
    if (letter == '\\' && quote != '\'') {
      bare[at] = '_';
      if (++at < command.size()) bare[at] = '_';
    } else if (quote != 0) {
      bare[at] = '_';
      if (letter == quote) quote = 0;
    } else if (letter == '\'' || letter == '"') {
      bare[at] = '_';
      quote = letter;
    }
  }
  return bare;
}

struct SimpleCommand {
  std::string joint;  ///< What joins it to the one before, such as " && ".
  std::string text;
};

std::vector<SimpleCommand> simpleCommandsOf(const std::string& code) {
  const std::string bare = withQuotedHidden(code);
  std::vector<SimpleCommand> commands(1);
  for (size_t at = 0; at < code.size();) {
    const std::string_view rest = std::string_view(bare).substr(at);
    size_t length = 0;
    for (const std::string_view joint : {" && ", " || ", " | ", "; "}) {
      if (rest.starts_with(joint)) length = joint.size();
    }
    if (length > 0) commands.push_back({code.substr(at, length), ""});
    if (length == 0) commands.back().text += code[at];
    at += std::max<size_t>(length, 1);
  }
  return commands;
}

/// It is empty if only a shell of root's own can carry the command out, as where root must expand a pattern.
std::optional<std::string> simpleCommandAsRoot(const std::string& text) {
  static const Pattern kWritesText(R"(^(echo|printf) [^<>&*?(`]* >>? [^ <>&*?(`]+$)");
  static const Pattern kNeedsShell(R"(^(cd|command|for|if|while|until|case|exit|export|\w+=\S*)( |$)|[<>&|;*?({`])");
  const std::string bare = replaceAll(withQuotedHidden(text), " 2>/dev/null", " ___________");
  if (kWritesText.search(bare)) {
    const size_t arrow = bare.find(" >");
    const bool appends = bare[arrow + 2] == '>';
    return fmt::format("{} | sudo tee {}{}", text.substr(0, arrow), appends ? "-a " : "",
                       text.substr(bare.rfind(' ') + 1));
  }
  if (kNeedsShell.search(bare)) return std::nullopt;
  if (bare.starts_with("echo ") || bare.starts_with("printf ")) return text;
  return bare.starts_with("! ") ? "! sudo " + text.substr(2) : "sudo " + text;
}

std::string inShellOfRoot(const std::string& code) {
  const bool fitsDoubleQuotes = code.find_first_of("\"$`\\!") == std::string::npos;
  return "sudo sh -c " + (fitsDoubleQuotes ? fmt::format("\"{}\"", code) : shellQuote(code));
}

}  // namespace

std::string throughSudo(const std::string& command, const std::function<bool(const std::string&)>& needsRoot) {
  const size_t remark = std::min(withQuotedHidden(command).find("  # "), command.size());
  const std::string code = command.substr(0, remark);
  std::string rewritten;
  for (const SimpleCommand& one : simpleCommandsOf(code)) {
    const bool onlyFilters = one.joint == " | " && !needsRoot(one.text);
    const std::optional<std::string> asRoot = onlyFilters ? one.text : simpleCommandAsRoot(one.text);
    if (!asRoot) return inShellOfRoot(code) + command.substr(remark);
    rewritten += one.joint + *asRoot;
  }
  return rewritten + command.substr(remark);
}

}  // namespace npu_doctor
