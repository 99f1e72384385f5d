#pragma once

#include "npu_doctor/base/pattern.h"
#include "npu_doctor/privacy/secret_filter.h"
#include "npu_doctor/system/system.h"

namespace npu_doctor {

/// Takes out of text whatever tells who or where a board is, or lets anyone in.
class Scrubber {
 public:
  /// One that leaves everything in.
  Scrubber() = default;
  /// Also learns this system's host name and serial number, and the secrets in its account's variables.
  Scrubber(const SystemParts& parts, SecretFilter filter);

  [[nodiscard]] bool isActive() const { return active_; }
  /// Lines stay where they are, so their numbers hold.
  [[nodiscard]] std::string scrubbed(std::string_view text) const;
  /// A variable's name may be what marks its value as private.
  [[nodiscard]] std::string scrubbedValue(const std::string& name, const std::string& value) const;
  /// The same, and the host name also where it could be part of a path, which settings need whole.
  [[nodiscard]] std::string scrubbedLog(std::string_view text) const;
  [[nodiscard]] Strings scrubbedArguments(const Strings& argv) const;
  /// For a path or another name that the diagnosis needs. Only the values that are known to be secret go.
  [[nodiscard]] std::string scrubbedName(const std::string& name) const { return filter_.withoutKnownValues(name); }

 private:
  bool active_ = false;
  SecretFilter filter_{true};
  Strings secrets_;
  std::optional<Pattern> hostName_;
  std::optional<Pattern> hostNameAnywhere_;
};

/// Ends an /etc/passwd from which accounts were taken.
inline const std::string kAccountsLeftOut = "# People's accounts were left out.\n";

/// The lines of /etc/passwd or /etc/group for the system's own accounts and these, with nothing personal in them.
std::string accountsAlone(std::string_view text, std::string_view passwd, const std::vector<Account>& judged);

}  // namespace npu_doctor
