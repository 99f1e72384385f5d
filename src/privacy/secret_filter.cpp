#include "npu_doctor/privacy/secret_filter.h"

#include <algorithm>

#include "npu_doctor/privacy/mark.h"
#include "npu_doctor/privacy/secrets.h"

namespace npu_doctor {
namespace {

/// A shorter value is in too many other words.
constexpr size_t kShortestKnownValue = 6;

/// Ordinary words are seldom this long.
constexpr size_t kShortestKnownWord = 12;

/// What was taken out of a word, from the first mark to the last. It is empty if nothing was.
std::string partRemovedFrom(const std::string& word, const std::string& cleaned) {
  const size_t keptAtStart = cleaned.find(kRemoved);
  if (keptAtStart == std::string::npos || word == cleaned) return "";
  const size_t keptAtEnd = cleaned.size() - (cleaned.rfind(kRemoved) + kRemoved.size());
  if (keptAtStart + keptAtEnd >= word.size()) return "";
  return word.substr(keptAtStart, word.size() - keptAtStart - keptAtEnd);
}

/// A path, a number or an ordinary word is also in text that the user needs, and the gap there would give it away.
bool isUnmistakable(const std::string& value) {
  const auto consistsOf = [&](const char* characters) {
    return value.find_first_not_of(characters) == std::string::npos;
  };
  if (value.size() < kShortestKnownValue || consistsOf("0123456789.")) return false;
  if (value.starts_with('/')) return value.find_first_of("+=") != std::string::npos;
  if (consistsOf("abcdefghijklmnopqrstuvwxyz")) return value.size() >= kShortestKnownWord;
  return !consistsOf("abcdefghijklmnopqrstuvwxyz_");
}

/// AUTH_USER and SERIAL_PORT have a label in their names, but hold something else.
bool holdsSecret(const std::string& variable) {
  return isSecretName(variable) &&
         !globMatches("*_user|*_username|*_name|*_port|*_host|*_device|*_file|*_path|*_dir|*_sock|*_type",
                      lower(variable));
}

}  // namespace

void SecretFilter::learn(const std::string& value) {
  if (!isUnmistakable(value)) return;
  addOnce(knownValues_, value);
  // One value may be the start of another, so the longest is removed first.
  std::ranges::stable_sort(knownValues_, std::greater(), [](const std::string& known) { return known.size(); });
}

void SecretFilter::learnFromEnvironment(const std::map<std::string, std::string>& environment) {
  for (const auto& [name, value] : environment) {
    if (value.size() >= kShortestKnownValue && holdsSecret(name)) learn(value);
  }
}

void SecretFilter::learnFromArguments(const Strings& argv) {
  const Strings cleaned = argumentsWithoutSecrets(argv);
  for (size_t at = 0; at < argv.size(); ++at) {
    const std::string removed = partRemovedFrom(argv[at], cleaned[at]);
    learn(removed);
    // Of USER:PASSWORD a program may print the second half alone, and in a script the secret is only the first word.
    if (const size_t colon = removed.find(':'); colon != std::string::npos) learn(removed.substr(colon + 1));
    learn(removed.substr(0, removed.find_first_of(" ;")));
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
  return keepPrivate_ ? std::string(text) : withoutSecretForms(text);
}

Strings SecretFilter::arguments(const Strings& argv) const {
  if (keepPrivate_) return argv;
  Strings cleaned = argumentsWithoutSecrets(argv);
  for (std::string& word : cleaned) word = withoutKnownValues(word);
  return cleaned;
}

}  // namespace npu_doctor
