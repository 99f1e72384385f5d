#include "npu_doctor/engine/kernel_faults.h"

#include <algorithm>
#include <array>
#include <utility>

namespace npu_doctor {
namespace {

bool isOfKernelLog(const Observation* result) {
  return result->check().probe != nullptr && result->check().probe->name == kKernelLogProbeName;
}

/// The kernel's result in a cause, before or after a signature has named it. It may be null.
const Observation* kernelResultOf(const Cause& cause) {
  for (const auto* results : {&cause.failures, &cause.following}) {
    if (const auto found = std::ranges::find_if(*results, isOfKernelLog); found != results->end()) return *found;
  }
  return nullptr;
}

bool quotesLineOf(const Cause& fault, const Message& message) {
  const Observation* result = kernelResultOf(fault);
  if (result == nullptr) return false;
  const std::optional<LogLine>& follower = message.hit->follower;
  return contains(result->outcome().evidence, message.line()) ||
         (follower && contains(result->outcome().evidence, Evidence{follower->source, follower->text}));
}

/// The root of an error that the board's checks show on the kernel's side of the same accelerator, or else null.
const Observation* rootBeside(const Cause& fault, const Cause& other) {
  if (other.failures.empty() || other.severity != Severity::Error || other.accelerator() != fault.accelerator())
    return nullptr;
  const Observation* root = other.failures.front();
  return !root->check().isMeasured() && root->check().stage <= Stage::DeviceNode ? root : nullptr;
}

/// Whether a failure only tells that a driver or a processor is not at work, and not why. A rule with a condition
/// knows more than that, unless it is about a device node.
bool isMereEffect(const Observation& root) {
  const Check& check = root.check();
  if (check.probe == nullptr || check.stage < Stage::Driver || root.origin() != Origin::Effect) return false;
  return check.stage == Stage::DeviceNode || root.rule->when.parts.empty();
}

/// Leaves `folded` without failures, which marks it for removal.
void foldInto(Cause& cause, Cause& folded) {
  append(cause.following, std::exchange(folded.failures, {}));
  append(cause.following, folded.following);
  append(cause.presumed, folded.presumed);
  cause.severityWithoutLog = std::max(cause.severityWithoutLog, folded.severityWithoutLog);
  cause.support.insert(folded.support.begin(), folded.support.end());
}

void foldOne(Cause& fault, const Claim* claim, std::vector<Cause>& causes) {
  const auto explanation = std::ranges::find_if(causes, [&](const Cause& other) {
    if (claim != nullptr && !other.failures.empty() && !other.idle && contains(claim->rules, other.rule)) return true;
    const Observation* root = rootBeside(fault, other);
    return root != nullptr && root->check().stage <= Stage::Firmware && !isMereEffect(*root);
  });
  if (explanation != causes.end()) {
    for (const Evidence& line : fault.failures.front()->outcome().evidence) addOnce(explanation->kernelLines, line);
    explanation->severity = std::max(explanation->severity, fault.severity);
    return foldInto(*explanation, fault);
  }
  for (Cause& other : causes) {
    const Observation* root = rootBeside(fault, other);
    if (root != nullptr && isMereEffect(*root) && fault.severity == Severity::Error) foldInto(fault, other);
  }
}

}  // namespace

bool isKernelFault(const Cause& cause) { return !cause.failures.empty() && isOfKernelLog(cause.failures.front()); }

std::vector<Cause> foldKernelFaults(const View& view, const std::vector<Claim>& claims, std::vector<Cause> causes) {
  for (Cause& fault : causes) {
    if (!isKernelFault(fault)) continue;
    const bool wasGiven = fault.failures.front()->result->measured.fromGivenLog;
    fault.support = {wasGiven ? Source::Log : Source::KernelLog};
    if (wasGiven) fault.severityWithoutLog = Severity::Info;
    const Claim* claim = claimOnLinesOf(fault, claims);
    if (fault.severity == Severity::Info) {
      // A note would only repeat what a signature says of the same line.
      if (claim != nullptr) fault.failures.clear();
      continue;
    }
    foldOne(fault, claim, causes);
    // The log may be of an earlier boot.
    if (wasGiven && view.boardWasChecked && fault.following.empty()) fault.likely = true;
  }
  std::erase_if(causes, [](const Cause& cause) { return cause.failures.empty(); });
  return causes;
}

const Claim* claimOnLinesOf(const Cause& fault, const std::vector<Claim>& claims) {
  const Claim* best = nullptr;
  for (const Claim& claim : claims) {
    const Message& message = *claim.message;
    if (claim.rules.empty() || !message.is(Signature::Kind::Specific) || !quotesLineOf(fault, message)) continue;
    if (claim.rules.front()->tellsOnlyWhere) continue;
    if (best == nullptr || message.signature().severity > best->message->signature().severity) best = &claim;
  }
  return best;
}

void nameKernelFault(const View& view, Cause& fault, const Claim& claim) {
  const Observation* result = fault.failures.front();
  fault.rule = claim.rules.front();
  fault.alternatives.assign(claim.rules.begin() + 1, claim.rules.end());
  const bool boardDidNotConfirm = view.boardWasChecked && !fault.rule->triggers.empty();
  fault.likely = fault.rule->likely || claim.rules.size() > 1 || boardDidNotConfirm;
  fault.message = claim.message;
  fault.evidence = result->outcome().evidence;
  if (!contains(fault.evidence, claim.message->line()))
    fault.evidence.insert(fault.evidence.begin(), claim.message->line());
  fault.following.insert(fault.following.begin(), result);
  fault.failures.clear();
}

bool followsFromKernelFault(const Cause& fault, const Message& message) {
  if (quotesLineOf(fault, message)) return true;
  const Signature& signature = message.signature();
  const Observation* result = kernelResultOf(fault);
  if (result == nullptr || fault.severity != Severity::Error) return false;
  if (!signature.accelerator.empty() && signature.accelerator != result->accelerator) return false;
  if (message.is(Signature::Kind::Generic)) return true;
  constexpr std::array kKernelAreas = {Area::DeviceTree, Area::KernelModule, Area::Firmware, Area::DeviceNode};
  return !signature.accelerator.empty() && std::ranges::any_of(signature.candidates, [&](const Link<Rule>& rule) {
    return rule->tellsOnlyWhere || contains(kKernelAreas, rule->area);
  });
}

}  // namespace npu_doctor
