#include "npu_doctor/checks/private_input.h"

#include "npu_doctor/privacy/mark.h"

namespace npu_doctor {
namespace {

/// A line as it was, and as it is without its secrets.
struct Cleaning {
  std::string before;
  std::string after;
};

std::string fullTextOf(const LogLine& line) { return line.whole + "\n" + line.text; }

Cleaning removeSecretsOfLine(const SecretFilter& filter, LogLine& line) {
  const std::string before = fullTextOf(line);
  const std::string whole = filter.quoted(line.whole);
  // The part that is shown may have lost the label, or the end of an address, by which a secret is known. Then as much
  // of the cleaned line's start is shown in its place.
  const bool isCutAroundSecret = whole != line.whole && !hasText(line.text, trim(line.whole));
  const std::string mark = whole.size() > line.text.size() ? "..." : "";
  line.text = isCutAroundSecret ? trim(whole.substr(0, line.text.size())) + mark : filter.quoted(line.text);
  line.whole = whole;
  return {before, fullTextOf(line)};
}

/// Whether a capture is the word that follows a label. The rest of the line is removed with that word, but what a
/// signature recognises there belongs to a known message, and the diagnosis needs it.
bool isLabelledValue(const std::string& capture, const Cleaning& line) {
  const size_t start = line.after.find(kRemoved);
  if (start >= line.before.size() || hasText(line.after, capture)) return false;
  const std::string value = line.before.substr(start, line.before.find_first_of(" \n", start) - start);
  return !value.empty() && (hasText(value, capture) || hasText(capture, value));
}

/// A capture that is nothing but a secret is left out, so that no rule takes the mark for a name.
Facts cleanedCaptures(const SecretFilter& filter, const Facts& captures, const Cleaning& line) {
  Facts kept;
  for (const auto& [name, values] : captures) {
    for (const std::string& capture : textsOf(values)) {
      const std::string cleaned = filter.quoted(capture);
      if (cleaned == kRemoved || (cleaned == capture && isLabelledValue(capture, line))) continue;
      kept.add(name, cleaned);
    }
  }
  return kept;
}

void removeSecretsOfEntry(const SecretFilter& filter, ListEntry& entry) {
  if (entry.heading) removeSecretsOfLine(filter, *entry.heading);
  for (LogLine& one : entry.lines) {
    const Cleaning line = removeSecretsOfLine(filter, one);
    if (line.after != line.before) entry.captures = cleanedCaptures(filter, entry.captures, line);
  }
}

void removeSecretsOfRecord(const SecretFilter& filter, ErrorRecord& record) {
  const Cleaning line = removeSecretsOfLine(filter, record.line);
  if (line.after == line.before) return;
  if (!hasText(line.after, record.function)) record.function.clear();
  // If the label stands before the message, the message alone does not show that it is secret.
  const std::string message = filter.quoted(record.message);
  record.message = hasText(line.after, message) ? message : record.line.text;
}

}  // namespace

SecretFilter secretFilterFor(const Question& question, const SystemParts* parts) {
  SecretFilter filter(question.typed.has("--keep-private"));
  if (question.inquiry == Inquiry::Run) filter.learnFromArguments(question.typed.operands);
  if (parts == nullptr) return filter;
  filter.learnFromEnvironment(parts->account.environment);
  if (parts->invoker) filter.learnFromEnvironment(parts->invoker->environment);
  return filter;
}

void removeSecrets(const SecretFilter& filter, Hit& hit) {
  for (LogLine* one : {&hit.line, hit.follower ? &*hit.follower : nullptr}) {
    if (one == nullptr) continue;
    const Cleaning line = removeSecretsOfLine(filter, *one);
    if (line.after != line.before) hit.captures = cleanedCaptures(filter, hit.captures, line);
  }
  for (ListEntry& entry : hit.entries) removeSecretsOfEntry(filter, entry);
}

void removeSecrets(const SecretFilter& filter, ScannedLog& log) {
  for (Hit& hit : log.hits) removeSecrets(filter, hit);
  for (LogLine& line : log.errorLines) removeSecretsOfLine(filter, line);
  if (log.lastProgress) removeSecretsOfLine(filter, *log.lastProgress);
  for (ErrorRecord& record : log.records) removeSecretsOfRecord(filter, record);
  for (LogLine& line : log.kernel.linesToKeep) removeSecretsOfLine(filter, line);
  for (KernelTrouble& trouble : log.kernel.troubles) {
    for (KernelLine& said : trouble.lines) {
      const Cleaning line = removeSecretsOfLine(filter, said.line);
      if (line.after != line.before) said.words = said.line.text;
    }
  }
}

void removeSecrets(const SecretFilter& filter, TypedQuestion& typed) {
  for (TypedOption& option : typed.options) {
    for (std::string& value : option.values) value = filter.arguments({value}).front();
  }
  typed.operands = filter.arguments(typed.operands);
}

}  // namespace npu_doctor
