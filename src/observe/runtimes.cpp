#include "npu_doctor/observe/runtimes.h"

#include <fmt/format.h>

#include "npu_doctor/checks/fact_scope.h"

namespace npu_doctor {
namespace {

const Registration kAnyRuntimeProbe({
    .name = "any-runtime",
    .summary = "Some runtime of an NPU is installed. It has a result only if none is.",
    .reasons = {{"none-installed", "no accelerator has one", Origin::Symptom}},
    .facts = {{"stack", "the first accelerator"}},
});

const Registration kModelRuntimeProbe({
    .name = "model-runtime",
    .summary = "An installed runtime takes the model's format. It has a result only if none does.",
    .reasons = {{"for-other-npu", "no runtime of this NPU takes that format", Origin::Symptom},
                {"not-installed", "one would take it, but it is not installed", Origin::Symptom}},
    .facts = {{"path", "the model", ValueType::Path},
              {"format", "its format"},
              {"stack", "the runtimes that would take it"}},
});

}  // namespace

std::vector<Result> lackOfAnyRuntime(Inspection& board) {
  const std::vector<ActiveAccelerator>& accelerators = board.accelerators.active;
  const bool hasNone = std::ranges::all_of(accelerators, [](const ActiveAccelerator& active) {
    return active.runtimes.empty() && active.runtimesInDoubt.empty() && !active.accelerator->runtimes.empty();
  });
  // A host may leave the runtimes to its containers, and a program that was named may have one built in.
  const SystemParts& parts = board.system->parts();
  if (accelerators.empty() || !hasNone || !parts.containers.empty() || !parts.app.empty()) return {};
  if (std::ranges::count(board.checks.allReadErrors(), false, &Unknown::notRecorded) > 0) return {};
  const Outcome outcome = Outcome().set("stack", accelerators.front().accelerator->id);
  return {{.outcome = outcome.fail("none-installed", "no runtime for the NPU is installed")}};
}

std::vector<Result> lackOfRuntimeFor(Inspection& board, const NamedModel& model, const std::string& format) {
  Strings suitable;
  bool required = false;
  for (const ActiveAccelerator& active : board.accelerators.active) {
    const std::vector<Runtime>& runtimes = active.accelerator->runtimes;
    // A pack that names no formats says nothing about which models its NPU takes.
    if (std::ranges::all_of(runtimes, [](const Runtime& runtime) { return runtime.models.empty(); })) return {};
    required = required || active.required;
    for (const Runtime& runtime : runtimes) {
      if (!contains(runtime.models, format) || !runtime.fits.holds(FactScope(board.checks)).valueOr(true)) continue;
      if (contains(active.runtimes, runtime.id) || active.runtimesInDoubt.contains(runtime.id)) return {};
      suitable.push_back(active.accelerator->id + ":" + runtime.id);
    }
  }
  const Outcome outcome = Outcome().set("path", model.shown).set("format", format).set("stack", suitable);
  return {{.outcome = outcome.fail(suitable.empty() ? "for-other-npu" : "not-installed",
                                   fmt::format("no installed runtime takes the {} format", format)),
           .measured = {.required = required}}};
}

}  // namespace npu_doctor
