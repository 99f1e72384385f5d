#include "npu_doctor/rules/operator_table_file.h"

#include <fmt/format.h>

#include <array>

#include "npu_doctor/base/error.h"

namespace npu_doctor {
namespace {

Constraint constraintIn(const Field& field) {
  Constraint all;
  for (const Field& item : field.items()) {
    try {
      Constraint one = parseConstraint(item.text());
      all = all.kind == Constraint::Kind::Nothing
                ? std::move(one)
                : Constraint{Constraint::Kind::And, "", {std::move(all), std::move(one)}};
    } catch (const FormatError& error) {
      item.reject(fmt::format("in '{}': {}", item.text(), error.what()));
    }
  }
  return all;
}

OperatorTable::Row rowIn(const Field& field, bool isLimit) {
  using Answer = OperatorTable::Answer;
  if (isLimit)
    field.allowKeys({"for", "except", "since", "before", "socs", "when", "needs", "otherwise", "why", "fix", "source"});
  if (!isLimit) field.allowKeys({"types", "since", "before", "socs", "when", "on", "why", "fix", "source"});
  const Answer answer = isLimit
                            ? std::array{Answer::Cpu, Answer::Unknown, Answer::Warn}.at(
                                  field["otherwise"].choice({"cpu", "unknown", "warn"}))
                            : static_cast<Answer>(field["on"].choice({"npu", "cpu", "unknown", "folded", "follows"}));
  const bool needsReason = isLimit || answer == Answer::Cpu || answer == Answer::Unknown;
  return {(isLimit ? field["for"] : field.required("types")).texts(),
          field["except"].texts(),
          field["since"].text(),
          field["before"].text(),
          field["socs"].texts(),
          constraintIn(field["when"]),
          constraintIn(isLimit ? field.required("needs") : field["needs"]),
          answer,
          (needsReason ? field.required("why") : field["why"]).text(),
          field["fix"].text(),
          field.required("source").text()};
}

/// TFLite offers a delegate every graph of a file. In ONNX Runtime, each provider decides whether it enters bodies.
OperatorTable::Row rowForBodies(const Field& table, const std::string& format) {
  using Answer = OperatorTable::Answer;
  Answer answer = format == "tflite" ? Answer::Npu : Answer::Unknown;
  if (!table["bodies"].text().empty())
    answer =
        std::array{Answer::Npu, Answer::Cpu, Answer::Unknown}.at(table["bodies"].choice({"judged", "cpu", "unknown"}));
  return {.answer = answer,
          .why = answer == Answer::Cpu ? "nothing inside a branch or loop is taken"
                                       : "it is inside a branch or loop, which the runtime may not enter",
          .fix = "export the model without the branch or loop, and make that choice in the application",
          .source = table.required("source").text()};
}

}  // namespace

OperatorTable parseOperatorTable(const PackItems& items, const OperatorTableEntry& entry) {
  const Field& field = *entry.definition;
  field.allowKeys({"id",
                   "name",
                   "npu",
                   "stacks",
                   "socs",
                   "format",
                   "exact",
                   "release_name",
                   "releases",
                   "release_from",
                   "unlisted",
                   "unlisted_why",
                   "max_partitions",
                   "qdq_groups",
                   "compiled",
                   "custom_operators",
                   "source",
                   "bodies",
                   "operators",
                   "limits"});
  OperatorTable table{
      .stack = entry.stacks.front(),
      .name = field.required("name").text(),
      .npu = entry.npu,
      .exact = field["exact"].flag(),
      .releaseName = field["release_name"].text("release"),
      .releases = field.required("releases").texts(),
      .unlisted = {.answer = field["unlisted"].choice({"unknown", "cpu"}) == 1 ? OperatorTable::Answer::Cpu
                                                                               : OperatorTable::Answer::Unknown,
                   .why = field["unlisted_why"].text("it is not in the list of operators"),
                   .source = field.required("source").text()},
      .maxPartitions = field["max_partitions"].number(SIZE_MAX),
      .qdqGroups = field["qdq_groups"].flag(),
      .bodies = rowForBodies(field, entry.format)};
  if (table.releases.empty()) field["releases"].reject("'releases' must name at least one");
  if (!entry.compiledOperators.empty())
    table.operators.push_back({.types = entry.compiledOperators, .answer = OperatorTable::Answer::Compiled});
  const auto addRows = [&](const Field& from) {
    for (const Field& row : from["operators"].items()) table.operators.push_back(rowIn(row, false));
    for (const Field& row : from["limits"].items()) table.limits.push_back(rowIn(row, true));
  };
  for (const Field& extension : items.operatorRows) {
    if (extension["id"].text() != entry.id) continue;
    extension.allowKeys({"id", "extends", "releases", "custom_operators", "operators", "limits"});
    for (const std::string& release : extension["releases"].texts()) addOnce(table.releases, release);
    addRows(extension);
  }
  addRows(field);
  std::ranges::sort(table.releases,
                    [](const std::string& one, const std::string& other) { return compareVersions(one, other) < 0; });
  return table;
}

bool isForStack(const PackItems& items, const OperatorTableEntry& table, const std::string& name) {
  if (contains(table.stacks, name)) return true;
  return std::ranges::any_of(items.accelerators, [&](const Accelerator& accelerator) {
    return std::ranges::any_of(accelerator.runtimes, [&](const Runtime& runtime) {
      const std::string full = accelerator.id + ":" + runtime.id;
      return (name == accelerator.id || name == full || contains(runtime.requiredAs, name)) &&
             (contains(table.stacks, full) || contains(table.stacks, accelerator.id));
    });
  });
}

bool isForSoc(const OperatorTableEntry& table, const Soc& soc) {
  return table.socs.empty() ? table.pack == soc.pack : contains(table.socs, soc.id);
}

}  // namespace npu_doctor
