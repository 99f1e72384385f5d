#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "npu_doctor/checks/log_hits.h"
#include "npu_doctor/rules/rule_set.h"

namespace npu_doctor {

/// The part of the kernel's log that is new, with its lines numbered as in the whole. The ring may have dropped its
/// start.
std::string newPartOfLog(const std::string& log, const std::string& before);

/// What a bundle keeps of a log of any size: its start, its end and the lines that were recognised. A line that counts
/// the others stands in their place, so that line numbers hold.
class LogExcerpt {
 public:
  LogExcerpt(const RuleSet& ruleSet, const std::string& name) : name_(name), scanner_(ruleSet, name) {}
  LogExcerpt(const RuleSet& ruleSet, const std::string& name, std::vector<KernelDriver> drivers)
      : name_(name), scanner_(ruleSet, name, std::move(drivers)) {}

  void feed(std::string_view block);
  /// The excerpt, and what was found in the whole log.
  std::pair<SourceText, ScannedLog> finish();

 private:
  void shortenTail();

  std::string name_;
  SignatureScanner scanner_;
  std::string head_;
  std::string tail_;
  uint64_t lineEndsDropped_ = 0;
  bool cut_ = false;
};

/// The lines that an excerpt needs in order to give the same answer as the whole log. A line may come more than once.
std::vector<LogLine> linesBehind(const ScannedLog& log);

}  // namespace npu_doctor
