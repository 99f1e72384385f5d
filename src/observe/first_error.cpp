#include "npu_doctor/observe/first_error.h"

#include "npu_doctor/checks/fact_scope.h"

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

/// Gives an error the facts and the area that the tables read off its words.
void classify(const RuleSet& ruleSet, FactScope& scope, const ScannedLog& log, FirstError& error) {
  const ErrorRecord& record = *error.record;
  const Component& component = ruleSet.items().components[record.format];
  const Table& kinds = ruleSet.table("log-kind");
  scope.raised = {{"component", {component.id}},
                  {"name", {component.name}},
                  {"message", {record.message}},
                  {"text", {record.function + " " + record.message}}};
  scope.raised.set("stage", scope.ofTable(ruleSet.table("log-stage"), "stage").valueOr());
  std::string area = scope.textOfTable(kinds, "area");
  for (const ErrorRecord& later : log.records) {
    const bool isNear =
        later.line.sequence > record.line.sequence && later.line.sequence - record.line.sequence <= kLinesOfOneFailure;
    if (!area.empty() || !isNear) continue;
    scope.raised.set("text", valuesFrom({later.function + " " + later.message}));
    area = scope.textOfTable(kinds, "area");
  }
  if (area.empty()) area = scope.textOfTable(ruleSet.table("log-advice"), "area");
  if (const auto known = std::ranges::find(kAreas, area); known != kAreas.end())
    error.area = static_cast<Area>(known - kAreas.begin());
  error.facts = scope.raised;
}

}  // namespace

std::optional<FirstError> firstUnknownError(const RuleSet& ruleSet, CheckRunner& checks, const ScannedLog& log,
                                            const std::vector<Message>& messages) {
  const auto isExplained = [&](const ErrorRecord& record) {
    return std::ranges::any_of(messages, [&](const Message& message) {
      return !message.fromKernel && message.sequence() == record.line.sequence &&
             (message.is(Signature::Kind::Harmless) || message.is(Signature::Kind::Specific));
    });
  };
  const auto record = std::ranges::find_if(log.records, [&](const ErrorRecord& one) {
    return !one.recovered && ruleSet.items().components[one.format].format.ofNpuStack && !isExplained(one);
  });
  if (record == log.records.end()) return std::nullopt;

  FirstError error{.record = &*record, .accelerator = ruleSet.items().components[record->format].accelerator};
  FactScope scope(checks);
  scope.raised = {{"text", {record->message}}};
  error.tellsItsKind = !scope.textOfTable(ruleSet.table("log-kind"), "area").empty();
  if (const std::optional<std::pair<Banner, Banner>> banners = bannersThatDisagree(checks, log)) {
    const auto& [left, right] = *banners;
    error.rule = &ruleSet.rule(kVersionsDifferRule);
    error.facts = {
        {"left", left.part}, {"left_version", left.version}, {"right", right.part}, {"right_version", right.version}};
    error.banners = {left.line, right.line};
  } else {
    error.rule = &ruleSet.rule(kFirstErrorRule);
    classify(ruleSet, scope, log, error);
  }
  return error;
}

}  // namespace npu_doctor
