#include "npu_doctor/observe/observe.h"

#include "npu_doctor/engine/kernel_faults.h"
#include "npu_doctor/observe/command_results.h"
#include "npu_doctor/observe/comparison_results.h"
#include "npu_doctor/observe/inference_results.h"
#include "npu_doctor/observe/kernel_results.h"
#include "npu_doctor/observe/model_placement.h"
#include "npu_doctor/observe/npu_use.h"
#include "npu_doctor/observe/request_results.h"
#include "npu_doctor/observe/runtimes.h"
#include "npu_doctor/observe/view_builder.h"

namespace npu_doctor {
namespace {

/// There is always one, whose path is empty if no model was given.
std::vector<NamedModel> modelsOf(const RuleSet& ruleSet, const Subject& subject) {
  const Question& question = subject.question;
  if (question.inquiry == Inquiry::Model) return question.models;
  std::vector<NamedModel> models;
  if (!question.model.empty()) {
    for (const std::string& path :
         modelsAt(subject.parts.root, question.model, ruleSet.table("places").column("models")))
      models.push_back({path, path});
  }
  if (models.empty()) models.push_back({question.model, question.model});
  return models;
}

/// Whether `model` asks about the system at hand, and not about another SoC, stack or release.
bool asksAbout(const RuleSet& ruleSet, const Question& question, const Inspection& board,
               const Accelerator& accelerator) {
  const Soc* soc = givenSoc(ruleSet, question);
  return question.release.empty() && (soc == nullptr || soc == board.given.soc) &&
         (question.stack.empty() || isNamed(accelerator, lower(question.stack)));
}

/// Observes for one account.
class Observer {
 public:
  Observer(const RuleSet& ruleSet, const Subject& subject, Observed& all, View& view)
      : ruleSet_(ruleSet),
        subject_(subject),
        question_(subject.question),
        all_(all),
        view_(view),
        builder_(ruleSet, view) {}

  void observe(const SystemParts& parts, const KeptOutcomes& kept) {
    view_.inspection = all_.inspections.size();
    for (const NamedModel& model : modelsOf(ruleSet_, subject_)) {
      const bool isFirst = all_.inspections.size() == view_.inspection;
      Subject one{
          parts,
          {.soc = question_.soc, .model = model.path, .backend = question_.backend, .required = question_.required},
          subject_.observed,
          kept};
      // For `model`, --soc chooses the operator table and says nothing about the system at hand.
      if (question_.inquiry == Inquiry::Model) one.question.soc.clear();
      // The devices are opened once, however many models there are.
      one.parts.active = parts.active && isFirst;
      one.kept.prefix = isFirst ? "" : model.path + ": ";
      Inspection& inspection = all_.inspections.emplace_back(ruleSet_, one);
      const std::vector<const Check*> checks = checksToJudge(inspection);
      const bool speaksForSystem = isFirst && question_.inquiry != Inquiry::Model;
      if (speaksForSystem) supplyMeasurements(inspection);
      if (!model.path.empty()) supplyResultsOfModel(inspection, model);
      for (const Check* check : checks) inspection.checks.resultsOf(*check);
      if (speaksForSystem && inspection.checks.backend() != "cpu")
        supply(inspection, "any-runtime", lackOfAnyRuntime(inspection));
      builder_.addResults(inspection, all_.inspections.size() - 1, checks);
    }
    Inspection& first = all_.inspections[view_.inspection];
    view_.boardWasChecked = !first.accelerators.active.empty();
    view_.programSucceeded = programSucceeded();
    builder_.addLogs(first, subject_.observed.log ? &*subject_.observed.log : nullptr);
  }

 private:
  [[nodiscard]] bool isOwnView() const { return &view_ == &all_.view; }

  [[nodiscard]] bool programSucceeded() const {
    const Observations& observed = subject_.observed;
    return observed.command && observed.command->wentOn() &&
           std::ranges::none_of(observed.inferences, &Inference::wentWrong);
  }

  [[nodiscard]] bool holdsModelAgainst(const Inspection& board, const std::string& accelerator) const {
    return std::ranges::any_of(board.accelerators.active, [&](const ActiveAccelerator& active) {
      if (!accelerator.empty() && active.accelerator->id != accelerator) return false;
      return question_.inquiry != Inquiry::Model || asksAbout(ruleSet_, question_, board, *active.accelerator);
    });
  }

  [[nodiscard]] std::vector<const Check*> checksToJudge(const Inspection& inspection) const {
    if (question_.inquiry != Inquiry::Model) return judgedChecks(ruleSet_.items(), inspection.accelerators);
    std::vector<const Check*> checks;
    for (const Check& check : ruleSet_.items().checks) {
      if (check.stage != Stage::Model || check.role == Check::Role::Observation) continue;
      if (check.accelerator.empty() || holdsModelAgainst(inspection, check.accelerator)) checks.push_back(&check);
    }
    return checks;
  }

  void supply(Inspection& inspection, std::string_view probe, const std::vector<Result>& results) const {
    if (results.empty()) return;
    for (const Check& check : ruleSet_.items().checks) {
      if (check.probe != nullptr && check.probe->name == probe) inspection.checks.supply(check, results);
    }
  }

  void supplyMeasurements(Inspection& board) {
    const Observations& observed = subject_.observed;
    std::vector<KernelTrouble> troubles;
    if (!board.accelerators.active.empty()) troubles = scanKernelLog(ruleSet_, board, subject_);
    supply(board, "given-soc", contradictedSoc(givenSoc(ruleSet_, question_), board.given.soc));
    supply(board, "requirement", unmetRequirements(board.accelerators));
    supply(board, "host-libraries", resultsOfHostLibraries(observed.librariesOfHost));
    if (observed.reference) supply(board, "reference", {resultOfReference(*observed.reference)});
    if (question_.inquiry == Inquiry::Selftest) {
      supply(board, kKernelLogProbeName, kernelResults(ruleSet_, board, observed, troubles, {}));
      supply(board, "inference", inferenceResults(ruleSet_, board, observed.inferences));
      return supply(board, "inference-time", inferenceTimeResults(ruleSet_, board, observed.inferences));
    }

    const std::vector<NpuUse> uses = usesOfNpu(ruleSet_, board, observed);
    supply(board, kKernelLogProbeName, kernelResults(ruleSet_, board, observed, troubles, uses));
    supply(board, "npu-use", useResults(ruleSet_, board, uses, observed.command ? &*observed.command : nullptr));
    if (isOwnView()) all_.uses = uses;
    if (!observed.command) return;
    supply(board, "command", {endingOf(*observed.command)});
    supply(board, "kernel-wait", waitOfCommand(*observed.command));
    supply(board, "left-running", processesLeftBy(*observed.command));
  }

  void supplyResultsOfModel(Inspection& board, const NamedModel& model) {
    const bool isHeld = holdsModelAgainst(board, "");
    if (!isHeld && question_.inquiry != Inquiry::Model) return;
    const std::string backend = board.checks.backend();
    if (const std::string format = formatOfModel(board); isHeld && !format.empty() && backend != "cpu")
      supply(board, "model-runtime", lackOfRuntimeFor(board, model, format));
    if (globMatches("cpu|gpu", backend)) return;
    PlacedModel placed;
    // The result says why there is no placement, so a read that failed need not be listed again.
    static_cast<void>(board.checks.reads().capture([&] { placed = placeModel(ruleSet_, board, question_, model); }));
    supply(board, "placement", placed.results);
    supply(board, "node-count", countsThatDiffer(subject_.observed, placed.placements));
    if (!isOwnView()) return;
    all_.comparesStacks = all_.comparesStacks || placed.isComparison;
    std::ranges::move(placed.placements, std::back_inserter(all_.placements));
  }

  /// It is empty unless the model is valid.
  [[nodiscard]] std::string formatOfModel(Inspection& board) const {
    const auto& checks = ruleSet_.items().checks;
    const auto check = std::ranges::find(checks, kModelCheck, &Check::id);
    const Result& result = board.checks.resultsOf(*check).front();
    return result.passed() ? result.outcome.facts.text("format") : "";
  }

  const RuleSet& ruleSet_;
  const Subject& subject_;
  const Question& question_;
  Observed& all_;
  View& view_;
  ViewBuilder builder_;
};

}  // namespace

Observed observe(const RuleSet& ruleSet, const Subject& subject) {
  Observed all;
  Observer(ruleSet, subject, all, all.view).observe(subject.parts, subject.kept);
  if (!subject.parts.invoker) return all;
  SystemParts asInvoker = subject.parts;
  asInvoker.account = *std::exchange(asInvoker.invoker, std::nullopt);
  Observer(ruleSet, subject, all, all.ofInvoker.emplace()).observe(asInvoker, {.assumed = subject.kept.assumed});
  return all;
}

Observed observeLog(const RuleSet& ruleSet, const Question& question, const Observations& observations) {
  Observed all;
  Inspection& inspection = all.inspections.emplace_back(ruleSet, question, observations);
  ViewBuilder builder(ruleSet, all.view);
  for (const Check& check : ruleSet.items().checks) {
    if (check.probe == nullptr || check.probe->name != kKernelLogProbeName) continue;
    inspection.checks.supply(check, kernelResults(ruleSet, inspection, observations, {}, {}));
    builder.addResults(inspection, 0, {&check});
  }
  builder.addLogs(inspection, observations.log ? &*observations.log : nullptr);
  return all;
}

}  // namespace npu_doctor
