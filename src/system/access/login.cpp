#include "npu_doctor/system/access/login.h"

#include "npu_doctor/base/pattern.h"

namespace npu_doctor {

namespace {

std::string expand(const std::string& text, const Variables& environment) {
  static const Pattern kVariable(
      R"(\$(?P<bare>\w+)|\$\{(?P<name>\w+)(:?(?P<kind>[-+])(?P<other>[^{}]*(\{\w+\}[^{}]*)*))?\})");
  return kVariable.replacedIn(text, [&](Pattern::Match match) {
    const auto found = environment.find(match.captures["bare"] + match.captures["name"]);
    const std::string value = found == environment.end() ? "" : found->second;
    return match.captures["kind"] == (value.empty() ? "-" : "+") ? expand(match.captures["other"], environment) : value;
  });
}

}  // namespace

Variables afterProfile(const std::string& text, Variables environment) {
  constexpr size_t kValueLimit = 65536;
  // An indented line belongs to a branch or a function, which may not run.
  static const Pattern kAssignment(
      R"re((?m)^(export +)?(?P<name>\w+)=("(?P<quoted>[^"`\n]*)"|'(?P<literal>[^'\n]*)'|(?P<bare>[^\s;"'`()]*))\s*([#;]|$))re");
  for (Pattern::Match& match : kAssignment.searchAll(text)) {
    const std::string value = match.captures["quoted"] + match.captures["bare"];
    if (!hasText(value, "$("))
      environment[match.captures["name"]] =
          (match.captures["literal"] + expand(value, environment)).substr(0, kValueLimit);
  }
  return environment;
}

Variables loginEnvironment(const Target& root, Variables environment) {
  environment.emplace("PATH", "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin");
  for (const std::string& path : root.glob({"/etc/environment", "/etc/profile", "/etc/profile.d/*.sh"}))
    environment = afterProfile(root.text(path).valueOr(), std::move(environment));
  return environment;
}

Account defaultAccount(const Target& root) {
  Account account;
  const ReadErrors errors = root.reads().capture([&] {
    if (const Read<Account> recorded = accountOfProcess(root, "/proc/self")) {
      account = *recorded;
      return;
    }
    account = findAccount(root, "root").value_or(Account());
    account.environment = loginEnvironment(root, account.environment);
    account.environmentFrom = "/etc/environment and /etc/profile";
  });
  account.readErrors = errors;
  return account;
}

}  // namespace npu_doctor
