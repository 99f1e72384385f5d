#include "npu_doctor/authoring/new_rule.h"

#include <fmt/format.h>

#include "npu_doctor/privacy/mark.h"

namespace npu_doctor {
namespace {

std::string quotedForYaml(const std::string& text) { return "'" + replaceAll(printable(text), "'", "''") + "'"; }

/// Numbers, addresses and paths differ from run to run. Letters of any script stay, if they are valid UTF-8.
std::string expressionFor(std::string_view message) {
  static const Pattern kPiece(
      R"((?P<path>/[\w./+-]+)|(?P<hex>0x[0-9a-fA-F]+)|(?P<number>\b\d+(\.\d+)?\b)|(?P<space>\s+)|)"
      R"([\xc2-\xf4][\x80-\xbf]+|\w+|.)");
  static const std::map<std::string, std::string> kForms = {
      {"path", "\\S+"}, {"hex", "0x\\w+"}, {"number", "[\\d.]+"}, {"space", "\\s+"}};
  static const Pattern kSeveralGaps(R"((\.\*){2,})");
  const auto formOf = [](const Pattern::Match& piece) -> std::string {
    if (piece.text == " ") return " ";
    if (!piece.captures.empty()) return kForms.at(piece.captures.begin()->first);
    return printable(piece.text) == piece.text ? quoteForPattern(piece.text) : ".*";
  };
  // A real log has the secret where the draft has the mark, so the expression ends there.
  const std::string_view start = message.substr(0, std::min<size_t>(160, message.find(kRemoved)));
  return kSeveralGaps.replacedIn(kPiece.replacedIn(start, formOf), [](const Pattern::Match&) { return ".*"; });
}

/// The time, the host and the way in which a log was collected are not part of what the program printed.
std::string withoutCollectorsPrefix(const std::string& line) {
  static const Pattern kPrefix(
      R"(^(?:\dT\d|\dZ|[\[\] \d:.,/+>-]|)"                                   // times and quote marks
      R"(([A-Z][a-z]{2} ){1,2} ?\d+ \d\d:\d\d:\d\d\S*( \S+ [\w./@-]+:)? |)"  // dates in words, as syslog has them
      R"(\S+ \S+\[\d+\]: |)"                                                 // journalctl's host and program
      R"([VDIWEF][ /][\w.-]+ *(\( *\d+\))?: |)"                              // logcat's level and tag
      R"([\w.-]+ +\| )+)");                                                  // docker compose
  return kPrefix.removedFrom(line);
}

/// The lines of a log that a draft is made from.
struct Sample {
  std::string line;
  std::string message;            ///< The part of `line` that tells this error from others.
  std::string continuation = {};  ///< The next line, if the message goes on there.
};

Sample sampleOf(const ErrorRecord& record) {
  const std::string first = trim(record.line.whole);
  if (first.empty() || !record.line.text.starts_with(first + " ")) return {record.line.text, record.message};
  const std::string rest = record.line.text.substr(first.size());
  const bool hasOwnMessage = record.message.ends_with(rest);
  // A message may go on for further lines, but only after one of these.
  const std::string second = trim(rest).substr(0, trim(rest).find_first_of(":,("));
  return {first, hasOwnMessage ? record.message.substr(0, record.message.size() - rest.size()) : first, second};
}

/// A signature sees one line at a time, so a second line becomes its follower.
std::string signatureFor(const Sample& sample) {
  static const Pattern kWord(R"((^|[^\\])[A-Za-z]{2}|[\x80-\xff])");
  const std::string match = expressionFor(withoutCollectorsPrefix(sample.message));
  if (!kWord.foundIn(match))
    throw InputError("usage", "this error has no words that a signature could know it by: " + printable(sample.line));
  std::string text = "match: " + quotedForYaml(match);
  if (const std::string follower = expressionFor(withoutCollectorsPrefix(sample.continuation)); kWord.foundIn(follower))
    text += fmt::format("\n    followed_by: {}\n    within: 1", quotedForYaml(follower));
  return text;
}

std::string testLogFor(const Sample& sample) {
  if (sample.continuation.empty()) return quotedForYaml(sample.line);
  return fmt::format("|\n      {}\n        {}", printable(sample.line), printable(sample.continuation));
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
  const Sample sample =
      records.empty() ? Sample{log.errorLines.front().text, log.errorLines.front().text} : sampleOf(records.front());
  return fmt::format(
      R"(# Fill in each TODO, then try it: npu-doctor rules lint --rules FOLDER && npu-doctor rules test --rules FOLDER
signatures:
  - {1}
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
      id, signatureFor(sample), testLogFor(sample), join(kAreas));
}

}  // namespace npu_doctor
