#include "npu_doctor/observe/kernel_results.h"

#include <fmt/format.h>

#include <algorithm>

#include "npu_doctor/checks/fact_scope.h"
#include "npu_doctor/checks/kernel_drivers.h"
#include "npu_doctor/checks/log_hits.h"
#include "npu_doctor/checks/private_input.h"
#include "npu_doctor/engine/kernel_faults.h"

namespace npu_doctor {
namespace {

constexpr uint64_t kLinesFromTimeOutToError = 20;

const Registration kKernelLogProbe({
    .name = std::string(kKernelLogProbeName),
    .summary = "What the kernel says about an accelerator's devices, in its own log or in the log that was given. It "
               "has a result only for a device that has had trouble.",
    .reasons = {{"probe-failed", "the driver gave the device up", Origin::Own},
                {"deferred", "its probe still waits for another device; sysfs tells this on a board", Origin::Own},
                {"start-failed", "its remote processor did not start", Origin::Own},
                {"crashed", "its remote processor crashed", Origin::Own},
                {"timed-out", "it does not answer", Origin::Own},
                {"oops", "the kernel crashed in its driver", Origin::Own},
                {"failed-earlier", "it failed before this command, and its driver tries anew each time", Origin::Own},
                {"passed-over", "a pass: it has worked since, or there was only one time-out", Origin::Own}},
    .facts = {{"unit", "what the table `kernel-log` calls it"},
              {"device", "its name in the kernel, if a line gives it"},
              {"words", "the message that tells most"},
              {"function", "for an oops, the driver's function, if the log has the trace"},
              {"advice", "what to check, by the table `kernel-advice`"},
              {"lone", "it is a single time-out", ValueType::Flag},
              {"recovered", "the device has started or worked since", ValueType::Flag}},
});

void markHitsOfRun(std::vector<Hit>& hits, const std::vector<Hit>& ofRun) {
  for (const Hit& recent : ofRun) {
    const auto same = std::ranges::find(hits, recent.signature, &Hit::signature);
    if (same == hits.end()) continue;
    const uint64_t sequence = same->line.sequence;
    *same = recent;
    same->line.sequence = sequence;
    same->duringRun = true;
  }
}

/// What is known of a trouble besides the kernel's own lines.
struct Circumstances {
  bool isOld = false;          ///< It is in the board's log from before the command.
  bool workedSince = false;    ///< Something other than the kernel's log shows that it has ended.
  bool programFailed = false;  ///< A program failed at the same time.
};

bool isLoneTimeOut(const KernelTrouble& trouble) {
  return trouble.kind == KernelTrouble::Kind::TimedOut && !trouble.repeated && trouble.reasons == 0;
}

std::string reasonFor(const KernelTrouble& trouble, const Circumstances& around, bool driverRetries) {
  using Kind = KernelTrouble::Kind;
  if (trouble.recovered || around.workedSince) return "passed-over";
  if (isLoneTimeOut(trouble) && !around.programFailed) return "passed-over";
  const bool endsWithItsJob = trouble.kind == Kind::TimedOut || trouble.kind == Kind::StartFailed;
  if (around.isOld && driverRetries && endsWithItsJob) return "failed-earlier";
  static const Strings kReasons = {"probe-failed", "deferred", "start-failed", "crashed", "timed-out", "oops"};
  return kReasons[static_cast<size_t>(trouble.kind)];
}

class TroubleJudge {
 public:
  TroubleJudge(const RuleSet& ruleSet, Inspection& inspection, const KernelTrouble& trouble)
      : ruleSet_(ruleSet),
        inspection_(inspection),
        trouble_(trouble),
        row_(ruleSet.table(kKernelLogTable).rows[trouble.driver]),
        accelerator_(cell("accelerator")) {}

  [[nodiscard]] Circumstances onBoard(const Observations& observed, const std::vector<NpuUse>& uses) const {
    const bool hasCommand = observed.kernelLogOfRun && observed.command;
    const bool duringRun = hasCommand && hasText(observed.kernelLogOfRun->text, trouble_.lines.back().line.text);
    const bool wasUsed = std::ranges::any_of(
        uses, [&](const NpuUse& use) { return use.accelerator == accelerator_ && use.used == Used::Yes; });
    const bool ranWell = hasCommand && !duringRun && wasUsed && observed.command->wentOn();
    const bool inferred = std::ranges::any_of(observed.inferences, [&](const Inference& inference) {
      return inference.accelerator == accelerator_ && inference.result == InferenceResult::Ok;
    });
    const bool probedSince = trouble_.kind == KernelTrouble::Kind::ProbeFailed && cell("probed") == "pass";
    return {.isOld = !duringRun,
            .workedSince = ranWell || inferred || probedSince,
            .programFailed = duringRun && !observed.command->wentOn()};
  }

  [[nodiscard]] Circumstances inLog(const ScannedLog& log) const {
    const uint64_t last = trouble_.lines.back().line.number;
    const auto followsClosely = [&](const LogLine& line) {
      return line.number > last && line.number - last <= kLinesFromTimeOutToError;
    };
    Circumstances around;
    for (const Hit& hit : log.hits) {
      const Signature& signature = *hit.signature;
      const bool isOwn = signature.accelerator == accelerator_;
      if (signature.kind == Signature::Kind::Success && isOwn && hit.line.number > last) around.workedSince = true;
      if (signature.kind == Signature::Kind::Generic && followsClosely(hit.line)) around.programFailed = true;
    }
    for (const ErrorRecord& record : log.records) {
      if (record.ofNpuStack && !record.recovered && followsClosely(record.line)) around.programFailed = true;
    }
    return around;
  }

  [[nodiscard]] Result result(const Circumstances& around) const {
    const std::string unit = cell("name");
    Outcome outcome;
    outcome.set("unit", unit)
        .set("device", trouble_.device)
        .set("function", trouble_.function)
        .set("lone", isLoneTimeOut(trouble_))
        .set("recovered", trouble_.recovered || around.workedSince);
    addWordsAndAdvice(outcome);
    for (const KernelLine& said : trouble_.lines) outcome.saw(said.line.source, said.line.text);
    const std::string reason = reasonFor(trouble_, around, cell("retries") == "true");
    const std::string detail = fmt::format("the kernel says of {}: {}", unit, outcome.facts.text("words"));
    const bool isOneOfSeveral = cell("several") == "true" && !trouble_.device.empty();
    return {.key = isOneOfSeveral ? trouble_.device : accelerator_,
            .outcome = reason == "passed-over" ? outcome.passWithNote(reason, detail) : outcome.fail(reason, detail),
            .measured = {.accelerator = accelerator_}};
  }

 private:
  [[nodiscard]] std::string cell(std::string_view column) const {
    return join(FactScope(inspection_.checks).cell(row_, column));
  }

  /// The first line that the table knows tells most, and otherwise the driver's first reason. What a driver said
  /// before a time-out does not tell why the device was silent.
  void addWordsAndAdvice(Outcome& outcome) const {
    const size_t first = trouble_.kind == KernelTrouble::Kind::TimedOut ? trouble_.reasons : 0;
    outcome.set("words", trouble_.lines[first].words);
    FactScope scope(inspection_.checks);
    const size_t end = trouble_.kind == KernelTrouble::Kind::Oops ? trouble_.reasons : trouble_.lines.size();
    for (size_t index = first; index < end; ++index) {
      const std::string& words = trouble_.lines[index].words;
      scope.raised = {{"text", {words}}, {"accelerator", {accelerator_}}};
      const std::string advice = scope.textOfTable(ruleSet_.table("kernel-advice"), "check");
      if (advice.empty()) continue;
      outcome.set("advice", advice);
      if (index < trouble_.reasons) outcome.facts.set("words", valuesFrom({words}));
      return;
    }
  }

  const RuleSet& ruleSet_;
  Inspection& inspection_;
  const KernelTrouble& trouble_;
  const Table::Row& row_;
  const std::string accelerator_;
};

}  // namespace

std::vector<KernelTrouble> scanKernelLog(const RuleSet& ruleSet, Inspection& board, const Subject& subject) {
  const Read<SourceText>& log = board.system->kernel().log();
  if (!log) return {};
  std::vector<const Signature*> signatures = signaturesOf(ruleSet);
  std::erase_if(signatures,
                [&](const Signature* one) { return !one->fromKernel || !board.accelerators.applies(*one); });
  SignatureScanner scanner(signatures, log->source, {}, kernelDriversOf(ruleSet, board));
  scanner.feed(log->text);
  ScannedLog scanned = scanner.finish();
  if (const std::optional<SourceText>& ofRun = subject.observed.kernelLogOfRun; ofRun && !scanned.hits.empty())
    markHitsOfRun(scanned.hits, scanText(signatures, *ofRun).hits);
  removeSecrets(secretFilterFor(subject.question), scanned);
  board.given.kernelHits = std::move(scanned.hits);
  return std::move(scanned.kernel.troubles);
}

std::vector<Result> kernelResults(const RuleSet& ruleSet, Inspection& inspection, const Observations& observed,
                                  const std::vector<KernelTrouble>& ofBoard, const std::vector<NpuUse>& uses) {
  std::vector<Result> results;
  const auto add = [&](const KernelTrouble& trouble, Result result) {
    // A probe that waits is routine, and on a board sysfs tells whether it still does.
    if (trouble.kind == KernelTrouble::Kind::Deferred && (inspection.system || result.passed())) return;
    const auto same = std::ranges::find(results, result.key, &Result::key);
    if (same == results.end()) {
      results.push_back(std::move(result));
    } else if (same->passed() && result.failed()) {
      *same = std::move(result);
    }
  };
  for (const KernelTrouble& trouble : ofBoard) {
    const TroubleJudge judge(ruleSet, inspection, trouble);
    add(trouble, judge.result(judge.onBoard(observed, uses)));
  }
  if (!observed.log) return results;
  for (const KernelTrouble& trouble : observed.log->kernel.troubles) {
    const Table::Row& row = ruleSet.table(kKernelLogTable).rows[trouble.driver];
    if (inspection.system && !kernelRowApplies(row, inspection)) continue;
    const TroubleJudge judge(ruleSet, inspection, trouble);
    Result result = judge.result(judge.inLog(*observed.log));
    result.measured.fromGivenLog = true;
    add(trouble, std::move(result));
  }
  return results;
}

}  // namespace npu_doctor
