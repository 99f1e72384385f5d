#include "npu_doctor/observe/comparison_results.h"

#include <fmt/format.h>

namespace npu_doctor {
namespace {

constexpr size_t kDifferencesShown = 5;

const Registration kReferenceProbe({
    .name = "reference",
    .summary = "The system against the one that `--reference` names. Differences that a finding blames do not count.",
    .reasons = {{"differs", "it differs in ways that no rule blames", Origin::Own}},
    .facts = {{"first", "the likeliest of those differences"}, {"count", "how many there are", ValueType::Number}},
});

const Registration kHostLibrariesProbe({
    .name = "host-libraries",
    .summary = "The NPU's libraries in a container, against those of its host. It has a result only if they differ.",
    .reasons = {{"differ", "they are other builds", Origin::Own}},
    .facts = {{"library", "those that differ"}},
});

}  // namespace

std::vector<Evidence> evidenceOf(const std::vector<Difference>& differences, std::string_view elsewhere) {
  std::vector<Evidence> evidence;
  for (const Difference& one : differences) {
    if (evidence.size() == kDifferencesShown) break;
    if (one.area) {
      evidence.push_back({one.subject, fmt::format("{} is {} here, and {} {}", one.subject, one.bad.value_or("absent"),
                                                   one.good.value_or("absent"), elsewhere)});
    } else {
      // This is a check that fares worse here, which the finding says already.
      evidence.push_back({"reference", one.good.value_or("")});
    }
  }
  return evidence;
}

Result resultOfReference(const Comparison& comparison) {
  std::vector<Difference> unblamed = comparison.differences;
  std::erase_if(unblamed, [](const Difference& one) { return !one.rule.empty() || !one.area; });
  Outcome outcome{.evidence = evidenceOf(unblamed, "in the reference")};
  if (unblamed.empty()) return {.outcome = outcome.pass("no difference from the reference is left unexplained")};
  outcome.set("first", unblamed.front().subject).set("count", unblamed.size());
  return {.outcome =
              outcome.fail("differs", counted(unblamed.size(), "unexplained difference") + " from the reference")};
}

std::vector<Result> resultsOfHostLibraries(const std::vector<Difference>& differences) {
  if (differences.empty()) return {};
  Outcome outcome{.evidence = evidenceOf(differences, "on the host")};
  for (const Difference& difference : differences) outcome.facts.add("library", difference.subject);
  return {{.outcome = outcome.fail("differ", "the container has other builds of the libraries than its host")}};
}

}  // namespace npu_doctor
