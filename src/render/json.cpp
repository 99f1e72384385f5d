#include "npu_doctor/render/json.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "npu_doctor/diagnosis/comparison.h"
#include "npu_doctor/diagnosis/dependencies.h"
#include "npu_doctor/diagnosis/partitions.h"
#include "npu_doctor/render/outline.h"

namespace npu_doctor {
namespace {

using Json = nlohmann::ordered_json;

std::string dump(const Json& json) { return json.dump(2, ' ', true, Json::error_handler_t::replace) + "\n"; }

Json orNull(const std::string& text) { return text.empty() ? Json() : Json(text); }

template <class Item, class Convert>
Json arrayOf(const std::vector<Item>& items, Convert convert) {
  Json array = Json::array();
  for (const Item& item : items) array.push_back(convert(item));
  return array;
}

Json findingJson(const Finding& finding) {
  Json json = {
      {"rule", finding.rule},
      {"subject", finding.subject},
      {"accelerator", orNull(finding.accelerator)},
      {"waived", finding.isWaived()},
      {"waived_because", orNull(finding.waivedBecause)},
      {"severity", nameOf(finding.severity)},
      {"confidence", finding.likely ? "likely" : "confirmed"},
      {"cause_known", !finding.unexplained},
      {"area", nameOf(finding.area)},
      {"title", finding.title},
      {"explanation", finding.explanation},
      {"evidence", arrayOf(finding.evidence,
                           [](const auto& one) {
                             return Json{{"source", one.source}, {"text", one.text}};
                           })},
      {"fixes", arrayOf(finding.fixes,
                        [](const auto& one) {
                          return Json{{"where", nameOf(one.where)}, {"text", one.text}, {"commands", one.commands}};
                        })},
      {"verify", finding.verify},
      {"foreseen", finding.foreseen},
      {"sources", finding.sources},
      {"consequences", arrayOf(finding.consequences,
                               [](const auto& one) {
                                 return Json{{"check", one.check}, {"text", one.text}};
                               })},
      {"alternatives", arrayOf(finding.alternatives, [](const auto& one) {
         return Json{{"rule", one.rule}, {"title", one.title}, {"verify", one.verify}};
       })}};
  if (finding.change) {
    json["change"] = nameOf(*finding.change);
    json["worse_because"] = finding.worseBecause;
  }
  return json;
}

/// What a later run needs in order to recognise a finding, and the faults that are folded beneath it.
Json faultJson(const Finding& finding) {
  const auto following = finding.checks.begin() + static_cast<ptrdiff_t>(finding.rootChecks);
  return {{"rule", finding.rule},
          {"subject", finding.subject},
          {"accelerator", orNull(finding.accelerator)},
          {"severity", nameOf(finding.severity)},
          {"model", orNull(finding.model)},
          {"log", orNull(finding.shownByLog)},
          {"checks", Strings(finding.checks.begin(), following)},
          {"following", Strings(following, finding.checks.end())},
          {"folded", arrayOf(finding.presumed, faultJson)}};
}

Json checkJson(const ReportedCheck& check) {
  Json json = {{"id", check.id}, {"title", check.title}, {"status", nameOf(check.status)}, {"detail", check.detail}};
  if (!check.model.empty()) json["model"] = check.model;
  return json;
}

void addBaselineJson(const BaselineOutcome& baseline, Json& json) {
  json["fixed"] = arrayOf(baseline.fixed, findingJson);
  json["baseline"] = {{"tool_version", baseline.toolVersion},
                      {"unconfirmed", arrayOf(baseline.unconfirmed, findingJson)},
                      {"not_compared", baseline.notCompared},
                      {"no_pass_because", orNull(baseline.noPassBecause)}};
}

Json gapJson(const NotChecked& gap) { return {{"what", join(gap.what, "; ")}, {"why", gap.why}, {"how", gap.how}}; }

Json formJson(const TensorForm& form) {
  if (form.type.empty()) return nullptr;
  const auto sizeJson = [](int64_t size) { return size < 0 ? Json() : Json(size); };
  return {{"type", form.type}, {"shape", form.shape ? arrayOf(*form.shape, sizeJson) : Json()}};
}

Json writtenPartJson(const WrittenPart& part) {
  const auto named = [](const WrittenPart::Tensor& tensor) {
    Json json = formJson(tensor.form);
    json["name"] = tensor.name;
    return json;
  };
  return {{"path", part.path},
          {"operators", part.operators},
          {"inputs", arrayOf(part.inputs, named)},
          {"outputs", arrayOf(part.outputs, named)}};
}

/// The fields of each distinct form, with a comma before them.
Strings fieldsOfForms(const OperatorForms& forms) {
  Strings fields;
  for (const OperatorForms::Form& form : forms.distinct) {
    fields.push_back(fmt::format(R"(,"inputs":{},"outputs":{},"work":{})", arrayOf(form.inputs, formJson).dump(),
                                 arrayOf(form.outputs, formJson).dump(),
                                 form.work ? fmt::format("{:.0f}", *form.work) : "null"));
  }
  return fields;
}

/// A graph may have 100,000 operators, so they go straight into the text, each on a line.
void appendPlacement(std::string& text, const Placement& placement) {
  const auto compact = [](const Json& json) { return json.dump(-1, ' ', true, Json::error_handler_t::replace); };
  const PartitionCount count = countPartitions(placement);
  text += compact({{"model", placement.model},
                   {"stack", placement.stack},
                   {"sdk", placement.release},
                   {"sdk_asked", orNull(placement.askedRelease)},
                   {"predicted", placement.predicted},
                   {"exact", placement.exact},
                   {"partitions", count.stated},
                   {"partition_range", {count.least, count.most}},
                   {"split", arrayOf(placement.split, writtenPartJson)},
                   {"work_on_npu", placement.workOnNpu ? Json(std::round(*placement.workOnNpu * 1e6) / 1e6) : Json()}});
  text.back() = ',';
  text += R"("operators":[)";
  Strings reasons;
  for (const PlacementReason& reason : placement.reasons)
    reasons.push_back(fmt::format(R"("reason":{},"fix":{})", compact(reason.why), compact(orNull(reason.fix))));
  const Strings forms = placement.forms ? fieldsOfForms(*placement.forms) : Strings();
  const auto fieldsOf = [&](size_t at) -> std::string_view {
    if (!placement.forms) return {};
    return forms[placement.forms->ofOperator[at]];
  };
  // A string that grows by doubling would hold a large model's text twice for a moment.
  constexpr size_t kUsualLine = 256;
  size_t size = text.size();
  for (size_t at = 0; at < placement.operators.size(); ++at) size += kUsualLine + fieldsOf(at).size();
  text.reserve(size);
  const std::vector<int32_t> partitions = partitionOfEach(placement);
  for (size_t at = 0; at < placement.operators.size(); ++at) {
    const PlacedOperator& placed = placement.operators[at];
    const ModelOperator& step = (*placement.graph)[at];
    text += fmt::format(
        R"({}{{"index":{},"type":{},"name":{},"on":"{}",{},"stranded":{},"partition":{}{}}})",
        at == 0 ? "\n      " : ",\n      ", at, compact(step.type), compact(step.name), nameOf(placed.on),
        placed.reason == PlacedOperator::kNone ? R"("reason":null)" : reasons[placed.reason], placed.stranded,
        partitions[at] == PlacedOperator::kNone ? "null" : std::to_string(partitions[at]), fieldsOf(at));
    if (step.graph > 0) text.insert(text.size() - 1, R"(,"graph":)" + compact(placement.furtherGraphs[step.graph - 1]));
  }
  text += "]}";
}

template <class Number>
Json numberOrNull(const std::optional<Number>& number) {
  return number ? Json(*number) : Json();
}

Json tensorJson(const ReportedTensor& tensor) {
  return {
      {"type", tensor.type}, {"shape", tensor.shape}, {"scales", tensor.scales}, {"zero_points", tensor.zeroPoints}};
}

Json operatorJson(const ReportedOperator& one) {
  return {{"index", one.index},
          {"type", one.type},
          {"name", one.name},
          {"inputs", arrayOf(one.inputs, tensorJson)},
          {"outputs", arrayOf(one.outputs, tensorJson)}};
}

Json culpritJson(const Culprit& culprit) {
  return {{"operators", arrayOf(culprit.operators, operatorJson)},
          {"result", nameOf(culprit.result)},
          {"steps", numberOrNull(culprit.steps)},
          {"detail", culprit.detail},
          {"saved_in", orNull(culprit.savedIn)}};
}

Json comparisonGapJson(const ComparisonGap& gap) {
  return {{"why", gap.why}, {"operators", arrayOf(gap.operators, operatorJson)}};
}

Json timeSplitJson(const TimeSplit& split) {
  const auto costJson = [](const CpuOperatorCost& cost) {
    return Json{{"index", numberOrNull(cost.index)}, {"type", cost.type}, {"ms", cost.ms}};
  };
  return {{"partitions_ms", split.partitionsMs},
          {"cpu_operators_ms", split.cpuOperatorsMs},
          {"costliest_on_cpu", arrayOf(split.costliest, costJson)}};
}

Json outputSummaryJson(const OutputSummary& summary) {
  const auto sketchJson = [](const OutputSketch& one) {
    return Json{{"tensor", one.tensor},
                {"values", one.values},
                {"step", one.step},
                {"sums", one.sums},
                {"extremes", one.extremes}};
  };
  return {{"model_checksum", summary.modelChecksum},
          {"input_checksum", summary.inputChecksum},
          {"outputs", arrayOf(summary.outputs, sketchJson)}};
}

Json inferenceJson(const Inference& one) {
  return {{"stack", one.stack},
          {"model", one.model},
          {"result", nameOf(one.result)},
          {"detail", one.detail},
          {"nodes", numberOrNull(one.counts.nodes)},
          {"nodes_on_npu", numberOrNull(one.counts.onNpu)},
          {"partitions", numberOrNull(one.counts.partitions)},
          {"first_run_ms", numberOrNull(one.firstRunMs)},
          {"npu_ms", numberOrNull(one.npuMs)},
          {"cpu_ms", numberOrNull(one.cpuMs)},
          {"fastest_ms", numberOrNull(one.fastestMs)},
          {"slowest_ms", numberOrNull(one.slowestMs)},
          {"time_split", one.timeSplit ? timeSplitJson(*one.timeSplit) : Json()},
          {"max_difference", numberOrNull(one.maxDifference)},
          {"sensitivity_ratio", numberOrNull(one.sensitivityRatio)},
          {"compared", nameOf(one.compared)},
          {"operators_compared", one.operatorsCompared},
          {"not_compared", arrayOf(one.notCompared, comparisonGapJson)},
          {"culprits", arrayOf(one.culprits, culpritJson)},
          {"suspect", one.suspect ? culpritJson(*one.suspect) : Json()},
          {"output_summary", one.outputs ? outputSummaryJson(*one.outputs) : Json()},
          {"search_note", orNull(one.searchNote)}};
}

Json restartJson(Restart restart) { return restart == Restart::None ? Json() : Json(nameOf(restart)); }

Json stepJson(const PlanStep& step) {
  return {{"rule", step.rule},
          {"fault", step.fault},
          {"text", step.text},
          {"automatic", step.automatic},
          {"paths", arrayOf(step.diffs, [](const FileDiff& diff) { return Json(diff.path); })},
          {"then", restartJson(step.then)},
          {"diffs", arrayOf(step.diffs,
                            [](const FileDiff& diff) {
                              return Json{{"path", diff.path}, {"lines", diff.lines}};
                            })},
          {"commands", step.commands},
          {"why_by_hand", orNull(step.whyByHand)},
          {"in_image", step.inImage.empty() ? Json() : Json{{"text", step.inImage}, {"lines", step.imageLines}}}};
}

Json planJson(const Plan& plan) {
  return {{"steps", arrayOf(plan.steps, stepJson)},    {"then", restartJson(plan.then)},
          {"expected_verdict", nameOf(plan.expected)}, {"not_foreseen", plan.notForeseen},
          {"cannot_apply", orNull(plan.cannotApply)},  {"applied", plan.applied}};
}

Json undoJson(const UndoResult& undo) {
  const auto leftJson = [](const UndoResult::LeftAlone& left) { return Json{{"what", left.what}, {"why", left.why}}; };
  return {{"found_journal", undo.foundJournal},
          {"restored", undo.restored},
          {"left_alone", arrayOf(undo.leftAlone, leftJson)}};
}

Json useJson(const NpuUse& one) {
  return {{"accelerator", one.accelerator},
          {"used", nameOf(one.used)},
          {"submissions", numberOrNull(one.submissions)},
          {"evidence", one.evidence}};
}

Json commandJson(const CommandRecord& command) {
  return {{"argv", command.argv},
          {"exit_status", command.exitStatus ? Json(*command.exitStatus) : Json()},
          {"signal", orNull(command.signal)},
          {"signal_library", orNull(command.signalLibrary)},
          {"stopped_by", orNull(nameOf(command.stoppedBy))},
          {"forced", command.forced},
          {"traced", command.traced},
          {"untraced_because", orNull(command.whyUntraced)},
          {"waits", command.wait ? Json(command.wait->inWords()) : Json()},
          {"failed_calls", arrayOf(command.failedCalls,
                                   [](const auto& one) {
                                     return Json{{"path", one.path}, {"call", one.call}, {"error", one.error}};
                                   })},
          {"failed_devices", arrayOf(command.failedDevices,
                                     [](const auto& one) {
                                       return Json{{"path", one.path}, {"error", one.error}};
                                     })},
          {"loaded_libraries", command.loadedLibraries},
          {"missing_libraries", command.missingLibraries}};
}

}  // namespace

std::string renderJson(const Report& report) {
  Json json = {{"schema_version", kSchemaVersion},
               {"tool_version", kToolVersion},
               {"time", orNull(report.time)},
               {"label", orNull(report.label)},
               {"verdict", nameOf(report.verdict)},
               {"no_verdict_because", orNull(report.noVerdictBecause)},
               {"complete", report.notChecked.empty() && report.verdict != Verdict::Unknown && !report.questionIsOpen},
               {"not_checked", arrayOf(report.notChecked, gapJson)},
               {"target",
                {{"kind", nameOf(report.kind)},
                 {"board", orNull(report.board)},
                 {"soc", orNull(report.soc)},
                 {"kernel", orNull(report.kernel)},
                 {"distribution", orNull(report.distribution)},
                 {"container", report.container},
                 {"layout", report.layout}}},
               {"judged_as",
                {{"user", orNull(report.user)},
                 {"environment_from", orNull(report.environmentFrom)},
                 {"also_user", orNull(report.alsoJudgedAs)}}},
               {"accelerators",
                arrayOf(report.accelerators,
                        [](const auto& one) {
                          return Json{{"id", one.id}, {"verdict", nameOf(one.verdict)}, {"runtimes", one.runtimes}};
                        })},
               {"findings", arrayOf(report.findings, findingJson)},
               {"checks", arrayOf(report.checks, checkJson)}};
  json["faults"] = arrayOf(report.findings, faultJson);
  if (report.baseline) addBaselineJson(*report.baseline, json);
  if (report.containerNeeds)
    json["container_options"] = {{"docker_run", dockerRunOptions(*report.containerNeeds)},
                                 {"compose", composeLines(*report.containerNeeds)}};
  if (report.command) json["command"] = commandJson(*report.command);
  if (report.command || !report.npuUse.empty()) json["npu_use"] = arrayOf(report.npuUse, useJson);
  if (report.inquiry == Inquiry::Selftest) json["inferences"] = arrayOf(report.inferences, inferenceJson);
  if (!report.fixCommand.empty()) json["fix_command"] = report.fixCommand;
  if (report.plan) json["plan"] = planJson(*report.plan);
  if (report.undo) json["undo"] = undoJson(*report.undo);
  std::string text = dump(json);
  if (report.placements.empty() && report.kind != TargetKind::Model) return text;
  text.replace(text.rfind("\n}"), std::string::npos, ",\n  \"placements\": [");
  for (const Placement& placement : report.placements) {
    text += &placement == report.placements.data() ? "\n    " : ",\n    ";
    appendPlacement(text, placement);
  }
  text += "]\n}\n";
  return text;
}

std::string renderJson(const Comparison& comparison) {
  const auto differenceJson = [](const Difference& one) {
    return Json{{"area", areaOf(one)},
                {"subject", one.subject},
                {"good", orNull(one.good.value_or(""))},
                {"bad", orNull(one.bad.value_or(""))},
                {"rule", orNull(one.rule)}};
  };
  Json json = {{"schema_version", kSchemaVersion},
               {"differences", arrayOf(comparison.differences, differenceJson)},
               {"findings", arrayOf(comparison.findings, findingJson)},
               {"not_compared", arrayOf(gapsOf(comparison), gapJson)}};
  if (!comparison.isOfReports) return dump(json);
  json["gone"] = arrayOf(comparison.gone, findingJson);
  json["changed"] = arrayOf(comparison.changed, [](const ChangedFinding& pair) {
    return Json{{"good", findingJson(pair.good)}, {"bad", findingJson(pair.bad)}};
  });
  return dump(json);
}

std::string renderJson(const FleetSummary& fleet) {
  const auto sharedJson = [](const FleetSummary::Shared& one) {
    return Json{{"what", one.what}, {"value", one.value}, {"passing_too", one.passingToo}};
  };
  const auto groupJson = [&](const FleetSummary::Group& group) {
    return Json{{"rule", orNull(group.rule)},
                {"subject", group.subject},
                {"severity", group.severity ? nameOf(*group.severity) : "unknown"},
                {"title", group.title},
                {"count", group.reports.size()},
                {"shared", arrayOf(group.shared, sharedJson)},
                {"reports", group.reports},
                {"labels", arrayOf(group.labels, orNull)}};
  };
  const auto boardJson = [](const FleetSummary::Board& board) {
    return Json{{"report", board.report},
                {"label", orNull(board.label)},
                {"time", orNull(board.time)},
                {"verdict", nameOf(board.verdict)}};
  };
  const auto unreadableJson = [](const FleetSummary::Unreadable& one) {
    return Json{{"report", one.report}, {"why", one.why}};
  };
  return dump({{"schema_version", kSchemaVersion},
               {"total", fleet.total},
               {"passing", fleet.passing},
               {"groups", arrayOf(fleet.groups, groupJson)},
               {"faults", arrayOf(fleet.faults, groupJson)},
               {"boards", arrayOf(fleet.boards, boardJson)},
               {"unreadable", arrayOf(fleet.unreadable, unreadableJson)}});
}

std::string renderJsonError(const std::string& code, const std::string& message) {
  return dump(
      {{"schema_version", kSchemaVersion}, {"verdict", "unknown"}, {"error", {{"code", code}, {"message", message}}}});
}

std::string renderJson(const Dependencies& dependencies) {
  return dump({{"schema_version", kSchemaVersion},
               {"path", dependencies.path},
               {"libraries", arrayOf(dependencies.libraries,
                                     [](const auto& one) {
                                       return Json{{"name", one.name},
                                                   {"path", orNull(one.path)},
                                                   {"needed_by", one.neededBy},
                                                   {"problem", orNull(one.problem)},
                                                   {"searched", one.searched}};
                                     })},
               {"unresolved", arrayOf(dependencies.unresolved,
                                      [](const auto& one) {
                                        return Json{{"symbol", one.name}, {"needed_by", one.neededBy}};
                                      })},
               {"missing_versions", arrayOf(dependencies.missingVersions, [](const auto& one) {
                  return Json{{"version", one.version}, {"library", one.library}, {"needed_by", one.neededBy}};
                })}});
}

}  // namespace npu_doctor
