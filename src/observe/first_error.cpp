#include "npu_doctor/observe/first_error.h"

#include <fmt/format.h>

#include "npu_doctor/checks/fact_scope.h"
#include "npu_doctor/observe/failure_lines.h"
#include "npu_doctor/rules/pack_file.h"

namespace npu_doctor {
namespace {

constexpr std::string_view kFirstErrorRule = "log.first-error";
constexpr std::string_view kVersionsDifferRule = "log.versions-differ";

struct Banner {
  Evidence line;
  Strings release;
  Strings part;
  Strings version;
};

/// The first two banners that must show one release, and do not.
std::optional<std::pair<Banner, Banner>> bannersThatDisagree(CheckRunner& checks, const ScannedLog& log) {
  std::vector<Banner> banners;
  for (const Hit& hit : log.hits) {
    if (hit.signature->kind != Signature::Kind::Context) continue;
    const FactScope scope(checks, nullptr, &hit);
    const Banner banner{{hit.line.source, hit.line.text},
                        scope.ownTexts("one_release_with"),
                        scope.ownTexts("banner_of"),
                        scope.ownTexts("version")};
    if (banner.release.empty() || banner.part.empty() || banner.version.empty()) continue;
    for (const Banner& earlier : banners) {
      if (earlier.release == banner.release && compareVersions(earlier.version[0], banner.version[0], 2) != 0)
        return std::pair(earlier, banner);
    }
    banners.push_back(banner);
  }
  return std::nullopt;
}

/// The facts by which the table `log-kind` reads a line. The names of its codes count among its words.
Facts wordsAndCodesOf(const FailureLine& line, const std::vector<CodeFamily>& families) {
  Strings codes;
  // A bare number in a component's prefix may be of a list of its own.
  std::vector<DecodedCode> decoded = decodeLine(families, line.component->codes, line.message);
  append(decoded, decodeLine(families, {}, line.line.text));
  for (const DecodedCode& one : decoded) addOnce(codes, one.code->name);
  return {{"component", {line.component->id}},
          {"code", codes},
          {"text", {fmt::format("{} {} {}", line.function, line.ownWords, join(codes, " "))}}};
}

std::optional<Area> areaNamed(const std::string& name) {
  const auto known = std::ranges::find(kAreas, name);
  if (known == kAreas.end()) return std::nullopt;
  return static_cast<Area>(known - kAreas.begin());
}

/// Looks for the first line whose words or codes tell a cause.
void findReason(const RuleSet& ruleSet, CheckRunner& checks, const std::vector<FailureLine>& lines, FirstError& error) {
  const Table& kinds = ruleSet.table("log-kind");
  const std::vector<CodeFamily> families = parseCodeFamilies(ruleSet.items());
  for (const FailureLine& line : lines) {
    FactScope scope(checks);
    scope.raised = wordsAndCodesOf(line, families);
    const Rule* rule = ruleSet.findRule(scope.textOfTable(kinds, "rule"));
    const std::optional<Area> area = areaNamed(scope.textOfTable(kinds, "area"));
    if (rule == nullptr && !area) continue;
    error.reason = line.line;
    if (rule != nullptr) {
      error.rule = rule;
      error.area.reset();
      error.facts = {};
      return;
    }
    error.area = area;
    // The finding's words come from the same row, so it must be found again with these facts.
    for (const auto& [name, values] : scope.raised) error.facts.set(name, values);
    return;
  }
}

/// Says where the run failed: in which component, and at which stage.
FirstError placeOf(const RuleSet& ruleSet, CheckRunner& checks, const FailureLine& first) {
  FactScope scope(checks);
  scope.raised = {{"component", {first.component->id}},
                  {"name", {first.component->name}},
                  {"message", {first.message}},
                  {"text", {first.function + " " + first.message}}};
  scope.raised.set("stage", scope.ofTable(ruleSet.table("log-stage"), "stage").valueOr());
  // Until a reason is found, there are no words that `log-kind` should read.
  scope.raised.set("text", {});
  return {.line = first.line,
          .message = first.message,
          .repeats = first.repeats,
          .rule = &ruleSet.rule(kFirstErrorRule),
          .facts = scope.raised,
          .area = areaNamed(scope.textOfTable(ruleSet.table("log-advice"), "area")),
          .accelerator = first.component->accelerator};
}

}  // namespace

std::optional<FirstError> firstUnknownError(const RuleSet& ruleSet, CheckRunner& checks, const ScannedLog& log,
                                            const std::vector<Message>& messages) {
  const std::vector<FailureLine> lines = openingOfFailure(ruleSet.items(), log, messages);
  if (lines.empty()) return std::nullopt;
  const auto withPrefix = std::ranges::find_if(lines, &FailureLine::hasPrefix);
  FirstError error = placeOf(ruleSet, checks, withPrefix == lines.end() ? lines.front() : *withPrefix);
  if (const std::optional<std::pair<Banner, Banner>> banners = bannersThatDisagree(checks, log)) {
    const auto& [left, right] = *banners;
    error.rule = &ruleSet.rule(kVersionsDifferRule);
    error.area.reset();
    error.facts = {
        {"left", left.part}, {"left_version", left.version}, {"right", right.part}, {"right_version", right.version}};
    error.banners = {left.line, right.line};
    return error;
  }
  findReason(ruleSet, checks, lines, error);
  if (withPrefix == lines.end() && !error.reason) return std::nullopt;
  return error;
}

}  // namespace npu_doctor
