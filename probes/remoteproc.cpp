#include <fmt/format.h>

#include "npu_doctor/probes/probe.h"
#include "npu_doctor/system/system.h"

namespace npu_doctor::remoteproc_probe {
namespace {

Outcome run(const Request& request) {
  if (!request.system.isRunning()) return Outcome().skip("remote processors start only when the image boots");
  if (const Read<Strings> classes = request.system.state().list("/sys/class"); !classes)
    return Outcome().unknown({"/sys does not show the remote processors"});
  for (const RemoteProcessor& processor : request.system.devices().remoteProcessors()) {
    if (!anyGlobMatches(request.list("name"), processor.name)) continue;
    Outcome outcome;
    outcome.set("name", processor.name)
        .set("path", processor.path)
        .set("state", processor.state)
        .set("firmware", processor.firmware);
    if (processor.state.empty())
      return outcome.unknown({fmt::format("cannot read {}/state", processor.path), "run npu-doctor with sudo"});
    const std::string observation = fmt::format("{} is {}", processor.name, processor.state);
    if (globMatches("running|attached|online|suspended", processor.state)) return outcome.pass(observation);
    return outcome.failAt(processor.path + "/state", processor.state == "crashed" ? "crashed" : "offline", observation);
  }
  return Outcome()
      .set("name", request.text("name"))
      .failAt("/sys/class/remoteproc", "missing", request.text("name") + " is not registered");
}

const Registration kProbe({
    .name = "remoteproc",
    .summary = "A remote processor that runs, found by name since the numbers change. Skipped in an image.",
    .arguments = {{"name", ArgumentType::List, kRequired, "names or shell patterns"}},
    .reasons = {{"missing", "no driver has registered it"},
                {"offline", "it is not started"},
                {"crashed", "it has crashed"}},
    .facts = {{"name", "its name"},
              {"path", "its folder in sysfs", ValueType::Path},
              {"state", "in lower case"},
              {"firmware", "the file that Linux loads into it"}},
    .run = run,
});

}  // namespace
}  // namespace npu_doctor::remoteproc_probe
