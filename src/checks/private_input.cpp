#include "npu_doctor/checks/private_input.h"

#include "npu_doctor/privacy/mark.h"

namespace npu_doctor {
namespace {

std::string fullTextOf(const LogLine& line) { return line.whole + "\n" + line.text; }

void removeSecretsOfLine(const SecretFilter& filter, LogLine& line) {
  const std::string whole = filter.quoted(line.whole);
  // The part that is shown may have lost the label, or the end of an address, by which a secret is known.
  const bool isCutAroundSecret = whole != line.whole && !hasText(line.text, trim(line.whole));
  line.text = isCutAroundSecret ? trim(whole.substr(0, line.text.size())) : filter.quoted(line.text);
  line.whole = whole;
}

/// A piece of a line, after the line was cleaned. `instead` stands for a piece that lay within what was removed.
std::string pieceOfCleanedLine(const SecretFilter& filter, const std::string& piece, const std::string& before,
                               const std::string& after, const std::string& instead) {
  if (hasText(after, piece) || !hasText(before, piece)) return filter.own(piece);
  std::string cleaned = filter.quoted(piece);
  return hasText(after, cleaned) ? cleaned : instead;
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
  const auto linesOfHit = [&] { return fullTextOf(hit.line) + "\n" + fullTextOf(hit.follower.value_or(LogLine())); };
  const std::string before = linesOfHit();
  removeSecretsOfLine(filter, hit.line);
  if (hit.follower) removeSecretsOfLine(filter, *hit.follower);
  const std::string after = linesOfHit();
  if (after == before) return;
  Facts cleaned;
  for (const auto& [name, values] : hit.captures) {
    for (const std::string& text : textsOf(values))
      cleaned.add(name, pieceOfCleanedLine(filter, text, before, after, kRemoved));
  }
  hit.captures = cleaned;
}

void removeSecrets(const SecretFilter& filter, ScannedLog& log) {
  for (Hit& hit : log.hits) removeSecrets(filter, hit);
  for (LogLine& line : log.errorLines) removeSecretsOfLine(filter, line);
  if (log.lastProgress) removeSecretsOfLine(filter, *log.lastProgress);
  for (ErrorRecord& record : log.records) {
    const std::string before = fullTextOf(record.line);
    removeSecretsOfLine(filter, record.line);
    const std::string after = fullTextOf(record.line);
    record.function = pieceOfCleanedLine(filter, record.function, before, after, "");
    record.message = filter.quoted(pieceOfCleanedLine(filter, record.message, before, after, record.line.text));
  }
}

void removeSecrets(const SecretFilter& filter, TypedQuestion& typed) {
  for (TypedOption& option : typed.options) {
    for (std::string& value : option.values) value = filter.arguments({value}).front();
  }
  typed.operands = filter.arguments(typed.operands);
}

}  // namespace npu_doctor
