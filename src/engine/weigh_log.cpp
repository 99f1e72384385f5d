#include "npu_doctor/engine/weigh_log.h"

#include <algorithm>
#include <map>

#include "npu_doctor/engine/kernel_faults.h"
#include "npu_doctor/rules/subject_facts.h"

namespace npu_doctor {
namespace {

constexpr size_t kMostLinesQuoted = 8;

using Claims = std::vector<const Claim*>;

bool isError(const Claim* claim) { return claim->message->signature().severity == Severity::Error; }

/// Whether a line says only where the run failed, or is a general message that still has several possible causes.
bool leavesCauseOpen(const Claim& claim) {
  if (claim.rules.empty()) return false;
  if (claim.rules.front()->tellsOnlyWhere) return true;
  return claim.message->is(Signature::Kind::Generic) && claim.rules.size() > 1 && !claim.message->namesSomething();
}

bool namesFileAtFailure(const Claim* claim) {
  return claim->message->namesSomething() && claim->message->hit->nearFailure && !claim->rules.empty() &&
         !leavesCauseOpen(*claim);
}

/// Whether the board has ruled out one of a line's candidates.
bool hasRefuted(const Claim& claim, const Rule& rule) {
  return contains(claim.message->signature().candidates, &rule) && !contains(claim.rules, &rule);
}

/// Whether a line names a failure of the cause, or one that follows from it.
bool accountsFor(const Cause& cause, const Message& message) {
  const Signature& signature = message.signature();
  // A line that names the placement tells only how the model fared, which follows from any fault of the model.
  const bool tellsPlacement =
      std::ranges::any_of(signature.checks, [](const Link<Check>& check) { return check->isMeasured(); });
  if (tellsPlacement && cause.rule->area == Area::Model && cause.severity > Severity::Info) return true;
  if (cause.idle || (!cause.failures.empty() && cause.failures.front()->check().isMeasured())) return false;

  std::optional<bool> sameSubject;
  for (const Observation* failure : cause.failures) {
    if (const std::optional<bool> same = nameTheSame(message.names, failure->names))
      sameSubject = sameSubject.value_or(false) || *same;
  }
  if (sameSubject.value_or(false)) return true;
  // A pack's own signature knows its stack. A common one may be about anything on the system.
  if (contains(signature.candidates, cause.rule) && (!sameSubject || signature.pack != kCommonPack)) return true;

  Links<Check> checks = signature.checks;
  for (const Link<Rule>& rule : signature.candidates) {
    for (const Rule::Trigger& trigger : rule->triggers) append(checks, trigger.checks);
  }
  return std::ranges::any_of(checks, [&](const Link<Check>& check) { return cause.involves(check.item); });
}

/// Pointers to causes stay valid here, because the causes are in a deque that only grows.
class LogWeigher {
 public:
  LogWeigher(const RuleSet& ruleSet, const View& view, Proposals proposals)
      : ruleSet_(ruleSet), view_(view), claims_(std::move(proposals.claims)), firstError_(proposals.firstError) {
    for (Cause& cause : foldKernelFaults(view, claims_, std::move(proposals.causes))) {
      // How a run ended is no cause of what the program printed.
      const bool tellsHowItEnded = cause.isSymptom() && !cause.support.contains(Source::Model);
      (tellsHowItEnded ? endings_ : causes_).push_back(std::move(cause));
    }
  }

  std::vector<Cause> weigh() {
    weighKernelFaults();
    if (!view_.logName.empty()) weighApplicationLog();
    weighKernelLog();
    noteHarmlessLines();
    std::vector<Cause> all(std::make_move_iterator(causes_.begin()), std::make_move_iterator(causes_.end()));
    std::ranges::move(endings_, std::back_inserter(all));
    return all;
  }

 private:
  [[nodiscard]] Claims claimsOf(Signature::Kind kind, bool fromKernel = false) const {
    Claims found;
    for (const Claim& claim : claims_) {
      if (claim.message->is(kind) && claim.message->fromKernel == fromKernel) found.push_back(&claim);
    }
    return found;
  }

  void weighApplicationLog() {
    Claims specific = claimsOf(Signature::Kind::Specific);
    // Of several signatures on one line the first decides, and those of the packs come before the common ones.
    const auto onOneLine = [](const Claim* one, const Claim* other) {
      return one->message->sequence() == other->message->sequence();
    };
    specific.erase(std::unique(specific.begin(), specific.end(), onOneLine), specific.end());
    Claims errors;
    for (const Claim* claim : specific) {
      if (isError(claim)) {
        errors.push_back(claim);
      } else {
        accept(*claim);
      }
    }
    Cause* cause = errors.empty() ? causeOfGenericLines() : &acceptErrors(errors);
    if (cause != nullptr) {
      addLaterLines(*cause);
    } else {
      noteUnrecognisedLines();
    }
  }

  /// A line that shows only where the run failed gives way to an error before it that tells why.
  Cause& acceptEarliest(const Claim& claim) {
    if (!leavesCauseOpen(claim) || causeAccountingFor(*claim.message) != nullptr) return accept(claim);
    if (firstErrorPrecedes(*claim.message) && firstError_->tellsWhy()) return acceptFirstError();
    return withFirstErrorQuoted(accept(claim));
  }

  /// A later error follows from the first, unless the board shows a fault of its own for it or another NPU printed it.
  Cause& acceptErrors(const Claims& errors) {
    Cause& first = acceptEarliest(*errors.front());
    Claims independent = {errors.front()};
    for (auto claim = errors.begin() + 1; claim != errors.end(); ++claim) {
      const Signature& signature = (*claim)->message->signature();
      const auto mayCauseIt = [&](const Claim* earlier) {
        return earlier->message->signature().accelerator.empty() ||
               earlier->message->signature().pack == signature.pack;
      };
      const Cause* own = causeAccountingFor(*(*claim)->message);
      const bool hasOwnFault = own != nullptr && !own->failures.empty() && own->message == nullptr;
      const bool ofAnotherNpu = !signature.accelerator.empty() && std::ranges::none_of(independent, mayCauseIt);
      if (!hasOwnFault && !ofAnotherNpu) continue;
      accept(**claim);
      independent.push_back(*claim);
    }
    return first;
  }

  /// Where no signature names a fault, the generic lines follow from what the board shows. Failing that, the most
  /// specific evidence speaks: a file that is named where the stack fails, then the words or codes of an error, and
  /// only then a general message. Null if nothing does.
  Cause* causeOfGenericLines() {
    const Claims generic = claimsOf(Signature::Kind::Generic);
    for (const Claim* claim : generic) {
      if (causeAccountingFor(*claim->message) != nullptr) return &withFirstErrorQuoted(accept(*claim));
    }
    const auto error = std::ranges::find(causes_, Severity::Error, &Cause::severity);
    if (error != causes_.end()) return &*error;
    const auto named = std::ranges::find_if(generic, namesFileAtFailure);
    if (named != generic.end()) return &withFirstErrorQuoted(accept(**named));
    const Claim* hint = bestHint(generic);
    if (hint != nullptr && !firstErrorSaysMoreThan(*hint)) return &withFirstErrorQuoted(accept(*hint));
    return firstError_ == nullptr ? nullptr : &acceptFirstError();
  }

  /// The first claim with a candidate that stands, or else the first that had any. It may be null.
  static const Claim* bestHint(const Claims& generic) {
    auto hint = std::ranges::find_if(generic, [](const Claim* claim) { return !claim->rules.empty(); });
    if (hint == generic.end())
      hint = std::ranges::find_if(generic,
                                  [](const Claim* claim) { return !claim->message->signature().candidates.empty(); });
    return hint == generic.end() ? nullptr : *hint;
  }

  [[nodiscard]] bool firstErrorPrecedes(const Message& message) const {
    return firstError_ != nullptr && firstError_->line.sequence < message.sequence();
  }

  [[nodiscard]] bool firstErrorSaysMoreThan(const Claim& hint) const {
    if (firstError_ == nullptr) return false;
    const Message& message = *hint.message;
    // That a program crashed, or that its delegate failed, says less than any error that the stack printed before.
    if (firstErrorPrecedes(message) && message.signature().pack == kCommonPack) return true;
    if (!firstError_->tellsWhy() || hasRefuted(hint, *firstError_->rule)) return false;
    return leavesCauseOpen(hint) || firstError_->reason.value_or(firstError_->line).sequence < message.sequence();
  }

  Cause& withFirstErrorQuoted(Cause& cause) const {
    if (firstErrorPrecedes(*cause.message))
      cause.evidence.insert(cause.evidence.begin(), {firstError_->line.source, firstError_->line.text});
    return cause;
  }

  Cause& acceptFirstError() {
    Cause& cause = addCause(*firstError_->rule, firstError_->facts);
    cause.firstError = firstError_;
    cause.likely = true;
    cause.undecided = !firstError_->tellsWhy();
    cause.area = firstError_->area;
    cause.support = {Source::Log};
    cause.evidence = firstError_->banners;
    cause.evidence.push_back({firstError_->line.source, firstError_->line.text});
    if (const std::optional<LogLine>& reason = firstError_->reason)
      addOnce(cause.evidence, {reason->source, reason->text});
    return cause;
  }

  /// The most severe of the causes so far that accounts for a line. It may be null.
  Cause* causeAccountingFor(const Message& message) {
    Cause* best = nullptr;
    for (Cause& cause : causes_) {
      if (accountsFor(cause, message) && (best == nullptr || cause.severity > best->severity)) best = &cause;
    }
    for (Cause* fault : kernelFaults_) {
      if (best == nullptr && followsFromKernelFault(*fault, message)) best = fault;
    }
    return best;
  }

  /// Makes a line evidence for the cause that accounts for it, or for a new one.
  Cause& accept(const Claim& claim) {
    const Message& message = *claim.message;
    Cause* cause = causeAccountingFor(message);
    if (cause == nullptr) {
      cause = claim.rules.empty() ? &addDisagreement(claim) : &addCauseOf(claim);
      cause->severity = message.signature().severity;
    } else if (message.is(Signature::Kind::Specific) && !contains(kernelFaults_, cause)) {
      cause->likely = false;
    }
    cause->severity = std::max(cause->severity, message.signature().severity);
    cause->support.insert(message.hit->fromTrace ? Source::Trace : Source::Log);
    if (cause->message == nullptr) cause->message = &message;
    addOnce(cause->evidence, message.line());
    for (const ListEntry& entry : message.hit->entries) {
      for (const LogLine& line : entry.lines) addOnce(cause->evidence, {line.source, line.text});
    }
    if (const std::optional<LogLine>& follower = message.hit->follower)
      addOnce(cause->evidence, {follower->source, follower->text});
    return *cause;
  }

  Cause& addCause(const Rule& rule, Facts facts = {}) {
    return causes_.emplace_back(Cause{.rule = &rule,
                                      .severity = rule.severity,
                                      .likely = rule.likely,
                                      .raised = std::move(facts),
                                      .inspection = view_.inspection});
  }

  Cause& addCauseOf(const Claim& claim) {
    Cause& cause = addCause(*claim.rules.front());
    cause.alternatives.assign(claim.rules.begin() + 1, claim.rules.end());
    cause.undecided = leavesCauseOpen(claim);
    const bool boardDidNotConfirm = view_.boardWasChecked && !cause.rule->triggers.empty();
    if (claim.rules.size() > 1 || boardDidNotConfirm || !claim.message->is(Signature::Kind::Specific))
      cause.likely = true;
    return cause;
  }

  /// The board has refuted every candidate of a line.
  Cause& addDisagreement(const Claim& claim) {
    const Message& message = *claim.message;
    const Area area = message.signature().candidates.front()->area;
    const auto named =
        std::ranges::find_if(kSubjectFacts, [&](const KnownFact& fact) { return message.names.has(fact.name); });
    const Strings about =
        named != kSubjectFacts.end() ? message.names.texts(named->name) : message.hit->captures.texts("item");
    Cause& cause = addCause(ruleSet_.rule(kBoardDisagreesRule), {{"about", about}, {"area", {nameOf(area)}}});
    cause.area = area;
    cause.evidence = {message.line()};
    append(cause.evidence, claim.against);
    return cause;
  }

  void addLaterLines(Cause& cause) const {
    for (const Claim& claim : claims_) {
      const auto quotesIt = [&](const Cause& other) { return contains(other.evidence, claim.message->line()); };
      const auto isSameLine = [&](const Message* other) { return other->line() == claim.message->line(); };
      if (claim.message->fromKernel || !isError(&claim) || cause.laterMessages.size() == kMostLinesQuoted) continue;
      if (std::ranges::none_of(causes_, quotesIt) && std::ranges::none_of(cause.laterMessages, isSameLine))
        cause.laterMessages.push_back(claim.message);
    }
  }

  void noteUnrecognisedLines() {
    std::map<uint64_t, Evidence> lines;
    for (const LogLine& line : view_.unknownErrors) lines[line.sequence] = {line.source, line.text};
    for (const Claim* claim : claimsOf(Signature::Kind::Generic))
      lines[claim->message->sequence()] = claim->message->line();
    if (lines.empty()) return;
    Cause& note = addCause(ruleSet_.rule(kUnrecognisedLogRule), {{"log", {view_.logName}}});
    for (const auto& [sequence, line] : lines) {
      if (note.evidence.size() < kMostLinesQuoted) note.evidence.push_back(line);
    }
  }

  /// A signature that knows one of the lines of a fault in the kernel's log names that fault.
  void weighKernelFaults() {
    for (Cause& cause : causes_) {
      if (!isKernelFault(cause)) continue;
      if (const Claim* claim = claimOnLinesOf(cause, claims_)) nameKernelFault(view_, cause, *claim);
      kernelFaults_.push_back(&cause);
    }
  }

  /// The kernel's log holds the whole time since boot. So a line there only confirms a fault that the board still
  /// shows, unless its signature is marked to stand alone, and then it is a warning at most. But what the kernel
  /// printed while the command ran counts like the command's own output.
  void weighKernelLog() {
    for (const Claim* claim : claimsOf(Signature::Kind::Specific, true)) {
      const Message& message = *claim->message;
      if (message.hit->duringRun && message.signature().standalone && !claim->rules.empty()) {
        accept(*claim);
      } else if (Cause* cause = causeAccountingFor(message)) {
        addOnce(cause->kernelLines, message.line());
        cause->support.insert(Source::KernelLog);
        if (message.signature().candidates.front() == cause->rule && !contains(kernelFaults_, cause))
          cause->likely = false;
      } else if (message.signature().standalone && !claim->rules.empty()) {
        Cause& added = accept(*claim);
        added.support = {Source::KernelLog};
        added.severity = std::min(added.severity, Severity::Warning);
      }
    }
  }

  void noteHarmlessLines() {
    std::vector<Evidence> lines;
    for (const Message& message : view_.messages) {
      if (message.is(Signature::Kind::Harmless))
        lines.push_back({message.hit->line.source, message.hit->line.text + " -- " + message.signature().meaning});
    }
    if (lines.empty()) return;
    addCause(ruleSet_.rule(kHarmlessLinesRule), {{"count", {std::to_string(lines.size())}}}).evidence = lines;
  }

  const RuleSet& ruleSet_;
  const View& view_;
  const std::vector<Claim> claims_;
  const FirstError* firstError_;
  std::deque<Cause> causes_;
  std::deque<Cause> endings_;
  std::vector<Cause*> kernelFaults_;
};

}  // namespace

std::vector<Cause> weighLogs(const RuleSet& ruleSet, const View& view, Proposals proposals) {
  return LogWeigher(ruleSet, view, std::move(proposals)).weigh();
}

}  // namespace npu_doctor
