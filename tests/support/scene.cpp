#include "support/scene.h"

namespace npu_doctor {

Scene::Scene(const std::vector<Seen>& results, const std::vector<Line>& lines) {
  for (const Seen& seen : results) add(seen);
  const auto named = [&](const Strings& ids) {
    std::vector<const Observation*> found;
    for (const Observation& other : view_.results) {
      if (contains(ids, other.check().id)) found.push_back(&other);
    }
    return found;
  };
  for (size_t index = 0; index < results.size(); ++index) {
    view_.results[index].needs = named(results[index].needs);
    view_.results[index].explains = named(results[index].explains);
  }
  for (const Line& line : lines) add(line);
  view_.boardWasChecked = !results.empty();
  if (!lines.empty()) view_.logName = "app.log";
}

Rule& Scene::ruleNamed(const std::string& id) {
  const auto known = std::ranges::find(rules_, id, &Rule::id);
  if (known != rules_.end()) return *known;
  rules_.emplace_back().id = id;
  return rules_.back();
}

void Scene::add(const Seen& seen) {
  Probe& probe = probes_.emplace_back(Probe{.reasons = {{"why", "", seen.origin}}});
  const bool isMeasured = seen.origin == Origin::Symptom || seen.stage >= Stage::Inference;
  if (!isMeasured) probe.run = [](const Request&) { return Outcome(); };
  Check& check = checks_.emplace_back();
  check.id = seen.id;
  check.accelerator = isMeasured ? "" : seen.accelerator;
  check.stage = seen.stage;
  check.probe = &probe;
  check.role = seen.explains.empty() ? Check::Role::Requirement : Check::Role::Explanation;
  Rule& rule = ruleNamed(seen.id);
  rule.severity = seen.severity;
  rule.area = seen.area;
  rule.triggers = {{.checks = {{seen.id, &check}}}};
  const bool failed = seen.status == Status::Fail;
  const Result& result =
      results_.emplace_back(Result{.check = &check,
                                   .outcome = {.status = seen.status, .reason = failed ? "why" : "", .detail = seen.id},
                                   .measured = {.asConsequence = seen.id, .provesItWorks = seen.provesItWorks}});
  view_.results.push_back({.result = &result,
                           .rule = failed ? &rule : nullptr,
                           .accelerator = seen.accelerator,
                           .runtimes = seen.runtimes,
                           .names = seen.names,
                           .unused = seen.unused});
}

void Scene::add(const Line& line) {
  Signature& signature = signatures_.emplace_back();
  signature.kind = line.kind;
  signature.severity = line.severity;
  for (const std::string& id : line.candidates) signature.candidates.push_back({id, &ruleNamed(id)});
  const Hit& hit = hits_.emplace_back(Hit{&signature, {"app.log", line.text, hits_.size() + 1}});
  view_.messages.push_back({&hit, line.fromKernel});
}

std::string outlineOf(const std::vector<Cause>& causes) {
  Strings all;
  for (const Cause& cause : causes) {
    Strings beneath;
    for (const Observation* one : cause.following) beneath.push_back(one->check().id);
    for (const Message* message : cause.laterMessages) beneath.push_back(message->hit->line.text);
    for (const Cause& presumed : cause.presumed) {
      std::erase(beneath, presumed.rule->id);
      beneath.push_back(presumed.rule->id + "?");
    }
    all.push_back(nameOf(cause.severity) + " " + cause.rule->id + (beneath.empty() ? "" : " (" + join(beneath) + ")"));
  }
  return join(all, "; ");
}

}  // namespace npu_doctor
