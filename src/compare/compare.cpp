#include "npu_doctor/compare/compare.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "npu_doctor/compare/reports.h"
#include "npu_doctor/compare/trees.h"
#include "npu_doctor/diagnose/diagnose.h"
#include "npu_doctor/survey/survey.h"
#include "npu_doctor/survey/user_space.h"

namespace npu_doctor {

namespace {

std::optional<std::string> shown(const SurveySection& section, const std::string& subject, const SurveySection& other) {
  const auto property = section.properties.find(subject);
  if (property == section.properties.end()) return std::nullopt;
  const Strings theirs = other.properties.contains(subject) ? other.properties.at(subject).values : Strings();
  Strings values = property->second.shownAs.empty() ? property->second.values : property->second.shownAs;
  if (section.areSets && !std::ranges::is_permutation(values, theirs))
    std::erase_if(values, [&](const std::string& value) { return contains(theirs, value); });
  const std::string text = values.empty()    ? "nothing that the other side lacks"
                           : section.areSets ? listInProse(values, 12)
                                             : join(values);
  return property->second.where.empty() ? text : fmt::format("{} ({})", text, property->second.where);
}

void addGap(Comparison& comparison, const std::string& what, bool inGood, const Unknown& gap) {
  if (std::ranges::count(comparison.notCompared, what, &NotCompared::what) == 0)
    comparison.notCompared.push_back({what, inGood, gap});
}

Difference differenceIn(const SurveySection& good, const SurveySection& bad, const std::string& subject) {
  Difference difference{good.area, subject, shown(good, subject, bad), shown(bad, subject, good)};
  for (const auto& [one, other] : {std::pair(&good, &bad), std::pair(&bad, &good)}) {
    if (!one->properties.contains(subject)) continue;
    const Property& property = one->properties.at(subject);
    difference.background = property.background;
    for (const std::string& name :
         one->areSets ? property.values : Strings{property.name.value_or(baseName(subject))}) {
      const bool inBoth =
          one->areSets && other->properties.contains(subject) && contains(other->properties.at(subject).values, name);
      if (!inBoth && !name.empty()) addOnce(difference.names, name);
    }
  }
  return difference;
}

void compareSection(const SurveySection& good, const SurveySection& bad, Comparison& comparison) {
  if (!good.applies || !bad.applies) {
    if (good.applies != bad.applies)
      addGap(comparison, good.title, !good.applies, {(good.applies ? bad : good).whyNot});
    return;
  }
  if (good.predicted != bad.predicted)
    return addGap(comparison, good.title, good.predicted, {"an image shows only a part of this"});
  std::set<std::string> subjects;
  for (const SurveySection* section : {&good, &bad}) {
    for (const auto& [subject, property] : section->properties) subjects.insert(subject);
    if (section->gap) addGap(comparison, section->title, section == &good, *section->gap);
  }
  for (const std::string& subject : subjects) {
    const auto isKnown = [&](const SurveySection& section) {
      return section.properties.contains(subject) || (!section.gap && !contains(section.unknown, subject));
    };
    const auto values = [&](const SurveySection& section) {
      return section.properties.contains(subject) ? section.properties.at(subject).values : Strings();
    };
    if (!isKnown(good) || !isKnown(bad)) {
      addGap(comparison, good.title, !isKnown(good), {subject + " was not captured, or could not be read"});
    } else if (values(good) != values(bad)) {
      comparison.differences.push_back(differenceIn(good, bad, subject));
    }
  }
}

/// Whether the system cannot tell what is at this path, as with a file that a bundle does not hold.
bool isUnknownTo(const System& system, const std::string& path) {
  if (!path.starts_with('/')) return false;
  const Target root = system.root().ignoringErrors();
  return root.is(FileKind::Regular, path) ? root.open(path).isUnknown() : root.resolve(path).isUnknown();
}

/// The program or the model that a finding is about. It is empty for a finding about the system.
std::string usersFileOf(const Finding& finding, const Subject& subject, const Report& report) {
  if (!finding.model.empty() || finding.checks.empty()) return finding.model;
  const auto check = std::ranges::find(report.checks, finding.checks.front(), &ReportedCheck::id);
  return check != report.checks.end() && check->stage == Stage::Application ? subject.parts.app : "";
}

/// A library that only one side loads is absent from the other only if that side can tell. A bundle may not hold it.
void markWhatWasNotCaptured(const SurveySection& other, const System& system, SurveySection& section) {
  if (section.area != Area::Library) return;
  for (const auto& [subject, property] : other.properties) {
    if (!section.properties.contains(subject) && isUnknownTo(system, property.where))
      section.unknown.push_back(subject);
  }
}

/// A part that is no file of its own, such as a driver that is built into the kernel, shows its version only in a
/// check.
void compareVersionChecks(Inspection& good, Inspection& bad, Comparison& comparison) {
  const auto isListed = [&](const std::string& part) {
    return std::ranges::any_of(comparison.differences,
                               [&](const Difference& one) { return one.bad && hasText(*one.bad, part); });
  };
  const std::vector<const Result*> ofGood = resultsOfProbe(good, "versions");
  for (const Result* result : resultsOfProbe(bad, "versions")) {
    const auto twin = std::ranges::find(ofGood, result->id(), &Result::id);
    if (twin == ofGood.end() || (*twin)->outcome.status != result->outcome.status) continue;
    const Facts& facts = result->outcome.facts;
    const auto differsUnlisted = [&](const std::string& side) {
      return facts.text(side) != (*twin)->outcome.facts.text(side) && !isListed(facts.text(side + "_of"));
    };
    if (differsUnlisted("left") || differsUnlisted("right"))
      comparison.differences.push_back(
          {Area::Version, result->check->title, (*twin)->outcome.detail, result->outcome.detail, {result->id()}});
  }
}

/// Whatever the survey has no place for still shows as a check that fares worse.
void compareChecks(const RuleSet& ruleSet, Inspection& good, Inspection& bad, const Report& diagnosis,
                   Comparison& comparison) {
  for (const Check* check : judgedChecks(ruleSet.items(), bad.accelerators)) {
    for (const Result& result : bad.checks.resultsOf(*check)) {
      const auto reported = std::ranges::find(diagnosis.checks, result.id(), &ReportedCheck::id);
      if (!result.failed() || reported == diagnosis.checks.end() || !reported->severity ||
          !good.accelerators.applies(*check))
        continue;
      const std::vector<const Result*> twins = good.checks.related(&result, *check);
      if (!twins.empty() && twins.front()->outcome.status == Status::Pass)
        comparison.differences.push_back(
            {std::nullopt, check->title, twins.front()->outcome.detail, result.outcome.detail, {result.id()}});
    }
  }
}

/// Lower comes first: what a finding is about, then what follows from it, then the rest.
int rankOf(Difference& difference, const std::vector<Finding>& findings) {
  if (!difference.area) {
    const auto blames = [&](const Finding& finding) { return contains(finding.checks, difference.names.front()); };
    if (const auto finding = std::ranges::find_if(findings, blames); finding != findings.end())
      difference.rule = finding->rule;
    return 4;
  }
  for (const bool follows : {false, true}) {
    for (const Finding& finding : findings) {
      const std::string names = join(follows ? finding.involved : finding.atFault, "\n");
      const bool sameArea = difference.area == finding.area;
      const bool named =
          difference.names.empty()
              ? sameArea && !difference.background
              : std::ranges::any_of(difference.names, [&](const std::string& name) { return hasText(names, name); });
      if (!named || (difference.background && !sameArea)) continue;
      difference.rule = finding.rule;
      return sameArea ? 0 : follows ? 2 : 1;
    }
  }
  return difference.background ? 5 : 3;
}

/// For a container whose host can be seen, the NPU's libraries that are other builds than the host's.
std::vector<Difference> librariesUnlikeHost(const RuleSet& ruleSet, const Subject& judged) {
  const std::optional<Target> host = hostOf(judged.parts);
  if (!host) return {};
  Inspection inside(ruleSet, judged);
  if (inside.accelerators.active.empty()) return {};
  Inspection outside(ruleSet, {{.root = *host, .state = judged.parts.state},
                               {.soc = inside.given.soc == nullptr ? "" : inside.given.soc->id}});
  const NpuParts npu = npuPartsOf(ruleSet, {&inside});
  SurveySection ofHost{Area::Library};
  SurveySection ofContainer{Area::Library};
  surveyLibraries(outside, npu, ofHost);
  surveyLibraries(inside, npu, ofContainer);
  showVersions(outside, ofHost);
  showVersions(inside, ofContainer);
  Comparison comparison;
  compareSection(ofHost, ofContainer, comparison);
  const Strings ofTheStack = surveyed(ruleSet, "libraries");
  std::erase_if(comparison.differences, [&](const Difference& one) {
    return !one.good || !one.bad || !anyGlobMatches(ofTheStack, one.subject);
  });
  return comparison.differences;
}

/// The most likely cause comes first. `diagnosis` is that of the bad system.
Comparison compareSystems(const RuleSet& ruleSet, const Subject& goodSubject, const Subject& badSubject,
                          const Report& ofReference, const Report& diagnosis) {
  Inspection good(ruleSet, goodSubject);
  Inspection bad(ruleSet, badSubject);
  const NpuParts npu = npuPartsOf(ruleSet, {&good, &bad});
  std::vector<SurveySection> ofGood = survey(good, npu);
  std::vector<SurveySection> ofBad = survey(bad, npu);
  Comparison comparison;
  for (size_t at = 0; at < ofGood.size(); ++at) {
    markWhatWasNotCaptured(ofBad[at], *good.system, ofGood[at]);
    markWhatWasNotCaptured(ofGood[at], *bad.system, ofBad[at]);
    compareSection(ofGood[at], ofBad[at], comparison);
  }

  const Read<const DeviceTree*> goodTree = treeOf(*good.system);
  const Read<const DeviceTree*> badTree = treeOf(*bad.system);
  std::vector<Difference>& differences = comparison.differences;
  if (goodTree && badTree) {
    const std::vector<Difference> ofTree = compareTrees(**goodTree, **badTree, npu.selectors);
    differences.insert(std::ranges::find_if(differences, [](const Difference& one) { return one.area != Area::Boot; }),
                       ofTree.begin(), ofTree.end());
  } else {
    addGap(comparison, "The device tree", !goodTree, (goodTree ? badTree : goodTree).unknown());
  }
  compareVersionChecks(good, bad, comparison);
  compareChecks(ruleSet, good, bad, diagnosis, comparison);

  for (const Finding& finding : diagnosis.findings) {
    const bool inBoth = std::ranges::any_of(ofReference.findings, [&](const Finding& other) {
      return other.rule == finding.rule && other.subject == finding.subject;
    });
    // The good system may have the same fault in a file that was not captured there.
    const bool mayBeInBoth = isUnknownTo(*good.system, usersFileOf(finding, badSubject, diagnosis));
    if (!inBoth && !mayBeInBoth && finding.severity > Severity::Info) comparison.findings.push_back(finding);
  }
  std::multimap<int, Difference> ranked;
  for (Difference& difference : differences) {
    const int rank = rankOf(difference, comparison.findings);
    ranked.emplace(rank, difference);
  }
  differences.clear();
  for (const auto& [rank, difference] : ranked) differences.push_back(difference);
  return comparison;
}

/// The program and the model are compared only if the reference has them too.
Comparison compareWithReference(const RuleSet& ruleSet, Subject good, Subject judged) {
  const Report diagnosis = diagnose(ruleSet, judged);
  good.question = {.soc = judged.question.soc, .backend = judged.question.backend};
  if (good.parts.root.exists(judged.parts.app)) good.parts.app = judged.parts.app;
  if (good.parts.root.exists(judged.question.model)) good.question.model = judged.question.model;
  judged.question.model = good.question.model;
  if (good.parts.app.empty()) judged.parts.app.clear();
  return compareSystems(ruleSet, good, judged, diagnose(ruleSet, good), diagnosis);
}

/// A bundle brings its own program and model. A side that names none is asked about the other's, if it holds them.
void askAboutSameFiles(Subject& subject, const Subject& other) {
  const Target root = subject.parts.root.ignoringErrors();
  if (subject.parts.app.empty() && !other.parts.app.empty() && root.open(other.parts.app))
    subject.parts.app = other.parts.app;
  if (subject.question.model.empty() && !other.question.model.empty() && root.exists(other.question.model))
    subject.question.model = other.question.model;
}

/// A bundle has the checksum of a binary file. Of a model's settings it keeps only some lines, so their checksum says
/// nothing against the whole file.
void dropFilesThatCaptureShortened(const Subject& bundle, bool isGood, Comparison& comparison) {
  const Target root = bundle.parts.root.ignoringErrors();
  std::erase_if(comparison.differences, [&](const Difference& one) {
    if (one.area != Area::Model || !one.good || !one.bad) return false;
    const Read<FilePtr> file = root.open(one.subject);
    if (!file || (*file)->digest() != nullptr) return false;
    addGap(comparison, one.subject, isGood, {"the bundle holds only a part of it"});
    return true;
  });
}

std::vector<PlacementTotals> totalsOfPlacements(const Report& report) {
  std::vector<PlacementTotals> totals(report.placements.size());
  std::ranges::transform(report.placements, totals.begin(), totalsOf);
  return totals;
}

/// Another kernel or BSP accounts for most other differences, so a reader must know of it first.
void putReleasesFirst(const Report& good, const Report& bad, std::vector<Difference>& differences) {
  if (good.distribution != bad.distribution && !good.distribution.empty() && !bad.distribution.empty())
    differences.insert(differences.begin(), {Area::Version, kSubjectOfBsp, good.distribution, bad.distribution});
  std::stable_partition(differences.begin(), differences.end(),
                        [](const Difference& one) { return one.subject == kSubjectOfKernel; });
}

}  // namespace

Comparison compare(const RuleSet& ruleSet, Subject good, Subject bad) {
  askAboutSameFiles(good, bad);
  askAboutSameFiles(bad, good);
  const Report ofGood = diagnose(ruleSet, good);
  const Report ofBad = diagnose(ruleSet, bad);
  Comparison comparison = compareSystems(ruleSet, good, bad, ofGood, ofBad);
  if (good.isBundle != bad.isBundle)
    dropFilesThatCaptureShortened(good.isBundle ? good : bad, good.isBundle, comparison);
  const Comparison ofPlacements = comparePlacements(totalsOfPlacements(ofGood), totalsOfPlacements(ofBad));
  std::vector<Difference>& differences = comparison.differences;
  const auto unblamed = std::ranges::find_if(differences, [](const Difference& one) { return one.rule.empty(); });
  differences.insert(unblamed, ofPlacements.differences.begin(), ofPlacements.differences.end());
  append(comparison.notCompared, ofPlacements.notCompared);
  putReleasesFirst(ofGood, ofBad, differences);
  return comparison;
}

Report diagnoseAndCompare(const RuleSet& ruleSet, Subject subject, const Subject* reference) {
  subject.observed.librariesOfHost = librariesUnlikeHost(ruleSet, subject);
  if (reference != nullptr) subject.observed.reference = compareWithReference(ruleSet, *reference, subject);
  return diagnose(ruleSet, subject);
}

}  // namespace npu_doctor
