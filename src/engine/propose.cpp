#include <algorithm>

#include "npu_doctor/engine/decide.h"

namespace npu_doctor {
namespace {

using ObservationList = std::vector<const Observation*>;

Severity severityOfRule(const Observation& failure) {
  if (failure.result->measured.required) return Severity::Error;
  if (failure.check().role == Check::Role::Advice) return std::min(failure.rule->severity, Severity::Warning);
  return failure.rule->severity;
}

/// Whether a result is a fault in its own right. An explanation is one only where it stands in for checks that could
/// not be judged.
bool isFault(const Observation& result) {
  if (result.rule == nullptr || result.check().role == Check::Role::Observation) return false;
  if (result.check().role != Check::Role::Explanation) return true;
  const auto wasJudged = [](const Observation* explained) { return explained->failed() || explained->passed(); };
  return result.check().standsIn && std::ranges::none_of(result.explains, wasJudged);
}

/// A library's name without its version, by which a link and its file are the same.
std::string libraryStem(const Observation& result) {
  const std::string name = baseName(result.names.text("library"));
  return name.substr(0, name.find(".so"));
}

/// A check without a probe only states what the facts of other checks should be.
bool isExpectation(const Observation& result) { return result.check().probe == nullptr; }

/// Whether a failure would still be there after another had been fixed.
bool wouldRemain(const Observation& failure, const Observation& fixed) {
  if (failure.origin() == Origin::Own) return true;
  // A file stays missing when a mere effect, such as an unbound driver, goes away. But it may come in the same package
  // as another missing file, and it may no longer be wanted once an expectation holds.
  if (failure.origin() == Origin::Absence) return !isExpectation(fixed) && fixed.origin() == Origin::Effect;
  const bool bothLackALibrary = failure.names.has("library") && fixed.names.has("library");
  return bothLackALibrary && failure.check().probe == fixed.check().probe && libraryStem(failure) != libraryStem(fixed);
}

/// The earliest fault that a result follows from, or null. It looks through needs that could not be judged.
const Observation* faultBehind(const Observation& result) {
  for (const Observation* need : result.needs) {
    if (need->passed()) continue;
    const Observation* fault = faultBehind(*need);
    if (fault == nullptr && isFault(*need) && severityOfRule(*need) > Severity::Info) fault = need;
    if (fault != nullptr && !wouldRemain(result, *fault)) return fault;
  }
  return nullptr;
}

Cause causeOfOne(const Observation& failure, Severity severity) {
  return {.rule = failure.rule,
          .severity = severity,
          .severityWithoutLog = severity,
          .likely = failure.rule->likely,
          .support = {failure.check().stage == Stage::Model ? Source::Model : Source::Board},
          .failures = {&failure},
          .inspection = failure.inspection};
}

/// Failures under one rule make one finding, unless they are of different accelerators, models or measurements.
bool belongTogether(const Observation& one, const Observation& other) {
  if (one.rule != other.rule || one.model != other.model || one.check().isMeasured()) return &one == &other;
  return one.accelerator == other.accelerator || one.accelerator.empty() || other.accelerator.empty();
}

/// Follows each failed check back to its root.
class RootFinder {
 public:
  explicit RootFinder(const View& view) : view_(view) {}

  std::vector<Cause> roots() {
    for (const Observation& result : view_.results) {
      if (result.judged && isFault(result)) addFault(result);
    }
    for (const Observation& result : view_.results) {
      if (result.judged) addIfIdle(result);
    }
    foldSubsumed();
    return std::move(causes_);
  }

 private:
  [[nodiscard]] ObservationList explanationsOf(const Observation& failure) const {
    ObservationList found;
    for (const Observation& other : view_.results) {
      if (other.judged && other.rule != nullptr && contains(other.explains, &failure)) found.push_back(&other);
    }
    return found;
  }

  /// The index of the cause that has this failure as a root. An index stays valid while causes are added.
  size_t addRoot(const Observation& failure, Severity severity) {
    for (size_t index = 0; index < causes_.size(); ++index) {
      Cause& cause = causes_[index];
      if (!belongTogether(*cause.failures.front(), failure)) continue;
      cause.severity = std::max(cause.severity, severity);
      if (!contains(cause.failures, &failure)) {
        cause.failures.push_back(&failure);
        // A waiver names one subject, so each further one must be able to come out.
        cause.presumed.push_back(causeOfOne(failure, severity));
      }
      return index;
    }
    causes_.push_back(causeOfOne(failure, severity));
    return causes_.size() - 1;
  }

  /// Goes from a fault to its deepest explanation, which is the root. Gives the index of that cause.
  size_t addExplained(const Observation& fault, Severity severity) {
    ObservationList chain = {&fault};
    ObservationList rivals;
    for (ObservationList deeper = explanationsOf(fault); !deeper.empty() && !contains(chain, deeper.front());
         deeper = explanationsOf(*chain.back())) {
      chain.push_back(deeper.front());
      rivals.insert(rivals.end(), deeper.begin() + 1, deeper.end());
    }
    const Observation& root = *chain.back();
    const size_t index = addRoot(root, severity);
    for (auto explained = chain.rbegin() + 1; explained != chain.rend(); ++explained) {
      addOnce(causes_[index].following, *explained);
      for (const Evidence& evidence : (*explained)->outcome().evidence) addOnce(causes_[index].evidence, evidence);
    }
    for (const Observation* rival : rivals) {
      if (rival->rule == root.rule || wouldRemain(*rival, root)) {
        addRoot(*rival, severity);
        continue;
      }
      addOnce(causes_[index].evidence, {rival->check().title, rival->outcome().detail});
      presumeIfAbsent(index, *rival, severity);
    }
    return index;
  }

  /// A missing file often comes with the fix for another, but it need not.
  void presumeIfAbsent(size_t index, const Observation& failure, Severity severity) {
    std::vector<Cause>& presumed = causes_[index].presumed;
    const auto isIt = [&](const Cause& cause) { return cause.failures.front() == &failure; };
    if (failure.origin() == Origin::Absence && std::ranges::none_of(presumed, isIt))
      presumed.push_back(causeOfOne(failure, severity));
  }

  void addFault(const Observation& fault) {
    const Severity severity = severityOfRule(fault);
    const Observation* behind = faultBehind(fault);
    if (behind == nullptr) {
      addExplained(fault, severity);
      return;
    }
    const size_t index = addExplained(*behind, std::max(severity, severityOfRule(*behind)));
    addOnce(causes_[index].following, &fault);
    if (!isExpectation(*behind)) presumeIfAbsent(index, fault, severity);
    // A driver that is unbound because its node is disabled may be blacklisted as well. Such an explanation is a cause
    // of its own if it outlasts the fix, and if it was not itself judged on top of a check that failed.
    for (const Observation* explanation : explanationsOf(fault)) {
      const bool isLasting = explanation->origin() != Origin::Effect && wouldRemain(*explanation, *behind);
      const bool isCertain =
          explanation->origin() == Origin::Own || std::ranges::none_of(explanation->needs, &Observation::failed);
      if (isLasting && isCertain) {
        addRoot(*explanation, severity);
      } else {
        presumeIfAbsent(index, *explanation, severity);
      }
    }
  }

  void addIfIdle(const Observation& result) {
    if (result.check().role != Check::Role::Explanation || result.rule == nullptr || !result.rule->hasIdleTitle) return;
    if (std::ranges::count(causes_, result.rule, &Cause::rule) > 0) return;
    if (isFault(result) || std::ranges::any_of(result.explains, &Observation::failed)) return;
    Cause& cause = causes_.emplace_back(causeOfOne(result, Severity::Info));
    cause.idle = true;
    cause.support.clear();
  }

  void foldSubsumed() {
    for (Cause& cause : causes_) {
      for (Cause& other : causes_) {
        if (cause.failures.empty() || cause.idle || &other == &cause || !contains(cause.rule->subsumes, other.rule))
          continue;
        append(cause.following, std::exchange(other.failures, {}));
        append(cause.following, other.following);
        cause.severity = std::max(cause.severity, other.severity);
      }
    }
    std::erase_if(causes_, [](const Cause& cause) { return cause.failures.empty(); });
  }

  const View& view_;
  std::vector<Cause> causes_;
};

}  // namespace

Proposals propose(const View& view) {
  Proposals proposals{.causes = RootFinder(view).roots(), .firstError = view.firstError ? &*view.firstError : nullptr};
  for (Cause& cause : proposals.causes) cause.severityWithoutLog = cause.severity;
  for (const Message& message : view.messages) {
    if (!message.is(Signature::Kind::Specific) && !message.is(Signature::Kind::Generic)) continue;
    Claim& claim = proposals.claims.emplace_back(Claim{&message});
    for (const Link<Rule>& candidate : message.signature().candidates) claim.rules.push_back(candidate.item);
  }
  return proposals;
}

}  // namespace npu_doctor
