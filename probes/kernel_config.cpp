#include <fmt/format.h>

#include "npu_doctor/probes/probe.h"
#include "npu_doctor/system/system.h"

namespace npu_doctor::kernel_config_probe {
namespace {

Outcome run(const Request& request) {
  const std::string option = request.text("option");
  const Read<std::string> value = request.system.kernel().option(option);
  if (!value) return Outcome().unknown(value.unknown());
  Outcome outcome;
  outcome.set("option", option).set("value", *value);
  if (*value == "n") return outcome.failAt("kernel configuration", "not-set", option + " is not set");
  return outcome.pass(fmt::format("{}={}", option, *value));
}

const Registration kProbe({
    .name = "kernel-config",
    .summary = "An option that the kernel must be built with.",
    .arguments = {{"option", ArgumentType::Text, kRequired, "with its CONFIG_ prefix"}},
    .reasons = {{"not-set", "it is off, or this kernel does not have it", Origin::Absence}},
    .facts = {{"option", "as given"}, {"value", "y, m, n or its value"}},
    .run = run,
});

}  // namespace
}  // namespace npu_doctor::kernel_config_probe
