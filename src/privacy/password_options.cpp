#include "npu_doctor/privacy/password_options.h"

#include <array>

#include "npu_doctor/privacy/characters.h"
#include "npu_doctor/privacy/mark.h"

namespace npu_doctor {
namespace {

constexpr std::string_view kEveryArgument = "*";

/// Commands, and the options of each that take a password. A star ends the start of a command's name.
constexpr auto kPasswordOptions = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"sshpass login mysql* mariadb* mongo* 7z 7za 7zr rar unrar useradd usermod groupadd rdesktop rabbitmqadmin", "-p"},
    {"mosquitto_* zip unzip ipmitool sqlcmd bcp", "-P"},
    {"ssh-keygen", "-P -N"},
    {"curl lftp", "-u -U --user --proxy-user -E --cert -b"},
    {"smbclient rpcclient", "-U --user"},
    {"redis-cli http https", "-a"},
    {"ldap*", "-w"},
    {"snmp*", "-c -A -X"},
    {"openssl", "-k -K -passin -passout"},
    {"iwconfig", "key enc"},
    {"freerdp xfreerdp", "/p:"},
    {"wpa_passphrase htpasswd AUTH", kEveryArgument},
});

struct PasswordCommand {
  std::string name;
  bool isPrefix;
  Strings options;
};

std::vector<PasswordCommand> listPasswordCommands() {
  std::vector<PasswordCommand> commands;
  for (const auto& [names, options] : kPasswordOptions) {
    for (const std::string& name : split(names))
      commands.push_back({name.substr(0, name.find('*')), name.ends_with('*'), split(options)});
  }
  return commands;
}

std::optional<size_t> endOfOption(std::string_view word, std::string_view option) {
  if (option == kEveryArgument) return 0;
  if (option.size() == 2 && word.starts_with('-')) {
    // Flags may come first, as in "curl -su", and the password may follow without a space.
    const size_t letter = word.find(option.back());
    if (letter <= ascii::skipping(word, 1, "sSkLfv") && letter < word.size()) return letter + 1;
  }
  if (!word.starts_with(option)) return std::nullopt;
  if (word == option || option.ends_with(':')) return option.size();
  if (word[option.size()] == '=') return option.size() + 1;
  return std::nullopt;
}

}  // namespace

std::optional<size_t> PasswordOptions::see(std::string_view word) {
  static const std::vector<PasswordCommand> kCommands = listPasswordCommands();
  if (word == "|" || word == "&&" || word == "||" || word == ";") options_.clear();
  for (const std::string_view option : options_) {
    if (const std::optional<size_t> end = endOfOption(word, option)) return end;
  }
  const std::string_view program = word.substr(word.find_last_of("/=(;|&`") + 1);
  for (const PasswordCommand& command : kCommands) {
    if (ascii::byteAt(program, 0) != command.name.front()) continue;
    if (command.isPrefix ? !program.starts_with(command.name) : program != command.name) continue;
    for (const std::string& option : command.options) addOnce(options_, std::string_view(option));
  }
  return std::nullopt;
}

std::string withoutPasswordOptions(std::string_view line) {
  // Python and JSON print a command as a list of quoted words.
  constexpr std::string_view kBetweenWords = " \t\"',[";
  PasswordOptions options;
  size_t start = ascii::skipping(line, 0, kBetweenWords);
  while (start < line.size()) {
    const size_t end = ascii::upTo(line, start, kBetweenWords);
    if (const std::optional<size_t> offset = options.see(line.substr(start, end - start))) {
      const size_t password = ascii::skipping(line, start + *offset, " \t");
      const bool isGone = password == line.size() || line.substr(password - 1) == kRemoved;
      return isGone ? std::string(line) : std::string(line.substr(0, password)) + kRemoved;
    }
    start = ascii::skipping(line, end, kBetweenWords);
  }
  return std::string(line);
}

}  // namespace npu_doctor
