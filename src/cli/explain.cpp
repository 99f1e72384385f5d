#include <fmt/format.h>

#include "npu_doctor/authoring/descriptions.h"
#include "npu_doctor/base/error.h"
#include "npu_doctor/cli/output.h"
#include "npu_doctor/cli/rule_options.h"
#include "npu_doctor/render/reference.h"
#include "npu_doctor/render/text.h"

namespace npu_doctor {

namespace {

/// Programs often print hexadecimal without 0x. Digits alone are taken for that only at the width of 32 or 64 bits.
std::vector<CodeDescription> codesSpelt(const RuleSet& ruleSet, const std::string& word) {
  const bool hasFullWidth = word.size() == 8 || word.size() == 16;
  const bool mixesDigitsAndLetters = word.find_first_of("0123456789") != std::string::npos && !parseNumber(word, 10);
  if (parseNumber(word, 16) && (hasFullWidth || mixesDigitsAndLetters)) {
    if (std::vector<CodeDescription> codes = describeCode(ruleSet, "0x" + word); !codes.empty()) return codes;
  }
  return describeCode(ruleSet, word);
}

int explain(const RuleOptions& rules, const std::string& id) {
  const RuleSet& ruleSet = rules.load();
  const Rule* rule = ruleSet.findRule(id);
  if (const std::vector<CodeDescription> codes =
          rule == nullptr ? codesSpelt(ruleSet, trim(id)) : std::vector<CodeDescription>();
      !codes.empty()) {
    print(renderCodes(codes));
    return 0;
  }
  if (rule == nullptr) {
    Strings similar;
    for (const Rule& other : ruleSet.items().rules) {
      if (hasText(other.id, lower(id))) similar.push_back(other.id);
    }
    throw InputError(
        "usage", fmt::format("unknown rule or error code '{}'; {}", id,
                             similar.empty() ? "see npu-doctor rules list" : "similar are " + listInProse(similar)));
  }
  print(renderRule(describeRule(ruleSet, *rule)));
  return 0;
}

}  // namespace

void addExplainCommand(Command program) {
  const auto id = std::make_shared<std::string>();
  const auto rules = std::make_shared<RuleOptions>();
  Command command = program.subcommand("explain", "Show a rule in full, or say what an error code means");
  command.required("RULE", *id, "A rule's id, or a code's number or name");
  rules->addTo(command);
  command.onRun([id, rules] { return explain(*rules, *id); });
}

}  // namespace npu_doctor
