#include "npu_doctor/trace/work_counter.h"

#include <climits>
#include <utility>

namespace npu_doctor {

void WorkCounter::ended(pid_t process) {
  sessions_.erase(sessions_.lower_bound({process, INT_MIN}), sessions_.upper_bound({process, INT_MAX}));
}

bool WorkCounter::add(pid_t process, int descriptor, size_t rule) {
  Session& session = sessions_[{process, descriptor}];
  if (++session.calls <= rules_[rule].setUp) {
    session.firstRules.push_back(rule);
    ++counts_[rule].ofStarts;
    return false;
  }
  // The start has led to work, and it cannot be told where the one ended and the other began.
  for (const size_t earlier : std::exchange(session.firstRules, {})) {
    --counts_[earlier].ofStarts;
    ++counts_[earlier].submissions;
  }
  ++counts_[rule].submissions;
  return true;
}

}  // namespace npu_doctor
