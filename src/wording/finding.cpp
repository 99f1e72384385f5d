#include "npu_doctor/wording/finding.h"

#include <fmt/format.h>

#include <array>

#include "npu_doctor/checks/fact_scope.h"
#include "npu_doctor/observe/comparison_results.h"
#include "npu_doctor/rules/subject_facts.h"
#include "npu_doctor/system/files/packages.h"
#include "npu_doctor/wording/confirmation.h"
#include "npu_doctor/wording/fixes.h"
#include "npu_doctor/wording/log_evidence.h"
#include "npu_doctor/wording/model_names.h"

namespace npu_doctor {
namespace {

std::string prefixOf(Cause::Caveat caveat) {
  switch (caveat) {
    case Cause::Caveat::NotInUse:
      return "Not in use here: ";
    case Cause::Caveat::OnlyUnderSudo:
      return "Only in sudo's environment: ";
    case Cause::Caveat::OnlyWithoutSudo:
      return "Works only for root: ";
    case Cause::Caveat::None:
      break;
  }
  return "";
}

std::string firstOwn(const FactScope& scope, const Strings& facts) {
  for (const std::string& fact : facts) {
    if (const Read<Values> values = scope.own(fact)) return values->front().text;
  }
  return "";
}

class FindingWriter {
 public:
  FindingWriter(const RuleSet& ruleSet, const Question& question, const Observations& observed, Inspection& inspection,
                const Cause& cause)
      : ruleSet_(ruleSet),
        question_(question),
        observed_(observed),
        inspection_(inspection),
        cause_(cause),
        text_(ruleSet.textOf(*cause.rule)),
        scope_(scopeOf(inspection, cause)),
        fixWriter_(ruleSet, inspection, scope_) {}

  Finding write() {
    const Rule& rule = *cause_.rule;
    finding_.rule = rule.id;
    finding_.subject = subject();
    finding_.accelerator = cause_.accelerator();
    const std::vector<ActiveAccelerator>& active = inspection_.accelerators.active;
    if (finding_.accelerator.empty() && active.size() == 1) finding_.accelerator = active.front().accelerator->id;
    finding_.severity = cause_.severity;
    finding_.likely = cause_.likely;
    finding_.area = cause_.area.value_or(rule.area);
    finding_.title = prefixOf(cause_.caveat) + (cause_.idle ? text_.idleTitle : text_.title).prose(scope_);
    finding_.explanation = text_.explanation.prose(scope_);
    finding_.fixes = fixWriter_.fixes(text_, cause_);
    addSearchForOperator();
    for (Finding::Fix& fix : finding_.fixes) {
      for (std::string& command : fix.commands) command = onSameStack(command, question_);
    }
    finding_.verify = confirmation(text_);
    finding_.sources = text_.sources;
    addEvidence();
    addConsequences();
    addNames();
    addOrigin();
    for (const Rule* other : cause_.alternatives) {
      const RuleText its = ruleSet_.textOf(*other);
      finding_.alternatives.push_back({other->id, its.title.prose(scope_), confirmation(its)});
    }
    if (cause_.isUnexplained()) leaveCauseOpen();
    return std::move(finding_);
  }

 private:
  static FactScope scopeOf(Inspection& inspection, const Cause& cause) {
    FactScope scope(inspection.checks, cause.failures.empty() ? nullptr : cause.failures.front()->result,
                    cause.message == nullptr ? nullptr : cause.message->hit);
    for (const Observation* failure : cause.failures) scope.merged.push_back(failure->result);
    scope.raised = cause.raised;
    return scope;
  }

  /// A rule that is only the first of several guesses gives up its title, and heads the list of what to check.
  void leaveCauseOpen() {
    constexpr std::string_view kNoReason = "I see where it failed, but not why";
    finding_.unexplained = true;
    if (cause_.rule->tellsOnlyWhere || cause_.firstError != nullptr) {
      finding_.title = fmt::format("{}. {}", finding_.title, kNoReason);
      return;
    }
    finding_.alternatives.insert(finding_.alternatives.begin(), {finding_.rule, finding_.title, finding_.verify});
    finding_.title = kNoReason;
    finding_.explanation =
        "Several faults lead to this message, and nothing else in the log chooses between them. The advice is for the "
        "first of those that are listed below.";
  }

  [[nodiscard]] std::string subject() const {
    Strings words = textsOf(text_.subject.values(scope_).valueOr());
    for (const KnownFact& fact : kSubjectFacts) {
      if (words.empty()) words = scope_.ownTexts(fact.name);
    }
    if (words.empty()) words = scope_.ownTexts("file");
    // A waiver for one library must not cover another that the same file lacks.
    append(words, scope_.ownTexts("also_missing"));
    // A waiver names a model as it was typed, so that it holds wherever the files are checked out.
    for (const NamedModel& model : question_.models) std::ranges::replace(words, model.path, model.shown);
    return join(words, " ");
  }

  [[nodiscard]] std::vector<TypedOption> impliedOptions() const {
    std::vector<TypedOption> options;
    if (const System* system = inspection_.system.get()) {
      const Account& account = system->parts().account;
      options.push_back({"--service", {account.unit}});
      if (account.unit.empty() && !system->isRunning() && account.uid != 0)
        options.push_back({"--user", {account.name}});
      if (account.unit.empty() && !question_.typed.has("--pid")) options.push_back({"--app", {system->parts().app}});
    }
    append(options,
           {{"--model", {question_.model}}, {"--backend", {question_.backend}}, {"--require", question_.required}});
    std::erase_if(options, [](const TypedOption& option) { return join(option.values).empty(); });
    return options;
  }

  /// The confirmation leaves a log out where it can, so it must fail on what the checks alone show.
  [[nodiscard]] FaultToConfirm faultToConfirm() const {
    FaultToConfirm fault{cause_.severity, !cause_.failures.empty(), impliedOptions()};
    const bool logRaisedIt = question_.typed.has("--log") && cause_.severityWithoutLog < cause_.severity;
    if (!logRaisedIt || !fault.shownByChecks) return fault;
    fault.shownByChecks = cause_.severityWithoutLog > Severity::Info;
    if (fault.shownByChecks) fault.severity = cause_.severityWithoutLog;
    return fault;
  }

  [[nodiscard]] std::string confirmation(const RuleText& text) const {
    std::string ofRule;
    for (const Template& choice : text.verify) {
      if (ofRule.empty()) ofRule = choice.command(scope_).valueOr();
    }
    const std::string command = confirmationFor(ofRule, faultToConfirm(), question_);
    const System* system = inspection_.system.get();
    const bool wasAskedWithSudo = system != nullptr && system->parts().thisMachine && system->parts().invoker;
    if (wasAskedWithSudo && command.starts_with("npu-doctor ")) return "sudo " + command;
    return command.empty() ? command : fixWriter_.withSudo(command);
  }

  void addEvidence() {
    const auto add = [&](const std::vector<Evidence>& more) {
      for (const Evidence& evidence : more) addOnce(finding_.evidence, evidence);
    };
    for (const Observation* failure : cause_.failures) {
      const Outcome& outcome = failure->outcome();
      if (outcome.evidence.empty() && !failure->check().isMeasured()) add({{failure->check().title, outcome.detail}});
      add(outcome.evidence);
    }
    add(cause_.evidence);
    if (cause_.firstError != nullptr) {
      if (const auto library = libraryThatPrints(inspection_, cause_.firstError->message)) add({*library});
    }
    if (observed_.log) addDecodedCodes(*observed_.log);
    add(cause_.kernelLines);
    const bool isAboutFile = contains(std::array{Area::Library, Area::Firmware, Area::KernelModule}, cause_.rule->area);
    if (isAboutFile && inspection_.system && !cause_.failures.empty() && cause_.severity > Severity::Info)
      addPackages();
    if (!observed_.reference) return;
    std::vector<Difference> blamed = observed_.reference->differences;
    std::erase_if(blamed, [&](const Difference& one) { return one.rule != finding_.rule; });
    add(evidenceOf(blamed, "in the reference"));
  }

  void addDecodedCodes(const ScannedLog& log) {
    const bool faultIsNamed = cause_.message != nullptr && cause_.message->is(Signature::Kind::Specific);
    const DecodedCodes codes = decodeCodesIn(ruleSet_.items(), log, cause_.evidence, faultIsNamed);
    append(finding_.evidence, codes.meanings);
    if (codes.usualCause.empty() || !cause_.failures.empty()) return;
    // Where no signature knows the line, the code's usual cause is the second best advice that there is.
    std::vector<Finding::Fix>& fixes = finding_.fixes;
    const bool comesEarly = cause_.message == nullptr && !fixes.empty();
    fixes.insert(comesEarly ? fixes.begin() + 1 : fixes.end(), {Place::Board, codes.usualCause, {}});
  }

  void addPackages() {
    const System& system = *inspection_.system;
    const std::string file = firstOwn(scope_, {"file", "library", "name"});
    Strings package = split(firstOwn(scope_, {"yocto"}));
    if (package.empty()) package = split(scope_.textOfTable(ruleSet_.table("package"), "yocto"), ", ");
    const auto add = [&](const std::optional<SourceText>& seen) {
      if (seen) finding_.evidence.push_back({seen->source, seen->text});
    };
    if (!file.empty()) add(packageOwning(system.root(), file));
    if (!package.empty()) add(manifestEntry(system.root(), system.parts().manifest, package.front()));
  }

  /// A line of the runtime's output, or the trace of its crash, does not tell which operator of the model causes it.
  void addSearchForOperator() {
    for (const Observation* consequence : cause_.following) {
      const Facts& facts = consequence->outcome().facts;
      if (!cause_.failures.empty() || facts.text("can_locate") != "true") continue;
      const std::string model = facts.has("path") ? " --model " + shellQuote(facts.text("path")) : "";
      const Finding::Fix search{
          Place::Board, "Search for the fewest operators that show it.", {"npu-doctor selftest" + model + " --locate"}};
      finding_.fixes.insert(cause_.likely ? finding_.fixes.begin() : finding_.fixes.end(), search);
    }
  }

  /// They stand in the order in which they happen: on the board, in the log, and at the end of the run.
  void addConsequences() {
    std::vector<Finding::Consequence>& all = finding_.consequences;
    for (const Observation* one : cause_.following) {
      if (!one->check().isMeasured()) addOnce(all, {one->result->id(), one->outcome().detail});
    }
    for (const Message* message : cause_.laterMessages)
      addOnce(all, {"log", fmt::format("{}: {}", baseName(message->hit->line.source), message->hit->line.text)});
    for (const Observation* one : cause_.following) {
      if (!one->result->measured.asConsequence.empty())
        addOnce(all, {one->check().id, one->result->measured.asConsequence});
    }
  }

  void addNames() {
    finding_.atFault = split(finding_.subject);
    for (const Reference* reference : text_.title.references())
      append(finding_.atFault, textsOf(scope_.lookup(*reference).valueOr()));
    for (const auto* observations : {&cause_.failures, &cause_.following}) {
      for (const Observation* one : *observations) {
        finding_.checks.push_back(one->result->id());
        for (const auto& [name, values] : one->outcome().facts) {
          // These two list what is in order, and where the probe merely looked.
          if (name != "libraries" && name != "searched") append(finding_.involved, textsOf(values));
        }
        for (const Evidence& evidence : one->outcome().evidence) finding_.involved.push_back(evidence.source);
      }
    }
  }

  /// A comparison with a baseline must know what to look at again.
  void addOrigin() {
    finding_.rootChecks = cause_.failures.size();
    if (!cause_.failures.empty()) {
      finding_.model = modelOfResult(*cause_.failures.front());
    } else if (!cause_.support.empty() || cause_.message != nullptr || cause_.firstError != nullptr) {
      finding_.shownByLog = cause_.support.contains(Source::KernelLog) ? kKernelLog : kProgramLog;
    }
  }

  const RuleSet& ruleSet_;
  const Question& question_;
  const Observations& observed_;
  Inspection& inspection_;
  const Cause& cause_;
  const RuleText text_;
  const FactScope scope_;
  const FixWriter fixWriter_;
  Finding finding_;
};

}  // namespace

Finding describe(const RuleSet& ruleSet, const Question& question, const Observations& observed,
                 std::deque<Inspection>& inspections, const Cause& cause) {
  Finding finding = FindingWriter(ruleSet, question, observed, inspections[cause.inspection], cause).write();
  for (const Cause& presumed : cause.presumed)
    finding.presumed.push_back(describe(ruleSet, question, observed, inspections, presumed));
  return finding;
}

Finding describeRaised(const RuleSet& ruleSet, const std::string& id, const Facts& facts) {
  const Rule& rule = ruleSet.rule(id);
  std::deque<Inspection> withoutBoard;
  withoutBoard.emplace_back(ruleSet, Question(), Observations());
  return describe(ruleSet, {}, {}, withoutBoard, {.rule = &rule, .severity = rule.severity, .raised = facts});
}

}  // namespace npu_doctor
