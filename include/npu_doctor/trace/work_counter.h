#pragma once

#include <sys/types.h>

#include <map>

#include "npu_doctor/trace/submission.h"

namespace npu_doctor {

/// The successful calls that match one rule.
struct CountedWork {
  uint64_t submissions = 0;
  uint64_t ofStarts = 0;  ///< Those that may only have started a runtime.
};

/// Tells work from a runtime's start. Each opening of the device is allowed its own set-up calls, so a start that is
/// tried again and again never adds up to work.
class WorkCounter {
 public:
  /// The rules must outlive this.
  explicit WorkCounter(const std::vector<SubmissionRule>& rules) : rules_(rules), counts_(rules.size()) {}

  void opened(pid_t process, int descriptor) { sessions_.erase({process, descriptor}); }
  void ended(pid_t process);
  /// Counts a call that succeeded, and tells whether it is work.
  bool add(pid_t process, int descriptor, size_t rule);
  /// One for each rule.
  [[nodiscard]] const std::vector<CountedWork>& counts() const { return counts_; }

 private:
  struct Session {
    uint64_t calls = 0;
    std::vector<size_t> firstRules;  ///< Those of the calls that have counted as a start so far.
  };

  const std::vector<SubmissionRule>& rules_;
  std::vector<CountedWork> counts_;
  std::map<std::pair<pid_t, int>, Session> sessions_;
};

}  // namespace npu_doctor
