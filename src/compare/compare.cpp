#include "npu_doctor/compare/compare.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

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
  Strings values = property->second.values;
  if (section.areSets && !std::ranges::is_permutation(values, theirs))
    std::erase_if(values, [&](const std::string& value) { return contains(theirs, value); });
  const std::string text = values.empty()    ? "only what both have"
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
    return addGap(comparison, good.title, good.predicted, {"an image shows only part of it"});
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
      addGap(comparison, good.title, !isKnown(good), {subject + " could not be read"});
    } else if (values(good) != values(bad)) {
      comparison.differences.push_back(differenceIn(good, bad, subject));
    }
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
  Comparison comparison;
  compareSection(ofHost, ofContainer, comparison);
  const Strings ofTheStack = surveyed(ruleSet, "libraries");
  std::erase_if(comparison.differences, [&](const Difference& one) {
    return !one.good || !one.bad || !anyGlobMatches(ofTheStack, one.subject);
  });
  return comparison.differences;
}

/// The program and the model are compared only if the reference has them too.
Comparison compareWithReference(const RuleSet& ruleSet, Subject good, Subject judged) {
  const Report diagnosis = diagnose(ruleSet, judged);
  good.question = {.soc = judged.question.soc, .backend = judged.question.backend};
  if (good.parts.root.exists(judged.parts.app)) good.parts.app = judged.parts.app;
  if (good.parts.root.exists(judged.question.model)) good.question.model = judged.question.model;
  judged.question.model = good.question.model;
  if (good.parts.app.empty()) judged.parts.app.clear();
  return compare(ruleSet, good, judged, diagnosis);
}

}  // namespace

Comparison compare(const RuleSet& ruleSet, const Subject& goodSubject, const Subject& badSubject,
                   const Report& diagnosis) {
  Inspection good(ruleSet, goodSubject);
  Inspection bad(ruleSet, badSubject);
  const NpuParts npu = npuPartsOf(ruleSet, {&good, &bad});
  const std::vector<SurveySection> ofGood = survey(good, npu);
  const std::vector<SurveySection> ofBad = survey(bad, npu);
  Comparison comparison;
  for (size_t at = 0; at < ofGood.size(); ++at) compareSection(ofGood[at], ofBad[at], comparison);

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
  compareChecks(ruleSet, good, bad, diagnosis, comparison);

  const Report ofReference = diagnose(ruleSet, goodSubject);
  for (const Finding& finding : diagnosis.findings) {
    const bool inBoth = std::ranges::any_of(ofReference.findings, [&](const Finding& other) {
      return other.rule == finding.rule && other.subject == finding.subject;
    });
    if (!inBoth && finding.severity > Severity::Info) comparison.findings.push_back(finding);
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

Report diagnoseAndCompare(const RuleSet& ruleSet, Subject subject, const Subject* reference) {
  subject.observed.librariesOfHost = librariesUnlikeHost(ruleSet, subject);
  if (reference != nullptr) subject.observed.reference = compareWithReference(ruleSet, *reference, subject);
  return diagnose(ruleSet, subject);
}

}  // namespace npu_doctor
