#pragma once

#include "npu_doctor/engine/cause.h"
#include "npu_doctor/rules/rule_set.h"

namespace npu_doctor {

/// The causes of what was observed, the one to fix first at the front, with their severities and consequences.
/// Under sudo, `ofInvoker` is what the invoking account sees; otherwise it is null. The result points into the views.
std::vector<Cause> decide(const RuleSet& ruleSet, const View& view, const View* ofInvoker = nullptr);

// The four stages of that decision follow, in their order.

/// What one log line says to be wrong.
struct Claim {
  const Message* message = nullptr;
  std::vector<const Rule*> rules;  ///< Its possible causes, the likeliest first.
  std::vector<Evidence> against;   ///< The passing checks that have refuted the others.
};

struct Proposals {
  std::vector<Cause> causes;  ///< From the check results.
  std::vector<Claim> claims;  ///< From the logs.
  const FirstError* firstError = nullptr;
};

/// Everything that may be wrong: the root of each failed check, and the candidates of each log line.
Proposals propose(const View& view);

/// Takes out, or marks, whatever another observation rules out.
Proposals refute(const View& view, Proposals proposals);

/// Lets the logs confirm causes or add their own, then settles the severities and the order.
std::vector<Cause> rank(const RuleSet& ruleSet, const View& view, Proposals proposals);

/// Puts each symptom, such as a command that failed, beneath the first cause that accounts for it.
std::vector<Cause> attachConsequences(std::vector<Cause> ranked);

}  // namespace npu_doctor
