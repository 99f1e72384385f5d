#include "npu_doctor/checks/log_hits.h"

#include <algorithm>

#include "npu_doctor/checks/kernel_drivers.h"
#include "npu_doctor/logs/line_meaning.h"

namespace npu_doctor {
namespace {

LogGrammar grammarOf(const RuleSet& ruleSet) {
  LogGrammar grammar;
  Strings starts;
  for (const Component& component : ruleSet.items().components) {
    grammar.formats.push_back(component.format);
    if (!component.starts.empty()) starts.push_back(component.starts);
  }
  if (!starts.empty()) grammar.starts = " (?:" + join(starts, "|") + ")";
  return grammar;
}

std::shared_ptr<const std::vector<LogPattern>> patternsFor(const KernelLogReader& kernel) {
  auto patterns = std::make_shared<std::vector<LogPattern>>();
  for (const std::string& expression : kernel.wantedLines())
    patterns->push_back({.match = expression, .explainsLine = false, .everyLine = true});
  return patterns;
}

std::vector<const LogPattern*> patternsOf(const std::vector<const Signature*>& signatures,
                                          const std::vector<LogPattern>& further) {
  std::vector<const LogPattern*> patterns(signatures.size());
  std::ranges::transform(signatures, patterns.begin(), [](const Signature* signature) { return &signature->pattern; });
  for (const LogPattern& pattern : further) patterns.push_back(&pattern);
  return patterns;
}

/// A loader's complaint stands a few lines before the error that it leads to, or just after it as its reason.
bool isNearFailure(const Hit& hit, const ScannedLog& log) {
  constexpr uint64_t kLinesAfter = 5;
  constexpr uint64_t kLinesBefore = 2;
  const auto isNear = [&](const LogLine& line) {
    return line.sequence <= hit.line.sequence + kLinesAfter && line.sequence + kLinesBefore >= hit.line.sequence;
  };
  const auto isNearError = [&](const ErrorRecord& record) {
    return record.ofNpuStack && !record.recovered && isNear(record.line);
  };
  const auto isNearGeneralMessage = [&](const Hit& other) {
    const Signature& signature = *other.signature;
    return signature.kind == Signature::Kind::Generic && !signature.accelerator.empty() && isNear(other.line) &&
           signature.severity == Severity::Error && !isBelowErrorLevel(other.line.text);
  };
  return std::ranges::any_of(log.records, isNearError) || std::ranges::any_of(log.hits, isNearGeneralMessage);
}

}  // namespace

std::vector<const Signature*> signaturesOf(const RuleSet& ruleSet) {
  std::vector<const Signature*> signatures;
  for (const Signature& signature : ruleSet.items().signatures) signatures.push_back(&signature);
  std::stable_partition(signatures.begin(), signatures.end(),
                        [](const Signature* signature) { return signature->pack != kCommonPack; });
  return signatures;
}

SignatureScanner::SignatureScanner(const std::vector<const Signature*>& signatures, const std::string& name,
                                   const LogGrammar& grammar, std::vector<KernelDriver> drivers)
    : name_(name),
      signatures_(signatures),
      kernel_(std::move(drivers)),
      kernelPatterns_(patternsFor(kernel_)),
      scanner_(name, patternsOf(signatures, *kernelPatterns_), grammar) {}

SignatureScanner::SignatureScanner(const RuleSet& ruleSet, const std::string& name)
    : SignatureScanner(ruleSet, name, kernelDriversOf(ruleSet)) {}

SignatureScanner::SignatureScanner(const RuleSet& ruleSet, const std::string& name, std::vector<KernelDriver> drivers)
    : SignatureScanner(signaturesOf(ruleSet), name, grammarOf(ruleSet), std::move(drivers)) {}

void SignatureScanner::feed(std::string_view block) {
  // The kernel's lines of one piece are held at once, so a large block is taken in several.
  constexpr size_t kLargestPiece = size_t{1} << 20U;
  for (size_t start = 0; start < block.size(); start += kLargestPiece) {
    scanner_.feed(block.substr(start, kLargestPiece));
    readKernelLines();
  }
}

void SignatureScanner::readKernelLines() {
  for (const LogLine& line : scanner_.takeWatchedLines()) kernel_.read(line);
}

ScannedLog SignatureScanner::finish() {
  const LogMatches found = scanner_.finish();
  ScannedLog log{name_, {}, found.errorLines, found.records, found.lastProgress};
  readKernelLines();
  log.kernel = kernel_.finish();
  for (const LogMatch& match : found.matches)
    log.hits.push_back(
        {signatures_[match.pattern], match.line, match.captures, match.follower, false, false, match.entries});
  for (Hit& hit : log.hits) hit.nearFailure = isNearFailure(hit, log);
  return log;
}

}  // namespace npu_doctor
