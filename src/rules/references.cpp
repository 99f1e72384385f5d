#include "npu_doctor/rules/references.h"

namespace npu_doctor {

References referencesIn(const std::vector<Template>& templates) {
  References all;
  for (const Template& one : templates) append(all, one.references());
  return all;
}

References referencesIn(const Templates& named) {
  References all;
  for (const auto& [name, templates] : named) append(all, referencesIn(templates));
  return all;
}

References referencesIn(const RuleText& text) {
  References all = referencesIn(text.verify);
  for (const Template* one : {&text.subject, &text.title, &text.idleTitle, &text.explanation})
    append(all, one->references());
  for (const Fix& fix : text.fixes) {
    for (const References& more : {fix.text.references(), referencesIn(fix.commands), fix.when.references()})
      append(all, more);
  }
  return all;
}

References inputsOf(const Check& check) {
  References all = referencesIn(check.arguments);
  for (const References& more : {check.when.references(), check.expect.references(), check.detail.references()})
    append(all, more);
  return all;
}

Strings factsNamedIn(const RuleSet& ruleSet, const std::function<bool(const Reference&)>& isWanted) {
  Strings names;
  const auto add = [&](std::initializer_list<References> lists) {
    for (const References& references : lists) {
      for (const Reference* reference : references) {
        if (isWanted(*reference)) addOnce(names, std::string(reference->fact()));
      }
    }
  };
  const PackItems& items = ruleSet.items();
  for (const Accelerator& accelerator : items.accelerators) {
    add({accelerator.when.references()});
    for (const Runtime& runtime : accelerator.runtimes)
      add({runtime.fits.references(), runtime.installed.references()});
  }
  for (const Table& table : items.tables) {
    for (const Table::Row& row : table.rows) add({row.when.references(), referencesIn(row.columns)});
  }
  for (const Check& check : items.checks) add({inputsOf(check), referencesIn(check.constants), {&check.forEach}});
  for (const Rule& rule : items.rules) {
    const RuleText text = ruleSet.textOf(rule);
    add({rule.when.references(), referencesIn(text)});
  }
  for (const Signature& signature : items.signatures)
    add({signature.when.references(), referencesIn(signature.constants)});
  return names;
}

Strings variablesNamedIn(const RuleSet& ruleSet) {
  return factsNamedIn(ruleSet,
                      [](const Reference& reference) { return reference.owner == Reference::Owner::Variable; });
}

}  // namespace npu_doctor
