#include "npu_doctor/rules/linker.h"

#include <fmt/format.h>

#include <deque>
#include <tuple>

namespace npu_doctor {
namespace {

template <class Kind>
ItemIndex::ById<Kind> indexOf(const std::deque<Kind>& items) {
  ItemIndex::ById<Kind> index(items.size());
  for (const Kind& item : items) index.emplace(item.id, &item);
  return index;
}

class Linker {
 public:
  explicit Linker(const ItemIndex& index) : index_(index) {}

  void link(Accelerator& accelerator) {
    origin_ = &accelerator.origin;
    resolve(accelerator.when);
    for (Runtime& runtime : accelerator.runtimes) resolveAll(runtime.fits, runtime.installed);
  }

  void link(Table& table) {
    for (Table::Row& row : table.rows) {
      origin_ = &row.origin;
      resolveAll(row.when, row.columns);
    }
  }

  void link(Check& check) {
    origin_ = &check.origin;
    requireAccelerator(check);
    resolveAll(check.arguments, check.expect, check.detail, check.constants, check.when);
    find(check.needs, index_.checks, "check");
    find(check.explains, index_.checks, "check");
    if (index_.tables.contains(check.forEach.name)) {
      check.forEachRow = index_.tables.at(check.forEach.name);
    } else {
      resolve(check.forEach);
    }
  }

  void link(Rule& rule) {
    origin_ = &rule.origin;
    requireAccelerator(rule);
    resolve(rule.when);
    find(rule.subsumes, index_.rules, "rule");
    for (Rule::Trigger& trigger : rule.triggers) {
      find(trigger.checks, index_.checks, "check");
      for (Link<Probe>& probe : trigger.probes) {
        if (allProbes().contains(probe.id)) probe.item = &allProbes().at(probe.id);
        if (probe.item == nullptr) complain(fmt::format("unknown probe '{}'", probe.id));
      }
    }
  }

  void link(Signature& signature) {
    origin_ = &signature.origin;
    resolveAll(signature.when, signature.constants);
    find(signature.candidates, index_.rules, "rule");
    find(signature.checks, index_.checks, "check");
  }

  void link(const Rule& rule, RuleText& text) {
    origin_ = &rule.origin;
    resolveAll(text.subject, text.title, text.idleTitle, text.explanation, text.verify);
    for (Fix& fix : text.fixes) {
      resolveAll(fix.text, fix.commands, fix.when);
      for (ActionOfRule& action : fix.actions) resolveAll(action.arguments);
    }
  }

  void finish() const {
    if (!problems_.empty()) throw LinkError(problems_);
  }

 private:
  void complain(const std::string& complaint) { addOnce(problems_, fmt::format("{}: {}", *origin_, complaint)); }

  void requireAccelerator(const Item& item) {
    if (!item.accelerator.empty() && !index_.accelerators.contains(item.accelerator))
      complain(fmt::format("unknown accelerator '{}'", item.accelerator));
  }

  template <class Kind>
  void find(Links<Kind>& links, const ItemIndex::ById<Kind>& known, std::string_view kind) {
    for (Link<Kind>& link : links) {
      const auto found = known.find(link.id);
      if (found != known.end()) link.item = found->second;
      if (found == known.end()) complain(fmt::format("unknown {} '{}'", kind, link.id));
    }
  }

  void resolve(Reference& reference) {
    using Owner = Reference::Owner;
    const size_t dot = reference.name.rfind('.');
    if (dot == std::string::npos) return;
    const std::string_view owner = std::string_view(reference.name).substr(0, dot);
    const auto isWord = [&](std::string_view word, Owner kind) {
      if (owner == word) reference.owner = kind;
      return owner == word;
    };
    const auto isIn = [&](const auto& known, Owner kind) {
      const auto found = known.find(owner);
      if (found != known.end()) std::tie(reference.owner, reference.item) = std::pair(kind, found->second);
      return found != known.end();
    };
    if (isWord("given", Owner::Given) || isWord("soc", Owner::Soc) || isWord("item", Owner::Item) ||
        isWord("env", Owner::Variable) || isWord("all", Owner::All) || isIn(index_.checks, Owner::Check) ||
        isIn(index_.tables, Owner::Table) || isIn(index_.accelerators, Owner::Accelerator) ||
        isIn(index_.signatures, Owner::Signature))
      return;
    complain(fmt::format("unknown placeholder {{{}}}: nothing is named '{}'", reference.name, owner));
  }
  void resolve(Condition& condition) {
    condition.forEachReference([this](Reference& reference) { resolve(reference); });
  }
  void resolve(Template& text) {
    text.forEachReference([this](Reference& reference) { resolve(reference); });
  }
  void resolve(std::vector<Template>& texts) {
    for (Template& text : texts) resolve(text);
  }
  void resolve(Templates& named) {
    for (auto& [name, texts] : named) resolve(texts);
  }
  template <class... Parts>
  void resolveAll(Parts&... parts) {
    (resolve(parts), ...);
  }

  const ItemIndex& index_;
  const std::string* origin_ = nullptr;
  Strings problems_;
};

}  // namespace

ItemIndex linkItems(PackItems& items) {
  ItemIndex index{indexOf(items.accelerators), indexOf(items.tables), indexOf(items.checks), indexOf(items.rules),
                  indexOf(items.signatures)};
  Linker linker(index);
  for (Accelerator& accelerator : items.accelerators) linker.link(accelerator);
  for (Table& table : items.tables) linker.link(table);
  for (Check& check : items.checks) linker.link(check);
  for (Rule& rule : items.rules) linker.link(rule);
  for (Signature& signature : items.signatures) linker.link(signature);
  linker.finish();
  return index;
}

void linkRuleText(const ItemIndex& index, const Rule& rule, RuleText& text) {
  Linker linker(index);
  linker.link(rule, text);
  linker.finish();
}

}  // namespace npu_doctor
