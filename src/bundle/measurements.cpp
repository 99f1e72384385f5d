#include "npu_doctor/bundle/measurements.h"

#include <fmt/format.h>

#include <algorithm>

#include "npu_doctor/base/error.h"
#include "npu_doctor/bundle/storage.h"
#include "npu_doctor/checks/trace_hits.h"

namespace npu_doctor {
namespace {

/// These say how one report is shown and stored, so the command that replays a bundle has its own.
const Strings kOptionsOfOneReport = {"--keep-private", "--label", "--bundle", "--report", "--format"};

TypedQuestion withoutOptionsOfOneReport(TypedQuestion typed) {
  std::erase_if(typed.options, [](const TypedOption& option) { return contains(kOptionsOfOneReport, option.name); });
  return typed;
}

/// These texts may quote what a runtime printed.
void scrubMessagesOf(const Scrubber& scrubber, Inference& inference) {
  std::vector<std::string*> texts = {&inference.detail, &inference.searchNote};
  for (ComparisonGap& gap : inference.notCompared) texts.push_back(&gap.why);
  for (Culprit& culprit : inference.culprits) texts.push_back(&culprit.detail);
  if (inference.suspect) texts.push_back(&inference.suspect->detail);
  for (std::string* text : texts) *text = scrubber.scrubbed(*text);
}

bool hasEmptyCulprit(const Inference& inference) {
  const auto isEmpty = [](const Culprit& culprit) { return culprit.operators.empty(); };
  return std::ranges::any_of(inference.culprits, isEmpty) || (inference.suspect && isEmpty(*inference.suspect));
}

}  // namespace

std::optional<Measurements> measurementsToKeep(const Subject& subject, const Scrubber& scrubber) {
  const Question& question = subject.question;
  if (question.inquiry != Inquiry::Run && question.inquiry != Inquiry::Selftest) return std::nullopt;
  Measurements kept{question.inquiry, withoutOptionsOfOneReport(question.typed), subject.observed};
  for (TypedOption& option : kept.typed.options) option.values = scrubber.scrubbedArguments(option.values);
  kept.typed.operands = scrubber.scrubbedArguments(kept.typed.operands);

  Observations& observed = kept.observed;
  if (observed.command) observed.command->argv = scrubber.scrubbedArguments(observed.command->argv);
  if (observed.events) {
    observed.events->record.argv.clear();
    observed.events->arguments = scrubber.scrubbedArguments(observed.events->arguments);
  }
  for (Inference& inference : observed.inferences) scrubMessagesOf(scrubber, inference);
  return withEachStoredText(kept, [&](const std::string& text) { return scrubber.scrubbedName(text); });
}

void validateMeasurements(const Measurements& measurements) {
  constexpr size_t kMostInferences = 2000;
  const Observations& observed = measurements.observed;
  const bool isRun = measurements.inquiry == Inquiry::Run;
  if (!isRun && measurements.inquiry != Inquiry::Selftest) throw FormatError("it names neither run nor selftest");
  if (isRun && !observed.command) throw FormatError("it is of a run, but has no command");
  if (isRun && !observed.inferences.empty()) throw FormatError("it is of a run, but has inferences");
  if (observed.command && observed.command->argv.empty()) throw FormatError("its command has no words");
  if (observed.inferences.size() > kMostInferences)
    throw FormatError(fmt::format("it is over the limit of {} inferences", kMostInferences));
  if (std::ranges::any_of(observed.inferences, hasEmptyCulprit))
    throw FormatError("it has a culprit without operators");
  // A name is printed without quotes in the command that confirms a fix.
  for (const TypedOption& option : measurements.typed.options) {
    if (!option.name.starts_with("--") || shellQuote(option.name) != option.name)
      throw FormatError("one of its options has no valid name");
  }
}

void restoreMeasurements(const RuleSet& ruleSet, Subject& subject) {
  if (!subject.measurements) return;
  const Measurements& stored = *subject.measurements;
  Question& question = subject.question;
  const bool keepsPrivate = question.typed.has("--keep-private");
  question.inquiry = stored.inquiry;
  question.typed = withoutOptionsOfOneReport(stored.typed);
  if (keepsPrivate) question.typed.options.push_back({"--keep-private", {}});

  std::optional<ScannedLog> log = std::move(subject.observed.log);
  const std::optional<TracedEvents>& events = stored.observed.events;
  if (log && events) addTraceHits(ruleSet, events->record, events->arguments, *log);
  Observations observed = stored.observed;
  observed.log = std::move(log);
  subject.observed = std::move(observed);
}

}  // namespace npu_doctor
