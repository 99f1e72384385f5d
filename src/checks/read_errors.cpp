#include "npu_doctor/checks/read_errors.h"

namespace npu_doctor {

Outcome afterReadErrors(Outcome outcome, const ReadErrors& errors) {
  const auto refused = std::ranges::find(errors, false, &Unknown::notRecorded);
  const bool onlyNotRecorded = refused == errors.end();
  if (errors.empty() || (onlyNotRecorded && (outcome.status == Status::Pass || outcome.status == Status::Skip)))
    return outcome;
  // The facts of a failure would mislead. Those of a pass still lead later checks to the right files.
  if (outcome.status == Status::Fail) outcome = Outcome();
  return outcome.unknown(onlyNotRecorded ? errors.front() : *refused);
}

}  // namespace npu_doctor
