#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "npu_doctor/base/facts.h"
#include "npu_doctor/checks/hit.h"
#include "npu_doctor/logs/error_records.h"
#include "npu_doctor/logs/kernel_log.h"
#include "npu_doctor/logs/scanner.h"
#include "npu_doctor/rules/items.h"
#include "npu_doctor/rules/rule_set.h"

namespace npu_doctor {

/// Those of the packs come before the common ones, so that they win a line that both match.
std::vector<const Signature*> signaturesOf(const RuleSet& ruleSet);

/// Looks for signatures in a stream of text, and follows the accelerators through the kernel's lines in it.
class SignatureScanner {
 public:
  SignatureScanner(const std::vector<const Signature*>& signatures, const std::string& name,
                   const LogGrammar& grammar = {}, std::vector<KernelDriver> drivers = {});
  SignatureScanner(const RuleSet& ruleSet, const std::string& name);
  SignatureScanner(const RuleSet& ruleSet, const std::string& name, std::vector<KernelDriver> drivers);

  void feed(std::string_view block);
  ScannedLog finish();

 private:
  void readKernelLines();

  std::string name_;
  std::vector<const Signature*> signatures_;
  KernelLogReader kernel_;
  std::shared_ptr<const std::vector<LogPattern>> kernelPatterns_;  ///< Shared, since a copy's scanner points to them.
  LogScanner scanner_;
};

/// `signatures` is a rule set, or a list of some.
template <class Signatures>
ScannedLog scanText(const Signatures& signatures, const SourceText& log) {
  SignatureScanner scanner(signatures, log.source);
  scanner.feed(log.text);
  return scanner.finish();
}

}  // namespace npu_doctor
