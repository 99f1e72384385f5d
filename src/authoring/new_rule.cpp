#include "npu_doctor/authoring/new_rule.h"

#include <fmt/format.h>

#include "npu_doctor/privacy/mark.h"

namespace npu_doctor {
namespace {

std::string quotedForYaml(const std::string& text) { return "'" + replaceAll(printable(text), "'", "''") + "'"; }

/// Numbers, addresses and paths differ from run to run.
std::string expressionFor(std::string_view message) {
  static const Pattern kPiece(
      R"((?P<path>/[\w./+-]+)|(?P<hex>0x[0-9a-fA-F]+)|(?P<number>\b\d+(\.\d+)?\b)|(?P<space>\s+)|(?P<other>[^ -~]+)|\w+|.)");
  static const std::map<std::string, std::string> kForms = {
      {"path", "\\S+"}, {"hex", "0x\\w+"}, {"number", "[\\d.]+"}, {"space", "\\s+"}, {"other", ".*"}};
  // A real log has the secret where the draft has the mark, so the expression ends there.
  return kPiece.replacedIn(message.substr(0, std::min<size_t>(160, message.find(kRemoved))),
                           [](const Pattern::Match& piece) {
                             return piece.text == " "         ? " "
                                    : !piece.captures.empty() ? kForms.at(piece.captures.begin()->first)
                                                              : quoteForPattern(piece.text);
                           });
}

}  // namespace

std::string draftRule(const RuleSet& ruleSet, const ScannedLog& log, const std::string& id) {
  for (const Hit& hit : log.hits) {
    if (hit.signature->kind == Signature::Kind::Specific && hit.signature->severity == Severity::Error &&
        hit.signature->when.parts.empty())
      throw InputError("usage", fmt::format("{} is already recognised, as {}", hit.line.source,
                                            hit.signature->candidates.front().id));
  }
  std::vector<ErrorRecord> records = log.records;
  std::ranges::stable_sort(records, {}, [&](const ErrorRecord& record) {
    return std::pair(record.recovered, !ruleSet.items().components[record.format].format.ofNpuStack);
  });
  if (records.empty() && log.errorLines.empty())
    throw InputError("usage", log.name + " has no line that looks like an error");
  const LogLine& line = records.empty() ? log.errorLines.front() : records.front().line;
  static const Pattern kTime(R"(^[\[\] \d:.,TZ+-]*)");
  const std::string message = records.empty() ? kTime.removedFrom(line.text) : records.front().message;
  return fmt::format(
      R"(# Fill in each TODO, then try it: npu-doctor rules lint --rules FOLDER && npu-doctor rules test --rules FOLDER
signatures:
  - match: {1}
    candidates: [{0}]

rules:
  - id: {0}
    # TODO: one of {3}
    area: usage
    title: TODO say in one line what is wrong
    explanation: TODO say why that stops the NPU.
    fixes:
      - where: board
        text: TODO say what to do.
        commands: []
    sources: [TODO the ticket or page that shows it]

tests:
  - name: {0}
    log: {2}
    # TODO: a similar line from a run that works
    near_miss: All is well.
    fires: {0}
)",
      id, quotedForYaml(expressionFor(message)), quotedForYaml(line.text), join(kAreas));
}

}  // namespace npu_doctor
