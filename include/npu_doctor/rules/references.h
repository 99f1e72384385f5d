#pragma once

#include <vector>

#include "npu_doctor/rules/items.h"
#include "npu_doctor/rules/rule_set.h"

namespace npu_doctor {

using References = std::vector<const Reference*>;

References referencesIn(const std::vector<Template>& templates);
References referencesIn(const Templates& named);
References referencesIn(const RuleText& text);
/// What must be evaluated before a check can be.
References inputsOf(const Check& check);
/// The facts of those references, in any item, that a test wants.
Strings factsNamedIn(const RuleSet& ruleSet, const std::function<bool(const Reference&)>& isWanted);

/// The environment variables that any item refers to.
Strings variablesNamedIn(const RuleSet& ruleSet);

}  // namespace npu_doctor
