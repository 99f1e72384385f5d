#pragma once

#include <map>
#include <string>

#include "npu_doctor/base/text.h"

namespace npu_doctor {

/// The one step through which text from a log, a command line or the environment passes on its way into an output.
class SecretFilter {
 public:
  /// With `keepPrivate` it changes nothing.
  explicit SecretFilter(bool keepPrivate) : keepPrivate_(keepPrivate) {}

  // A program may print a secret that it was given without any label, so these two note the values themselves.
  void learnFromEnvironment(const std::map<std::string, std::string>& environment);
  void learnFromArguments(const Strings& argv);

  /// For text that another program or a person wrote.
  [[nodiscard]] std::string quoted(std::string_view text) const;
  /// For a sentence or command of npu-doctor's own, in which a word such as "password" labels nothing.
  [[nodiscard]] std::string own(std::string_view text) const;
  [[nodiscard]] Strings arguments(const Strings& argv) const;
  /// Removes only the values that were learnt, so it treats a path the same wherever that stands.
  [[nodiscard]] std::string withoutKnownValues(std::string text) const;

 private:
  void learn(const std::string& value);

  bool keepPrivate_;
  Strings knownValues_;
};

}  // namespace npu_doctor
