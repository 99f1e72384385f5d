#include "npu_doctor/privacy/secret_filter.h"

#include <algorithm>

#include "npu_doctor/privacy/mark.h"
#include "npu_doctor/privacy/secrets.h"

namespace npu_doctor {
namespace {

/// A shorter value is in too many other words.
constexpr size_t kShortestKnownValue = 6;

/// What was taken out of a word, from the first place to the last. It is empty if nothing was.
std::string partRemovedFrom(const std::string& word, const std::string& cleaned) {
  const size_t start = cleaned.find(kRemoved);
  if (start == std::string::npos || word == cleaned) return "";
  const size_t kept = start + (cleaned.size() - cleaned.rfind(kRemoved) - kRemoved.size());
  return kept < word.size() ? word.substr(start, word.size() - kept) : "";
}

}  // namespace

void SecretFilter::learn(const std::string& value) {
  // A path, a switch and a plain number are also in text that the user needs, such as versions and addresses.
  const bool isNumber = value.find_first_not_of("0123456789.") == std::string::npos;
  const bool isSwitch = globMatches("enabled|disabled|default|required|optional", lower(value));
  if (value.size() >= kShortestKnownValue && !value.starts_with('/') && !isNumber && !isSwitch)
    addOnce(knownValues_, value);
}

void SecretFilter::learnFromEnvironment(const std::map<std::string, std::string>& environment) {
  for (const auto& [name, value] : environment) {
    if (value.size() >= kShortestKnownValue && isSecretName(name)) learn(value);
  }
}

void SecretFilter::learnFromArguments(const Strings& argv) {
  const Strings cleaned = argumentsWithoutSecrets(argv);
  for (size_t at = 0; at < argv.size(); ++at) {
    const std::string removed = partRemovedFrom(argv[at], cleaned[at]);
    learn(removed);
    // Of USER:PASSWORD, a program may print the second half alone.
    if (const size_t colon = removed.find(':'); colon != std::string::npos) learn(removed.substr(colon + 1));
  }
}

std::string SecretFilter::withoutKnownValues(std::string text) const {
  for (const std::string& value : knownValues_) text = replaceAll(text, value, kRemoved);
  return text;
}

std::string SecretFilter::quoted(std::string_view text) const {
  return keepPrivate_ ? std::string(text) : withoutKnownValues(withoutSecrets(text));
}

std::string SecretFilter::own(std::string_view text) const {
  return keepPrivate_ ? std::string(text) : withoutKnownValues(withoutSecretForms(text));
}

Strings SecretFilter::arguments(const Strings& argv) const {
  if (keepPrivate_) return argv;
  Strings cleaned = argumentsWithoutSecrets(argv);
  for (std::string& word : cleaned) word = withoutKnownValues(word);
  return cleaned;
}

}  // namespace npu_doctor
