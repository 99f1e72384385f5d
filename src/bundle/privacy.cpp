#include "npu_doctor/bundle/privacy.h"

#include <fmt/format.h>

#include <algorithm>

#include "npu_doctor/privacy/secrets.h"

namespace npu_doctor {

namespace {

constexpr size_t kShortestSecret = 6;
constexpr uint32_t kFirstPersonalId = 1000;

/// In each, what `keep` matches stays.
const std::vector<Pattern>& identifyingPatterns() {
  static const std::vector<Pattern> kPatterns = {
      Pattern(R"((?i)(?P<keep>(mac_?addr(ess)?|eth\d?addr)=)\S+)"),
      Pattern(R"((?P<keep>\b(host|domain|nis-domain|bootserver|rootserver|rootpath)=)[^\s,]+)"),
      Pattern(R"(\b[\w.+-]+@[a-zA-Z][\w-]*(\.[\w-]+)*\.(com|org|net|io|edu|gov|[a-r][a-z]|[t-z][a-z]|s[a-np-z])\b)"),

      Pattern(R"((?i)\b[0-9a-f]{2}([:-][0-9a-f]{2}){5,}\b|(?P<keep>\b(enx|wlx))[0-9a-f]{12}\b)"),
      Pattern(
          R"((?i)\b([23][0-9a-f]{3}|f[cde][0-9a-f]{2})((:[0-9a-f]{1,4}){7}|(:[0-9a-f]{1,4})*::[0-9a-f]{1,4}(:[0-9a-f]{1,4})*)\b)"),
      Pattern(R"((?i)(?P<keep>\bhost ?name(=|: *| set to <?| to <))[\w.-]+)")};
  return kPatterns;
}

/// Versions have four numbers too, so what stands around them decides.
std::string withoutAddresses(const std::string& text) {
  static const Pattern kNumbers(R"(\d+(\.\d+){3,})");
  static const Pattern kAddress(R"(^(25[0-5]|2[0-4]\d|1\d\d|[1-9]\d)(\.(25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)){3}$)");
  static const Pattern kSmallNumbers(R"(^1?\d(\.1?\d){3}$)");
  static const Pattern kOfAVersion(R"((?i)(version|release|sdk|tools)[^\n]{0,12}$|\w[/._-]?$)");
  return kNumbers.replacedIn(text, [&](const Pattern::Match& match) {
    const auto start = static_cast<size_t>(match.text.data() - text.data());
    const std::string_view before =
        std::string_view(text).substr(start - std::min<size_t>(start, 24), std::min<size_t>(start, 24));
    const bool isVersion = kSmallNumbers.foundIn(match.text) && kOfAVersion.foundIn(before);
    return kAddress.foundIn(match.text) && !isVersion ? kRemoved : std::string(match.text);
  });
}

}  // namespace

Scrubber::Scrubber(const SystemParts& parts, SecretFilter filter) : active_(true), filter_(std::move(filter)) {
  for (const char* path : {"/sys/firmware/devicetree/base/serial-number", "/sys/devices/soc0/serial_number"})
    secrets_.push_back(parts.state.line(path).valueOr());
  secrets_.push_back(parts.root.line("/etc/machine-id").valueOr());

  for (const Account& account : {parts.account, parts.invoker.value_or(Account())}) {
    for (const auto& [name, value] : account.environment) {
      if (isSecretName(name) && !value.starts_with('/')) secrets_.push_back(value);
    }
  }
  // A number of zeros is also in many addresses.
  std::erase_if(secrets_, [](const std::string& secret) {
    return secret.size() < kShortestSecret || secret.find_first_not_of('0') == std::string::npos;
  });

  Strings names;
  for (const std::string& name :
       {parts.root.line("/etc/hostname").valueOr(), parts.state.line("/proc/sys/kernel/hostname").valueOr()}) {
    if (!name.empty()) addOnce(names, quoteForPattern(name));
  }
  // One that the board or its account has anyway is in paths that the diagnosis needs.
  const std::string known = fmt::format("localhost linux debian ubuntu {} {}", parts.account.name,
                                        parts.state.text("/sys/firmware/devicetree/base/compatible").valueOr());
  Strings own = names;
  std::erase_if(own, [&](const std::string& name) { return Pattern(name).foundIn(known); });
  if (!own.empty())
    hostNameAnywhere_.emplace(
        fmt::format(R"((?im)(?P<keep>^|[^\w-])({})((\.[a-z][\w-]*){{2,}})?(?P<after>$|[^\w-]))", join(own, "|")));
  if (!names.empty())
    hostName_.emplace(fmt::format(R"((?m)(?P<keep>^|[\s@<=:"'(\[]|//)({})(?P<after>$|[\s>:"')\]]|\.(\s|local|lan)))",
                                  join(names, "|")));
}

std::string Scrubber::scrubbed(std::string_view original) const {
  std::string text(original);
  if (!active_) return text;

  text = filter_.quoted(text);
  for (const Pattern& pattern : identifyingPatterns()) text = pattern.replacedIn(text, blanked);
  for (const std::string& secret : secrets_) text = replaceAll(text, secret, kRemoved);
  return withoutAddresses(hostName_ ? hostName_->replacedIn(text, blanked) : text);
}

std::string Scrubber::scrubbedValue(const std::string& name, const std::string& value) const {
  const std::string assignment = scrubbed(fmt::format("{}={}", name, value));
  return assignment.starts_with(name + "=") ? assignment.substr(name.size() + 1) : kRemoved;
}

std::string Scrubber::scrubbedLog(std::string_view original) const {
  if (!active_) return std::string(original);
  const std::string text = withoutColour(original);
  return scrubbed(hostNameAnywhere_ ? hostNameAnywhere_->replacedIn(text, blanked) : text);
}

Strings Scrubber::scrubbedArguments(const Strings& argv) const {
  Strings words = filter_.arguments(argv);
  for (std::string& word : words) word = scrubbed(word);
  return words;
}

std::string accountsAlone(std::string_view text, std::string_view passwd, const std::vector<Account>& judged) {
  const auto isKept = [&](const std::string& name) {
    return std::ranges::count(judged, name, &Account::name) > 0 ||
           Pattern(fmt::format(R"((?m)^{}:[^:\n]*:\d{{1,3}}:)", quoteForPattern(name))).foundIn(passwd);
  };
  std::string kept;
  for (const std::string& line : lines(text)) {
    Strings fields = splitKeepingEmpty(line, ':');
    if (fields.size() < 4) continue;
    const bool isGroup = fields.size() == 4;
    const auto id = static_cast<uint32_t>(parseNumber(fields[2]).value_or(kFirstPersonalId));
    const bool inUse = std::ranges::any_of(
        judged, [&](const Account& account) { return isGroup ? contains(account.groups, id) : account.uid == id; });
    if (id >= kFirstPersonalId && !inUse) continue;
    fields[1] = "x";
    Strings members = isGroup ? split(fields[3], ",") : Strings();
    std::erase_if(members, [&](const std::string& name) { return !isKept(name); });
    fields[isGroup ? 3 : 4] = join(members, ",");
    kept += join(fields, ":") + "\n";
  }
  return text == passwd ? kept + kAccountsLeftOut : kept;
}

}  // namespace npu_doctor
