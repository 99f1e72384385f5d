#include <algorithm>
#include <map>

#include "npu_doctor/engine/decide.h"

namespace npu_doctor {
namespace {

/// Whether a line that shows the NPU taking a model makes a complaint about a library irrelevant. The program got past
/// it, or it is some other program's. A load that fails later still counts if its line says that it is fatal.
bool wentOnAfter(const Message& complaint, const Message& success) {
  const Signature& signature = complaint.signature();
  if (signature.pack != kCommonPack || signature.severity != Severity::Error || complaint.hit->fromTrace) return false;
  if (!signature.candidates.empty() && signature.candidates.front()->area != Area::Library) return false;
  return complaint.sequence() < success.sequence() ||
         (complaint.is(Signature::Kind::Generic) && !signature.candidates.empty());
}

bool isExcused(const View& view, const Message& message) {
  return std::ranges::any_of(view.messages, [&](const Message& other) {
    if (other.fromKernel != message.fromKernel) return false;
    if (other.is(Signature::Kind::Harmless)) return other.sequence() == message.sequence();
    return other.is(Signature::Kind::Success) && wentOnAfter(message, other);
  });
}

/// A check of a library also vouches for all that the library needs.
bool vouchesFor(const Message& message, const Observation& result) {
  if (!message.names.has("library")) return nameTheSame(message.names, result.names).value_or(false);
  Strings loaded = result.outcome().facts.texts("libraries");
  loaded.push_back(baseName(result.outcome().facts.text("path")));
  return contains(loaded, baseName(message.names.text("library")));
}

/// Whether the checks of a stage see every fault of an area.
bool seesAllOf(Stage stage, Area area) {
  static const std::map<Area, Stage> kStageOf = {{Area::DeviceTree, Stage::DeviceTree},
                                                 {Area::KernelModule, Stage::Driver},
                                                 {Area::Firmware, Stage::Firmware},
                                                 {Area::DeviceNode, Stage::DeviceNode}};
  return kStageOf.contains(area) && kStageOf.at(area) == stage;
}

/// Whether a result would have failed if the rule were the cause of the line.
bool wouldShow(const Message& message, const Rule& rule, const Observation& result) {
  const Check& check = result.check();
  const Facts& captures = message.hit->captures;
  const bool namedBySignature = contains(message.signature().checks, &check);
  if (!result.judged || check.isMeasured()) return false;
  if (captures.has("item") && !result.result->key.empty() && captures.text("item") != result.result->key) return false;
  // A rule that is only ever inferred is for what the checks cannot see, such as a device that is busy.
  if (rule.triggers.empty()) return !rule.likely && namedBySignature && seesAllOf(check.stage, rule.area);
  if (!rule.concerns(check)) return false;
  // The path of a node in the device tree cannot be compared with the path of a file.
  const bool subjectsCompare = message.namesSomething() && result.passed() && check.stage != Stage::DeviceTree;
  if (!subjectsCompare) return rule.names(check) || namedBySignature;
  if (vouchesFor(message, result)) return true;
  // Otherwise the check must be the rule's own, and must not be about something else than the line names.
  return rule.names(check) && !result.outcome().facts.has("libraries") &&
         nameTheSame(message.names, result.names).value_or(true);
}

/// What the board's checks say to one possible cause of a line.
struct BoardsAnswer {
  const Observation* refuting = nullptr;  ///< It passes, and would fail if the rule were the cause.
  bool unlikely = false;                  ///< The checks that raise the rule do not apply to this system.
};

BoardsAnswer askBoard(const View& view, const Message& message, const Rule& rule) {
  BoardsAnswer answer;
  for (const Observation& result : view.results) {
    if (!wouldShow(message, rule, result)) continue;
    if (result.failed() || result.outcome().status == Status::Unknown) return {};
    if (result.passed() && answer.refuting == nullptr) answer.refuting = &result;
    if (result.outcome().status == Status::Skip && rule.names(result.check())) answer.unlikely = true;
  }
  return answer;
}

void narrowDown(const View& view, Claim& claim) {
  const Message& message = *claim.message;
  // A rule's condition may ask for a fact that only a check has, so conditions alone never rule out every candidate.
  const bool conditionsDecide = message.impossible.size() < claim.rules.size();
  std::vector<const Rule*> standing;
  std::vector<const Rule*> unlikely;
  for (const Rule* rule : claim.rules) {
    const BoardsAnswer answer = askBoard(view, message, *rule);
    if (answer.refuting != nullptr) {
      addOnce(claim.against, {"the board", answer.refuting->outcome().detail});
    } else if (!conditionsDecide || !contains(message.impossible, rule)) {
      (answer.unlikely ? unlikely : standing).push_back(rule);
    }
  }
  append(standing, unlikely);
  claim.rules = standing;
}

/// An inference that gave the right outputs has used its accelerator, from the device tree to its runtime's files. It
/// says nothing about the next boot, another runtime, the user's program or another model.
bool wasExercisedBy(const Observation& inference, const Observation& failure) {
  const Stage stage = failure.check().stage;
  if (failure.accelerator != inference.accelerator || stage < Stage::DeviceTree || stage > Stage::Model) return false;
  if (stage == Stage::Application) return false;
  return failure.runtimes.empty() ||
         std::ranges::find_first_of(failure.runtimes, inference.runtimes) != failure.runtimes.end();
}

bool isRefutedByInference(const View& view, const Cause& cause) {
  return std::ranges::all_of(cause.failures, [&](const Observation* failure) {
    return std::ranges::any_of(view.results, [&](const Observation& inference) {
      return inference.result->measured.provesItWorks && wasExercisedBy(inference, *failure);
    });
  });
}

}  // namespace

Proposals refute(const View& view, Proposals proposals) {
  std::erase_if(proposals.claims, [&](const Claim& claim) { return isExcused(view, *claim.message); });
  for (Claim& claim : proposals.claims) narrowDown(view, claim);
  // A program that ended well has got past any error that no signature knows to be fatal, unless it met that
  // error on every frame.
  if (view.programSucceeded && proposals.firstError != nullptr && !proposals.firstError->repeats)
    proposals.firstError = nullptr;
  for (Cause& cause : proposals.causes) cause.refutedByInference = isRefutedByInference(view, cause);
  return proposals;
}

}  // namespace npu_doctor
