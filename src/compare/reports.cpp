#include "npu_doctor/compare/reports.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "npu_doctor/base/pattern.h"
#include "npu_doctor/survey/survey.h"

namespace npu_doctor {
namespace {

/// The positions of the same item in two lists. One is empty for an item that its list lacks.
struct Twins {
  std::optional<size_t> good;
  std::optional<size_t> bad;
};

/// Each item has its keys, the most exact first. Items are paired by the first key that both have.
std::vector<Twins> pairedByKeys(const std::vector<Strings>& good, const std::vector<Strings>& bad) {
  std::vector<Twins> pairs(bad.size());
  std::vector<bool> isTaken(good.size());
  for (size_t level = 0; !good.empty() && level < good.front().size(); ++level) {
    std::multimap<std::string, size_t> unpaired;
    for (size_t at = 0; at < good.size(); ++at) {
      if (!isTaken[at]) unpaired.emplace(good[at][level], at);
    }
    for (size_t at = 0; at < bad.size(); ++at) {
      const auto twin = unpaired.lower_bound(bad[at][level]);
      if (pairs[at].good || twin == unpaired.end() || twin->first != bad[at][level]) continue;
      pairs[at].good = twin->second;
      isTaken[twin->second] = true;
      unpaired.erase(twin);
    }
  }
  for (size_t at = 0; at < bad.size(); ++at) pairs[at].bad = at;
  for (size_t at = 0; at < good.size(); ++at) {
    if (!isTaken[at]) pairs.push_back({at, std::nullopt});
  }
  return pairs;
}

/// Calls `compareTwo` for each item of either list and its twin, which may be null.
template <class Item, class KeysOf, class CompareTwo>
void forEachPair(const std::vector<Item>& good, const std::vector<Item>& bad, const KeysOf& keysOf,
                 const CompareTwo& compareTwo) {
  std::vector<Strings> ofGood(good.size());
  std::vector<Strings> ofBad(bad.size());
  std::ranges::transform(good, ofGood.begin(), keysOf);
  std::ranges::transform(bad, ofBad.begin(), keysOf);
  for (const Twins& twins : pairedByKeys(ofGood, ofBad))
    compareTwo(twins.good ? &good[*twins.good] : nullptr, twins.bad ? &bad[*twins.bad] : nullptr);
}

std::string totalsInWords(const PlacementTotals& totals) {
  const std::string work = totals.workOnNpu ? fmt::format(", {} of the work", percentage(*totals.workOnNpu)) : "";
  return fmt::format("{} partition{}, with {} of {} on the NPU{}", totals.partitions.range(),
                     totals.partitions.range() == "1" ? "" : "s", totals.operatorsOnNpu,
                     counted(totals.operators, "operator"), work);
}

std::string withStackAndRelease(const PlacementTotals& totals) {
  return fmt::format("{} ({})", totalsInWords(totals), trim(totals.stack + " " + totals.release));
}

void compareTargets(const SavedReport& good, const SavedReport& bad, Comparison& comparison) {
  const auto compareField = [&](Area area, const std::string& subject, std::string SavedReport::*field) {
    if (good.*field != bad.*field && !(good.*field).empty() && !(bad.*field).empty())
      comparison.differences.push_back({area, subject, good.*field, bad.*field});
  };
  compareField(Area::Version, kSubjectOfKernel, &SavedReport::kernel);
  compareField(Area::Version, kSubjectOfBsp, &SavedReport::distribution);
  compareField(Area::DeviceTree, "board", &SavedReport::board);
  compareField(Area::Permission, "account", &SavedReport::user);
}

/// Times, free memory and counts of calls differ between any two runs on one board.
std::string withoutMeasuredFigures(const std::string& detail) {
  static const Pattern kMeasured(R"([\d.]+ (ms|s|times|are free|submissions?|interrupts?)\b)");
  return kMeasured.replacedIn(detail, [](const Pattern::Match&) { return ""; });
}

std::string checkInWords(const ReportedCheck* check) {
  return check == nullptr ? "not checked" : fmt::format("{} ({})", check->detail, nameOf(check->status));
}

std::vector<ReportedCheck> checksMadeIn(const SavedReport& report) {
  std::vector<ReportedCheck> checks = report.checks;
  std::erase_if(checks, [](const ReportedCheck& check) { return check.status == Status::Skip; });
  return checks;
}

/// The checks whose status changed come before those that only say something else.
void compareSavedChecks(const SavedReport& good, const SavedReport& bad, Comparison& comparison) {
  std::vector<Difference> ofDetails;
  Strings notInGood;
  Strings notInBad;
  const auto keysOf = [](const ReportedCheck& check) { return Strings{check.id}; };
  forEachPair(checksMadeIn(good), checksMadeIn(bad), keysOf,
              [&](const ReportedCheck* before, const ReportedCheck* after) {
                const ReportedCheck& either = after != nullptr ? *after : *before;
                const std::string title = either.title.empty() ? either.id : either.title;
                const Difference difference{std::nullopt, title, checkInWords(before), checkInWords(after)};
                const bool isInBoth = before != nullptr && after != nullptr;
                if (!isInBoth && either.status != Status::Fail) {
                  addOnce(before == nullptr ? notInGood : notInBad, title);
                } else if (!isInBoth || before->status != after->status) {
                  comparison.differences.push_back(difference);
                } else if (withoutMeasuredFigures(before->detail) != withoutMeasuredFigures(after->detail)) {
                  ofDetails.push_back(difference);
                }
              });
  append(comparison.differences, ofDetails);
  if (!notInGood.empty()) comparison.notCompared.push_back({join(notInGood, "; "), true, {"this was not checked"}});
  if (!notInBad.empty()) comparison.notCompared.push_back({join(notInBad, "; "), false, {"this was not checked"}});
}

void compareTimes(const SavedReport& good, const SavedReport& bad, Comparison& comparison) {
  constexpr double kClearFactor = 1.5;
  constexpr double kNoiseMs = 0.5;
  const auto keysOf = [](const Inference& one) { return Strings{one.stack + "\n" + baseName(one.model)}; };
  forEachPair(good.inferences, bad.inferences, keysOf, [&](const Inference* before, const Inference* after) {
    if (before == nullptr || after == nullptr || !before->npuMs || !after->npuMs) return;
    const auto [shorter, longer] = std::minmax(*before->npuMs, *after->npuMs);
    if (longer < shorter * kClearFactor + kNoiseMs) return;
    comparison.differences.push_back(
        {Area::Model, fmt::format("time of {} with {}", baseName(after->model), after->stack),
         fmt::format("{:.1f} ms", *before->npuMs), fmt::format("{:.1f} ms", *after->npuMs)});
  });
}

void compareFindings(const SavedReport& good, const SavedReport& bad, Comparison& comparison) {
  // Two builds often keep the same file in different folders.
  const auto keysOf = [](const Finding& one) {
    return Strings{one.rule + "\n" + one.subject, one.rule + "\n" + baseName(one.subject)};
  };
  const auto isFault = [](const Finding* one) { return one != nullptr && one->severity > Severity::Info; };
  forEachPair(good.findings, bad.findings, keysOf, [&](const Finding* before, const Finding* after) {
    if (!isFault(before) && !isFault(after)) return;
    if (before == nullptr) {
      comparison.findings.push_back(*after);
    } else if (after == nullptr) {
      comparison.gone.push_back(*before);
    } else if (before->severity != after->severity || before->title != after->title ||
               before->isWaived() != after->isWaived()) {
      comparison.changed.push_back({*before, *after});
    }
  });
}

}  // namespace

Comparison comparePlacements(const std::vector<PlacementTotals>& good, const std::vector<PlacementTotals>& bad) {
  // If each side has one placement, those two are meant, even where the model or the stack has another name.
  const bool isOneEach = good.size() == 1 && bad.size() == 1;
  const auto keysOf = [&](const PlacementTotals& one) {
    return isOneEach ? Strings{""} : Strings{one.stack + "\n" + one.model, one.stack + "\n" + baseName(one.model)};
  };
  Comparison comparison;
  forEachPair(good, bad, keysOf, [&](const PlacementTotals* before, const PlacementTotals* after) {
    const PlacementTotals& either = after != nullptr ? *after : *before;
    std::string name = baseName(either.model);
    if (before == nullptr || after == nullptr) {
      comparison.notCompared.push_back(
          {fmt::format("The placement of {} on {}", name, either.stack), before == nullptr, {"it is not known"}});
    } else if (totalsInWords(*before) != totalsInWords(*after)) {
      if (baseName(before->model) != name) name = fmt::format("{} and {}", baseName(before->model), name);
      comparison.differences.push_back(
          {Area::Model, "placement of " + name, withStackAndRelease(*before), withStackAndRelease(*after)});
    }
  });
  return comparison;
}

Comparison compareReports(const SavedReport& good, const SavedReport& bad) {
  const Comparison ofPlacements = comparePlacements(good.placements, bad.placements);
  Comparison comparison{.notCompared = ofPlacements.notCompared, .isOfReports = true};
  compareTargets(good, bad, comparison);
  append(comparison.differences, ofPlacements.differences);
  compareTimes(good, bad, comparison);
  compareSavedChecks(good, bad, comparison);
  compareFindings(good, bad, comparison);
  return comparison;
}

}  // namespace npu_doctor
