#include "npu_doctor/privacy/known_forms.h"

#include <array>
#include <mutex>

#include "npu_doctor/privacy/characters.h"
#include "npu_doctor/privacy/mark.h"

namespace npu_doctor {
namespace {

/// An expression that is compiled only when a line has one of its triggers, which few lines do.
class KnownForm {
 public:
  KnownForm(std::string_view triggers, std::string_view expression)
      : triggers_(split(triggers, ",")), expression_(expression) {}

  void removeFrom(std::string& line) const {
    if (std::ranges::none_of(triggers_, [&](const std::string& trigger) { return hasText(line, trigger); })) return;
    std::call_once(compiled_, [this] { pattern_ = std::make_unique<Pattern>(std::string(expression_)); });
    line = pattern_->replacedIn(line, blanked);
  }

 private:
  Strings triggers_;
  std::string_view expression_;
  mutable std::once_flag compiled_;
  mutable std::unique_ptr<Pattern> pattern_;
};

const auto& knownForms() {
  static const std::array kForms = {
      KnownForm("PRIVATE KEY",
                R"(-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----.*?(-----END [A-Z ]*PRIVATE KEY[A-Z ]*-----|$))"),
      KnownForm("@tcp(,@unix(", R"([\w.-]+:\S+(?P<after>@(tcp|unix)\())"),
      KnownForm("sqlplus,jdbc:oracle:", R"((?P<keep>\b(sqlplus +|jdbc:oracle:\w+:)\w+/)[^\s@]+)"),
      KnownForm("hooks.slack.com,/api/webhooks/,api.telegram.org",
                R"((?P<keep>hooks\.slack\.com/services/|/api/webhooks/|api\.telegram\.org/bot)\S+)"),
      KnownForm(
          "sudo ,passwd,cryptsetup,--password-stdin",
          R"((?P<keep>\b(echo|printf) +)[^|]+(?P<after>\| *(sudo +-S|(sudo +)?(chpasswd|passwd|cryptsetup)|[^|]*--password-stdin)))"),
      // These are password hashes, as in /etc/shadow, htpasswd, LDAP and GRUB.
      KnownForm("$", R"(\$(\d|2[abxy]|g?y|apr1|argon2\w*|sha1|md5|scrypt|pbkdf2[\w-]*)\$[\w./$=,+-]+)"),
      KnownForm("{SHA,{SSHA,MD5},grub.pbkdf2.", R"(\{(S?SHA\d*|S?MD5)\}\S+|grub\.pbkdf2\.\S+)"),
      KnownForm(":99999:,:::", R"((?P<keep>^[a-z_][\w-]*:)[^:\s]{13,}(?P<after>:\d*:\d*:\d*:\d*:))"),
      KnownForm("AKIA,ASIA", R"(\b(AKIA|ASIA)[0-9A-Z]{16})"),
      KnownForm("ghp_,gho_,ghu_,ghs_,ghr_,github_pat_,glpat-,sk_live_,sk_test_,xox,AIza,pypi-,tskey-",
                R"(\b(gh[pousr]_|github_pat_|glpat-|sk_(live|test)_|xox[abps]-|AIza|pypi-|tskey-)[\w-]{16,})"),
      // Identifiers start like these too, but have more underscores.
      // The name of a model may start in this way too, but its words are short.
      KnownForm("sk-", R"(\bsk-[\w-]*[A-Za-z0-9]{16,}[\w-]*)"),
      KnownForm("hf_,npm_,sk_", R"(\b(hf|npm|sk)_[A-Za-z0-9]{16,}[\w-]*)"),
      KnownForm("eyJ", R"(\beyJ[\w-]{8,}\.[\w-]+\.[\w-]*)")};
  return kForms;
}

/// The length of the user and password at the start of `address`, which is a URL without its scheme.
size_t lengthOfUserInfo(std::string_view address) {
  const std::string_view authority = address.substr(0, address.find('/'));
  // People leave slashes and at signs in a password unescaped.
  const size_t at = contains(authority, ':') ? address.rfind('@') : authority.rfind('@');
  return at == std::string_view::npos ? 0 : at;
}

std::string withoutUserInfo(std::string_view line) {
  constexpr std::string_view kAfterScheme = "://";
  std::string kept;
  size_t copied = 0;
  size_t wordEnd = 0;
  size_t lastAt = 0;  // One word may hold many URLs, and is searched only once.
  for (size_t start = line.find(kAfterScheme); start != std::string_view::npos;
       start = line.find(kAfterScheme, start)) {
    start += kAfterScheme.size();
    if (start > wordEnd) {
      wordEnd = ascii::upTo(line, start, " \t");
      const size_t at = line.substr(start, wordEnd - start).rfind('@');
      lastAt = at == std::string_view::npos ? 0 : start + at;
    }
    const size_t length = lastAt > start ? lengthOfUserInfo(line.substr(start, lastAt + 1 - start)) : 0;
    if (length == 0) continue;
    kept.append(line.substr(copied, start - copied)).append(kRemoved);
    start += length;
    copied = start;
  }
  return kept.append(line.substr(copied));
}

}  // namespace

std::string withoutKnownForms(std::string_view line) {
  std::string kept = withoutUserInfo(line);
  for (const KnownForm& form : knownForms()) form.removeFrom(kept);
  return kept;
}

bool opensKeyBlock(std::string_view line) {
  if (!hasText(line, "PRIVATE KEY")) return false;
  const size_t begin = line.rfind("-----BEGIN ");
  return begin != std::string_view::npos && !hasText(line.substr(begin), "-----END ");
}

}  // namespace npu_doctor
