#include "npu_doctor/observe/request_results.h"

namespace npu_doctor {
namespace {

const Registration kGivenSocProbe({
    .name = "given-soc",
    .summary = "The SoC that `--soc` names, against the target's own word. It has a result only if they differ.",
    .reasons = {{"contradicted", "the target is another SoC", Origin::Own}},
    .facts = {{"named", "the SoC that was given"}, {"found", "the target's"}},
});

const Registration kRequirementProbe({
    .name = "requirement",
    .summary = "The stacks that `--require` names. It has a result only if one of them cannot run on this system.",
    .reasons = {{"absent", "the system has no NPU for it", Origin::Own}},
    .facts = {{"stack", "those stacks"}},
});

}  // namespace

std::vector<Result> contradictedSoc(const Soc* given, const Soc* found) {
  if (given == nullptr || given == found) return {};
  const Outcome outcome = Outcome().set("named", given->title).set("found", found->title);
  return {{.outcome = outcome.fail("contradicted", "the target is not the " + given->title)}};
}

std::vector<Result> unmetRequirements(const Accelerators& accelerators) {
  if (accelerators.unmet.empty()) return {};
  const Outcome outcome = Outcome().set("stack", accelerators.unmet);
  return {{.outcome = outcome.fail("absent", "this system cannot run " + listInProse(accelerators.unmet))}};
}

}  // namespace npu_doctor
