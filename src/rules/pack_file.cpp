#include "npu_doctor/rules/pack_file.h"

#include <fmt/format.h>

#include "npu_doctor/formats/tflite_operators.h"
#include "npu_doctor/rules/fields.h"

namespace npu_doctor {
namespace {

template <class Kind>
Links<Kind> linksIn(const Field& field) {
  Links<Kind> links;
  for (const std::string& id : field.texts()) links.push_back({id});
  return links;
}

Soc parseSoc(const Field& field) {
  field.allowKeys(
      {"id", "title", "names", "compatible", "sysfs", "image_files", "hostnames", "default_overlays", "facts"});
  return {field.required("id").text(), field.required("title").text(),
          field["names"].texts(),      field["compatible"].texts(),
          field["sysfs"].facts(),      field["image_files"].texts(),
          field["hostnames"].texts(),  field["default_overlays"].texts(),
          field["facts"].facts()};
}

void parse(const Field& field, Accelerator& accelerator) {
  field.allowKeys({"id", "title", "when", "runtimes"});
  accelerator.accelerator = accelerator.id;
  accelerator.title = field.required("title").text();
  accelerator.when = field.required("when").condition();
  for (const Field& runtime : field["runtimes"].items()) {
    runtime.allowKeys({"id", "required_as", "fits", "installed", "models"});
    accelerator.runtimes.push_back({runtime.required("id").text(), runtime["required_as"].texts(),
                                    runtime["fits"].condition(), runtime.required("installed").condition(),
                                    runtime["models"].texts()});
  }
}

void parse(const Field& field, Table& table) {
  field.allowKeys({"id", "extends", "rows"});
  table.extends = field["extends"].flag();
  for (const Field& entry : field.required("rows").items()) {
    Table::Row& row = table.rows.emplace_back(Table::Row{entry["when"].condition(), {}, table.origin});
    for (const Field& column : entry.entries()) {
      if (column.key() != "when") row.columns[column.key()] = column.templates();
    }
  }
}

void parseProbeCall(const Field& field, Check& check) {
  const std::string name = field["probe"].text();
  if (!allProbes().contains(name)) field["probe"].reject(fmt::format("unknown probe '{}'", name));
  check.probe = &allProbes().at(name);
  const Field given = field["with"];
  std::vector<std::string_view> names;
  for (const Argument& argument : check.probe->arguments) names.push_back(argument.name);
  given.allowKeys(names);
  for (const Argument& argument : check.probe->arguments) {
    const Field value = argument.required ? given.required(argument.name) : given[argument.name];
    if (!value) continue;
    const std::vector<Template>& templates = check.arguments[argument.name] = value.templates();
    if (argument.type == ArgumentType::List) continue;
    // Only a list may have several values, and reading this one as text refuses that.
    static_cast<void>(value.text());
    if (!templates.front().references().empty()) continue;
    if (argument.type == ArgumentType::Flag)
      check.arguments[argument.name] = {Template(value.flag() ? "true" : "false")};
    if (argument.type == ArgumentType::Number) static_cast<void>(value.number());
    if (argument.type == ArgumentType::Expression) static_cast<void>(value.expression());
    if (!argument.choices.empty())
      check.arguments[argument.name] = {Template(argument.choices[value.choice(argument.choices)])};
  }
}

void parse(const Field& field, Check& check) {
  field.allowKeys({"id", "title", "stage", "role", "probe", "with", "expect", "detail", "facts", "when", "runtime",
                   "for_each", "needs", "explains", "stands_in", "accelerator"});
  check.accelerator = field["accelerator"].text(check.accelerator);
  check.explains = linksIn<Check>(field["explains"]);
  check.role = !check.explains.empty()
                   ? Check::Role::Explanation
                   : static_cast<Check::Role>(field["role"].choice({"requirement", "advice", "observation"}));
  check.title = check.role == Check::Role::Observation ? field["title"].text(check.id) : field.required("title").text();
  check.stage = static_cast<Stage>(field["stage"].choice(kStages, static_cast<size_t>(Stage::Libraries)));
  if (static_cast<bool>(field["probe"]) == static_cast<bool>(field["expect"]))
    field.reject("a check needs either 'probe' or 'expect'");
  if (field["probe"]) parseProbeCall(field, check);
  check.expect = field["expect"].condition();
  check.detail = field["detail"].textTemplate();
  check.constants = field["facts"].namedTemplates();
  check.when = field["when"].condition();
  check.runtimes = field["runtime"].texts();
  check.forEach.name = field["for_each"].text();
  check.needs = linksIn<Check>(field["needs"]);
  check.standsIn = field["stands_in"].flag();
}

Severity parseSeverity(const Field& field) {
  return static_cast<Severity>(field.choice(kSeverities, static_cast<size_t>(Severity::Error)));
}

void parse(const Field& field, Rule& rule) {
  field.allowKeys({"id", "on", "raised_with", "when", "area", "severity", "confidence", "subject", "title",
                   "idle_title", "explanation", "fixes", "verify", "sources", "subsumes"});
  for (const Field& trigger : field["on"].items()) {
    trigger.allowKeys({"check", "probe", "reason"});
    if (!trigger["check"] && !trigger["probe"]) trigger.reject("'on' needs a check or a probe");
    rule.triggers.push_back(
        {linksIn<Check>(trigger["check"]), linksIn<Probe>(trigger["probe"]), trigger["reason"].texts()});
  }
  rule.raisedWith = field["raised_with"].texts();
  rule.when = field["when"].condition();
  rule.area = static_cast<Area>(field.required("area").choice(kAreas));
  rule.severity = parseSeverity(field["severity"]);
  const size_t doubt = field["confidence"].choice({"confirmed", "likely", "unknown"});
  rule.likely = doubt >= 1;
  rule.tellsOnlyWhere = doubt == 2;
  rule.hasIdleTitle = !field["idle_title"].text().empty();
  rule.subsumes = linksIn<Rule>(field["subsumes"]);
  rule.definition = field;
}

ActionOfRule parseAction(const Field& field) {
  Strings names;
  for (const ActionKind& kind : actionKinds()) names.push_back(kind.name);
  ActionOfRule action{&actionKinds()[field.required("do").choice(names)], {}};
  std::vector<std::string_view> keys = {"do"};
  for (const std::string& key : action.kind->required)
    action.arguments[key] = field.required(keys.emplace_back(key)).templates();
  for (const std::string& key : action.kind->optional)
    action.arguments[key] = field[keys.emplace_back(key)].templates();
  field.allowKeys(keys);
  return action;
}

/// A converter's lines only give facts. The signatures of the events that they add up to name the rules.
void parseConverter(const Field& field, Signature& signature) {
  signature.converter = field["converter"].text();
  signature.pattern.lists = !signature.converter.empty();
  signature.pattern.details = field["details"].expression();
  if (!signature.pattern.lists) {
    if (field["details"]) field["details"].reject("'details' needs 'converter'");
    return;
  }
  for (const char* key : {"kind", "event", "followed_by", "severity", "candidates"}) {
    if (field[key]) field[key].reject(fmt::format("a signature with 'converter' cannot have '{}'", key));
  }
  signature.kind = Signature::Kind::Context;
}

void parse(const Field& field, Signature& signature) {
  field.allowKeys({"id", "kind", "match", "event", "followed_by", "within", "unless_followed_by", "from", "standalone",
                   "severity", "meaning", "facts", "when", "candidates", "checks", "converter", "details"});
  signature.kind = static_cast<Signature::Kind>(
      field["kind"].choice({"specific", "generic", "harmless", "context", "success", "progress"}));
  signature.event = static_cast<TraceEvent>(field["event"].choice(kTraceEvents));
  signature.pattern = {(signature.event == TraceEvent::None ? field.required("match") : field["match"]).expression(),
                       field["followed_by"].expression(), field["within"].number(10),
                       field["unless_followed_by"].expression()};
  parseConverter(field, signature);
  signature.fromKernel = field["from"].choice({"application", "kernel"}) == 1;
  signature.standalone = field["standalone"].flag();
  signature.severity = parseSeverity(field["severity"]);
  signature.meaning =
      signature.kind == Signature::Kind::Harmless ? field.required("meaning").text() : field["meaning"].text();
  signature.constants = field["facts"].namedTemplates();
  signature.when = field["when"].condition();
  const bool specific = signature.kind == Signature::Kind::Specific;
  signature.candidates = linksIn<Rule>(specific ? field.required("candidates") : field["candidates"]);
  if (specific && signature.candidates.empty()) field["candidates"].reject("'candidates' must name at least one rule");
  signature.checks = linksIn<Check>(field["checks"]);
  // Only the engine can tell whether a condition holds, so a line that is harmless under one hides nothing yet.
  const bool harmless = signature.kind == Signature::Kind::Harmless && signature.when.parts.empty();
  signature.pattern.kind = specific || signature.kind == Signature::Kind::Generic ? LogPattern::Kind::Fault
                           : harmless                                             ? LogPattern::Kind::Harmless
                           : signature.kind >= Signature::Kind::Success           ? LogPattern::Kind::Progress
                                                                                  : LogPattern::Kind::Other;
  signature.pattern.explainsLine = signature.kind < Signature::Kind::Context;
}

void parse(const Field& field, Component& component) {
  field.allowKeys(
      {"id", "name", "match", "names", "starts", "of_npu_stack", "exclusive", "codes", "accelerator", "source"});
  component.accelerator = field["accelerator"].text(component.accelerator);
  component.name = field.required("name").text();
  LineFormat& format = component.format;
  format.ofNpuStack = !field["of_npu_stack"] || field["of_npu_stack"].flag();
  format.exclusive = field["exclusive"].flag();
  format.byName = static_cast<bool>(field["names"]);
  if (format.byName && field["match"]) field.reject("a component has either 'match' or 'names'");
  // A name counts only as a word of its own, and not as a piece of a path.
  format.match = format.byName
                     ? fmt::format(R"((?P<message>^(.*[\s(\[])?({})([\s(),:\]'].*|\.?$)))", field["names"].expression())
                     : field.required("match").expression();
  if (!hasText(format.match, "(?P<message>")) field["match"].reject("'match' needs the group (?P<message>...)");
  component.starts = field["starts"].expression();
  component.codes = field["codes"].texts();
}

void parse(const Field& field, CodeTable& table) { table.definition = field; }

int64_t signedNumber(const Field& field) {
  const std::string text = field.text();
  const std::optional<uint64_t> size = parseNumber(text.substr(text.starts_with('-') ? 1 : 0));
  if (!size || *size > UINT32_MAX) field.reject(fmt::format("'{}' is no 32-bit number", text));
  return static_cast<int64_t>(size.value_or(0)) * (text.starts_with('-') ? -1 : 1);
}

void parse(const Field& field, OperatorTableEntry& table) {
  table.stacks = field.required("stacks").texts();
  if (table.stacks.empty()) field["stacks"].reject("'stacks' must name at least one");
  const Strings formats = {"tflite", "onnx", "dlc"};
  table.format = formats[field.required("format").choice(formats)];
  table.socs = field["socs"].texts();
  table.compiledOperators = field["compiled"].texts();
  table.npu = field.required("npu").text();
  table.releaseFrom = field["release_from"].text();
  table.definition = field;
}

template <class Kind>
void parseOne(const Field& field, const Item& defaults, std::deque<Kind>& items) {
  Kind& item = items.emplace_back();
  static_cast<Item&>(item) = defaults;
  item.origin = field.origin();
  // A signature needs a name only to be referred to or overridden.
  item.id = std::is_same_v<Kind, Signature> ? field["id"].text(item.origin) : field.required("id").text();
  parse(field, item);
}

template <class Kind>
void parseAll(const Field& list, const Item& defaults, std::deque<Kind>& items) {
  for (const Field& field : list.items()) parseOne(field, defaults, items);
}

}  // namespace

PackItems parsePackFile(const RuleFile& file) {
  const Field top(file.document, file.path, "a rule file", file.tested);
  if (top["format"].number(kRuleFormat) > kRuleFormat)
    top["format"].reject(fmt::format("this npu-doctor reads rule format {} only; use a newer release", kRuleFormat));
  std::vector<std::string_view> keys = {"format",          "accelerator", "socs",       "accelerators",
                                        "tables",          "checks",      "rules",      "signatures",
                                        "operator_tables", "components",  "error_codes"};
  if (file.isTest() || file.added) append(keys, {"boards", "tests"});
  top.allowKeys(keys);
  const Item defaults{"", "", file.pack, top["accelerator"].text()};
  PackItems items;
  for (const Field& soc : top["socs"].items()) items.socs.emplace_back(parseSoc(soc)).pack = file.pack;
  parseAll(top["accelerators"], defaults, items.accelerators);
  parseAll(top["tables"], defaults, items.tables);
  parseAll(top["checks"], defaults, items.checks);
  parseAll(top["rules"], defaults, items.rules);
  parseAll(top["signatures"], defaults, items.signatures);
  parseAll(top["components"], defaults, items.components);
  parseAll(top["error_codes"], defaults, items.codeTables);
  for (const Field& table : top["operator_tables"].items()) {
    table["extends"].flag() ? items.operatorRows.push_back(table) : parseOne(table, defaults, items.operatorTables);
  }
  return items;
}

std::vector<CodeFamily> parseCodeFamilies(const PackItems& items) {
  std::vector<CodeFamily> families;
  for (const CodeTable& table : items.codeTables) {
    const Field& field = *table.definition;
    field.allowKeys({"id", "name", "offsets", "bits", "by_name_only", "source", "codes"});
    CodeFamily& family = families.emplace_back(CodeFamily{table.id,
                                                          field.required("name").text(),
                                                          {},
                                                          field["bits"].flag(),
                                                          field["by_name_only"].flag(),
                                                          field.required("source").text()});
    for (const Field& offset : field["offsets"].items()) family.offsets.push_back(signedNumber(offset));
    for (const Field& code : field.required("codes").items()) {
      const std::vector<Field> cells = code.items();
      if (cells.size() < 3 || cells.size() > 4)
        code.reject("a code is [NUMBER, NAME, MEANING] with an optional usual cause");
      family.codes.push_back(
          {signedNumber(cells[0]), cells[1].text(), cells[2].text(), cells.size() > 3 ? cells[3].text() : ""});
    }
  }
  CodeFamily& operators = families.emplace_back(CodeFamily{"tflite-operator", "TensorFlow Lite operator"});
  for (int number = 0; !tfliteOperatorName(number).empty(); ++number)
    operators.codes.push_back(
        {number, tfliteOperatorName(number), number == kTfliteCustom ? "any custom operator" : "a built-in operator"});
  return families;
}

RuleText parseRuleText(const Rule& rule) {
  const Field& field = *rule.definition;
  RuleText text{field["subject"].textTemplate(),
                field.required("title").textTemplate(),
                field["idle_title"].textTemplate(),
                field.required("explanation").textTemplate(),
                {},
                field["verify"].templates(),
                field["sources"].texts()};
  for (const Field& fix : field["fixes"].items()) {
    fix.allowKeys({"where", "text", "actions", "commands", "when", "then"});
    Fix& added = text.fixes.emplace_back(Fix{.where = static_cast<Place>(fix.required("where").choice(kPlaces)),
                                             .text = fix.required("text").textTemplate(),
                                             .commands = fix["commands"].templates(),
                                             .when = fix["when"].condition(),
                                             .then = static_cast<Restart>(fix["then"].choice(kRestarts))});
    if (fix["actions"] && added.where != Place::Board) fix.reject("only a fix on the board can have actions");
    for (const Field& action : fix["actions"].items()) added.actions.push_back(parseAction(action));
  }
  return text;
}

}  // namespace npu_doctor
