#pragma once

#include <deque>
#include <optional>

#include "npu_doctor/checks/hit.h"
#include "npu_doctor/checks/result.h"

namespace npu_doctor {

// The engine's input. Every condition of a rule has been evaluated, so nothing here leads back to a system.

/// A check result, with the rule that answers it and its links to other results.
struct Observation {
  const Result* result = nullptr;
  const Rule* rule = nullptr;  ///< Null if the result has no reason, or no rule answers it.
  std::string accelerator;
  Strings runtimes;
  std::string model;  ///< Set if it is about one model.
  Facts names;        ///< Its subject facts.
  std::vector<const Observation*> needs;
  std::vector<const Observation*> explains;
  bool judged = true;     ///< False for a result that is here only because another needs it.
  bool unused = false;    ///< The question shows that the user does not use this part.
  size_t inspection = 0;  ///< Whoever words a finding finds its facts by this.

  [[nodiscard]] const Check& check() const { return *result->check; }
  [[nodiscard]] const Outcome& outcome() const { return result->outcome; }
  [[nodiscard]] bool failed() const { return result->failed(); }
  [[nodiscard]] bool passed() const { return result->passed(); }
  [[nodiscard]] Origin origin() const;
};

/// A log line, or an event of a run, that matched a signature whose condition holds.
struct Message {
  const Hit* hit = nullptr;
  bool fromKernel = false;
  Facts names;                          ///< Its subject facts.
  std::vector<const Rule*> impossible;  ///< The signature's candidates whose own condition fails.

  [[nodiscard]] const Signature& signature() const { return *hit->signature; }
  [[nodiscard]] uint64_t sequence() const { return hit->line.sequence; }
  [[nodiscard]] bool is(Signature::Kind kind) const { return signature().kind == kind; }
  [[nodiscard]] bool namesSomething() const { return names.begin() != names.end(); }
  [[nodiscard]] Evidence line() const { return {hit->line.source, hit->line.text}; }
};

/// How a run failed, as read from the errors that no signature explains.
struct FirstError {
  LogLine line;          ///< The first of them.
  std::string message;   ///< That line without its prefix.
  bool repeats = false;  ///< It came on every frame.
  /// The line whose words or codes tell the cause. Without one, the log shows only where the run failed.
  std::optional<LogLine> reason;
  const Rule* rule = nullptr;
  Facts facts;
  std::optional<Area> area;
  std::string accelerator;
  std::vector<Evidence> banners;  ///< Those that disagree about a version.

  [[nodiscard]] bool tellsWhy() const { return reason || !banners.empty(); }
};

/// All that was observed for one account.
struct View {
  std::deque<Observation> results;  ///< In the order of the chain.
  std::vector<Message> messages;    ///< Earliest first, the application's before the kernel's.
  std::optional<FirstError> firstError;
  std::vector<LogLine> unknownErrors;  ///< Lines that look like errors, and that no signature knows.
  std::string logName;                 ///< Empty if there is no log.
  bool boardWasChecked = false;
  bool programSucceeded = false;  ///< The program that wrote the log is known to have ended well.
  size_t inspection = 0;
};

/// Whether two sets of subject facts name the same module, library or file. Empty if they name nothing of one kind.
std::optional<bool> nameTheSame(const Facts& one, const Facts& other);

}  // namespace npu_doctor
