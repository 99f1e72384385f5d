#include <utility>

#include "npu_doctor/privacy/characters.h"
#include "npu_doctor/privacy/labelled_values.h"
#include "npu_doctor/privacy/password_options.h"
#include "npu_doctor/privacy/secrets.h"

namespace npu_doctor {
namespace {

bool isPlainName(std::string_view word) { return !word.empty() && std::ranges::all_of(word, ascii::isInName); }

/// Whether the argument at `index` is the value of a label such as --password, as it would be in a line of text.
bool followsLabel(const Strings& argv, size_t index) {
  // The first word is a program, even if it is called passwd.
  if (index < 2 || !isPlainName(argv[index - 1])) return false;
  const std::string& context = argv[index - 2];
  const bool isContext = isPlainName(context) && !isSecretName(context);
  const std::string start = (isContext ? context : "") + " " + argv[index - 1] + " ";
  const auto isRemoved = [&](const std::string& value) {
    return withoutLabelledValues(start + value).text == start + kRemoved;
  };
  // The stand-in covers a value that would read as a separator.
  return isRemoved("value") || isRemoved(argv[index]);
}

/// The value of NAME=VALUE is the rest of the word, whatever quotes and line ends are in it.
std::string argumentWithoutSecrets(const std::string& word) {
  std::string kept = withoutSecrets(word);
  const std::string name = word.substr(0, word.find('='));
  if (kept != word && name != word && isPlainName(name) && isSecretName(name)) return name + "=" + kRemoved;
  return kept;
}

}  // namespace

std::vector<std::string> argumentsWithoutSecrets(const std::vector<std::string>& argv) {
  Strings kept;
  PasswordOptions options;
  bool isPassword = false;
  for (size_t index = 0; index < argv.size(); ++index) {
    const std::string& word = argv[index];
    if (std::exchange(isPassword, false) || followsLabel(argv, index)) {
      kept.push_back(kRemoved);
      continue;
    }
    const std::optional<size_t> start = options.see(word);
    isPassword = start == word.size();
    kept.push_back(start && !isPassword ? word.substr(0, *start) + kRemoved : argumentWithoutSecrets(word));
  }
  return kept;
}

}  // namespace npu_doctor
