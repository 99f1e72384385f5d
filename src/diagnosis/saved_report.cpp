#include "npu_doctor/diagnosis/saved_report.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "npu_doctor/base/bytes.h"
#include "npu_doctor/base/error.h"

namespace npu_doctor {
namespace {

using Json = nlohmann::json;

const char* const kNoReport = "it is JSON, but not a report of check, log, model, run or selftest";

/// Windows PowerShell's > writes UTF-16. JSON's own escapes are UTF-16 too.
std::string utf16AsJsonText(std::string_view bytes) {
  const bool little = bytes.starts_with("\xff\xfe");
  std::string text;
  for (size_t at = 2; at + 1 < bytes.size(); at += 2) {
    const uint64_t unit = bigEndian(std::string{bytes[at + (little ? 1 : 0)], bytes[at + (little ? 0 : 1)]});
    text += unit < 0x80 ? std::string(1, static_cast<char>(unit)) : fmt::format("\\u{:04x}", unit);
  }
  return text;
}

/// Null for a field that is absent.
const Json& fieldOf(const Json& object, const char* key) {
  static const Json kNull;
  const auto found = object.find(key);
  return found == object.end() ? kNull : *found;
}

std::string textOf(const Json& object, const char* key) {
  const Json& value = fieldOf(object, key);
  return value.is_null() ? "" : value.get<std::string>();
}

bool flagOf(const Json& object, const char* key) {
  const Json& value = fieldOf(object, key);
  return !value.is_null() && value.get<bool>();
}

std::optional<double> numberOf(const Json& object, const char* key) {
  const Json& value = fieldOf(object, key);
  if (value.is_null()) return std::nullopt;
  return value.get<double>();
}

uint64_t asCount(const Json& value) {
  if (!value.is_number_unsigned()) throw FormatError(kNoReport);
  return value.get<uint64_t>();
}

std::optional<uint64_t> countOf(const Json& object, const char* key) {
  const Json& value = fieldOf(object, key);
  if (value.is_null()) return std::nullopt;
  return asCount(value);
}

/// A list that is absent has no items.
const Json& listOf(const Json& object, const char* key) {
  const Json& value = fieldOf(object, key);
  if (!value.is_null() && !value.is_array()) throw FormatError(kNoReport);
  return value;
}

Strings textsOf(const Json& object, const char* key) {
  Strings texts;
  for (const Json& item : listOf(object, key)) texts.push_back(item.get<std::string>());
  return texts;
}

/// The place of a word among the names of an enum. A later release may add words, and those give the fallback.
template <class Enum>
Enum termOf(const Json& object, const char* key, const Strings& names, Enum fallback) {
  const auto found = std::ranges::find(names, object.at(key).get<std::string>());
  return found == names.end() ? fallback : static_cast<Enum>(found - names.begin());
}

Finding savedFinding(const Json& json) {
  Finding finding;
  finding.rule = json.at("rule").get<std::string>();
  finding.subject = textOf(json, "subject");
  finding.accelerator = textOf(json, "accelerator");
  if (!contains(kSeverities, textOf(json, "severity"))) throw FormatError(kNoReport);
  finding.severity = termOf(json, "severity", kSeverities, Severity::Error);
  finding.likely = textOf(json, "confidence") == "likely";
  if (json.contains("area")) finding.area = termOf(json, "area", kAreas, Area::Usage);
  finding.title = textOf(json, "title");
  finding.explanation = textOf(json, "explanation");
  for (const Json& one : listOf(json, "evidence"))
    finding.evidence.push_back({textOf(one, "source"), textOf(one, "text")});
  for (const Json& one : listOf(json, "fixes"))
    finding.fixes.push_back(
        {termOf(one, "where", kPlaces, Place::Board), textOf(one, "text"), textsOf(one, "commands")});
  finding.verify = textOf(json, "verify");
  finding.sources = textsOf(json, "sources");
  for (const Json& one : listOf(json, "consequences"))
    finding.consequences.push_back({textOf(one, "check"), textOf(one, "text")});
  for (const Json& one : listOf(json, "alternatives"))
    finding.alternatives.push_back({textOf(one, "rule"), textOf(one, "title"), textOf(one, "verify")});
  finding.waivedBecause = textOf(json, "waived_because");
  if (flagOf(json, "waived") && !finding.isWaived()) finding.waivedBecause = "waived";
  finding.foreseen = flagOf(json, "foreseen");
  return finding;
}

ReportedCheck savedCheck(const Json& json) {
  ReportedCheck check;
  check.id = json.at("id").get<std::string>();
  check.title = textOf(json, "title");
  check.status = termOf(json, "status", kStatuses, Status::Unknown);
  check.detail = textOf(json, "detail");
  check.model = textOf(json, "model");
  return check;
}

void readIdentity(const Json& json, Finding& finding) {
  finding.model = textOf(json, "model");
  finding.shownByLog = textOf(json, "log");
  finding.checks = textsOf(json, "checks");
  finding.rootChecks = finding.checks.size();
  append(finding.checks, textsOf(json, "following"));
}

void readFaults(const Json& faults, std::vector<Finding>& findings) {
  for (const Json& json : faults) {
    // Someone may have taken a finding out of a baseline, in order to make it count.
    const auto isIt = [&](const Finding& one) {
      return one.rule == textOf(json, "rule") && one.subject == textOf(json, "subject") && one.checks.empty();
    };
    const auto finding = std::ranges::find_if(findings, isIt);
    if (finding == findings.end()) continue;
    readIdentity(json, *finding);
    for (const Json& folded : listOf(json, "folded"))
      readIdentity(folded, finding->presumed.emplace_back(savedFinding(folded)));
  }
}

std::vector<double> numbersOf(const Json& object, const char* key) {
  std::vector<double> numbers;
  for (const Json& item : listOf(object, key)) numbers.push_back(item.get<double>());
  return numbers;
}

OutputSummary savedOutputs(const Json& json) {
  OutputSummary summary{textOf(json, "model_checksum"), textOf(json, "input_checksum")};
  for (const Json& one : listOf(json, "outputs")) {
    summary.outputs.push_back({static_cast<int32_t>(asCount(one.at("tensor"))), asCount(one.at("values")),
                               one.at("step").get<double>(), numbersOf(one, "sums"), numbersOf(one, "extremes")});
  }
  return summary;
}

PlacementTotals savedPlacement(const Json& json) {
  const size_t stated = asCount(json.at("partitions"));
  PlacementTotals totals{textOf(json, "model"), textOf(json, "stack"), textOf(json, "sdk"), {stated, stated, stated}};
  if (const Json& range = listOf(json, "partition_range"); range.size() == 2)
    totals.partitions = {stated, asCount(range[0]), asCount(range[1])};
  totals.workOnNpu = numberOf(json, "work_on_npu");
  for (const Json& one : listOf(json, "operators")) {
    ++totals.operators;
    if (textOf(one, "on") == nameOf(Processor::Npu)) ++totals.operatorsOnNpu;
  }
  return totals;
}

Inference savedInference(const Json& json) {
  Inference inference{.stack = textOf(json, "stack"), .model = textOf(json, "model")};
  inference.result = termOf(json, "result", kInferenceResults, InferenceResult::NotRun);
  inference.detail = textOf(json, "detail");
  inference.counts = {countOf(json, "nodes"), countOf(json, "nodes_on_npu"), countOf(json, "partitions")};
  inference.firstRunMs = numberOf(json, "first_run_ms");
  inference.npuMs = numberOf(json, "npu_ms");
  inference.cpuMs = numberOf(json, "cpu_ms");
  inference.fastestMs = numberOf(json, "fastest_ms");
  inference.slowestMs = numberOf(json, "slowest_ms");
  inference.maxDifference = numberOf(json, "max_difference");
  if (json.contains("compared")) inference.compared = termOf(json, "compared", kCompared, Compared::Nothing);
  for (const Json& one : listOf(json, "culprits")) {
    Culprit& culprit = inference.culprits.emplace_back();
    for (const Json& step : listOf(one, "operators"))
      culprit.operators.push_back({asCount(step.at("index")), textOf(step, "type")});
  }
  if (const Json& outputs = fieldOf(json, "output_summary"); !outputs.is_null())
    inference.outputs = savedOutputs(outputs);
  return inference;
}

/// No release names the command in its report, but each command leaves a field of its own.
Inquiry inquiryOfSaved(const Json& json, TargetKind kind) {
  if (kind == TargetKind::Model) return Inquiry::Model;
  if (json.contains("inferences")) return Inquiry::Selftest;
  if (json.contains("command")) return Inquiry::Run;
  return kind == TargetKind::Log ? Inquiry::Log : Inquiry::Board;
}

SavedReport savedReport(const Json& json) {
  SavedReport report;
  const Json& target = json.at("target");
  report.kind = termOf(target, "kind", kTargetKinds, TargetKind::Image);
  report.inquiry = inquiryOfSaved(json, report.kind);
  report.toolVersion = textOf(json, "tool_version");
  report.time = textOf(json, "time");
  report.label = textOf(json, "label");
  report.verdict = termOf(json, "verdict", kVerdicts, Verdict::Unknown);
  report.noVerdictBecause = textOf(json, "no_verdict_because");
  report.board = textOf(target, "board");
  report.soc = textOf(target, "soc");
  report.kernel = textOf(target, "kernel");
  report.distribution = textOf(target, "distribution");
  report.container = flagOf(target, "container");
  report.user = textOf(fieldOf(json, "judged_as"), "user");
  if (!json.at("findings").is_array() || !json.at("checks").is_array()) throw FormatError(kNoReport);
  for (const Json& one : listOf(json, "accelerators")) {
    report.accelerators.push_back(
        {textOf(one, "id"), "", termOf(one, "verdict", kVerdicts, Verdict::Unknown), textsOf(one, "runtimes")});
  }
  for (const Json& one : listOf(json, "checks")) report.checks.push_back(savedCheck(one));
  for (const Json& one : listOf(json, "findings")) report.findings.push_back(savedFinding(one));
  for (const Json& one : listOf(json, "placements")) report.placements.push_back(savedPlacement(one));
  for (const Json& one : listOf(json, "inferences")) report.inferences.push_back(savedInference(one));
  report.listsFoldedFaults = json.contains("faults");
  readFaults(listOf(json, "faults"), report.findings);
  return report;
}

}  // namespace

SavedReport asSaved(const Report& report) {
  SavedReport saved;
  saved.inquiry = report.inquiry;
  saved.toolVersion = kToolVersion;
  saved.verdict = report.verdict;
  saved.noVerdictBecause = report.noVerdictBecause;
  saved.kind = report.kind;
  saved.board = report.board;
  saved.soc = report.soc;
  saved.kernel = report.kernel;
  saved.distribution = report.distribution;
  saved.container = report.container;
  saved.user = report.user;
  saved.accelerators = report.accelerators;
  saved.checks = report.checks;
  saved.findings = report.findings;
  for (const Placement& placement : report.placements) saved.placements.push_back(totalsOf(placement));
  saved.inferences = report.inferences;
  saved.logsRead = report.logsRead;
  saved.listsFoldedFaults = true;
  return saved;
}

PlacementTotals totalsOf(const Placement& placement) {
  return {placement.model,
          placement.stack,
          placement.release,
          countPartitions(placement),
          placement.workOnNpu,
          placement.operators.size(),
          placement.count(Processor::Npu)};
}

SavedReport readSavedReport(std::string_view bytes) try {
  std::string converted;
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) bytes = converted = utf16AsJsonText(bytes);
  if (bytes.empty()) throw FormatError("it is empty");
  const Json json = Json::parse(bytes, nullptr, false);
  if (!json.is_object()) throw FormatError("it is not a JSON report, or is cut short");
  const uint64_t schema = asCount(json.at("schema_version"));
  if (json.contains("error")) throw FormatError("it holds an error: " + textOf(json.at("error"), "message"));
  if (schema > kSchemaVersion) throw FormatError("it is of a later schema; use a newer release");
  return savedReport(json);
} catch (const Json::exception&) {
  throw FormatError(kNoReport);
}

std::string commandOf(Inquiry inquiry) {
  static const Strings kCommands = {"check", "log", "run", "selftest", "model"};
  return kCommands.at(static_cast<size_t>(inquiry));
}

}  // namespace npu_doctor
