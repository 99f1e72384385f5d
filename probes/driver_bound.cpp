#include <fmt/format.h>

#include "npu_doctor/probes/probe.h"
#include "npu_doctor/system/system.h"

namespace npu_doctor::driver_bound_probe {
namespace {

Outcome run(const Request& request) {
  if (!request.system.isRunning()) return Outcome().skip("drivers bind to their devices only when the image boots");
  const Devices& devices = request.system.devices();
  const std::string bus = request.text("bus", "platform");
  const Read<BusDevice> device = devices.find(bus, request.text("node"), request.text("device"));
  if (device.isUnknown()) return Outcome().unknown(device.unknown());
  Outcome outcome;
  outcome.set("driver", request.text("driver")).set("bus", bus);
  if (!device) {
    const std::string wanted = request.text("node", request.text("device"));
    return outcome.set("device", wanted)
        .failAt(fmt::format("/sys/bus/{}/devices", bus), "no-device", "the kernel made no device for " + wanted);
  }
  outcome.set("device", device->name).set("bound_to", device->driver);
  const std::string binding = fmt::format("{} is bound to {}", device->name, device->driver);
  if (anyGlobMatches(request.list("driver"), device->driver)) return outcome.pass(binding);
  if (!device->driver.empty()) return outcome.failAt(device->path, "other-driver", binding);
  if (const Read<std::string> deferral = devices.deferral(device->name)) {
    return outcome.set("waiting_for", *deferral)
        .failAt("/sys/kernel/debug/devices_deferred", "deferred",
                trim(fmt::format("the probe of {} is deferred {}", device->name, *deferral)));
  }
  return outcome.failAt(device->path, "unbound", fmt::format("no driver is bound to {}", device->name));
}

const Registration kProbe({
    .name = "driver-bound",
    .summary = "A device that a driver has taken. Skipped in an image.",
    .arguments = {{"driver", ArgumentType::List, kRequired, "its names or shell patterns"},
                  {"node", ArgumentType::Text, kOptional, "the path of the device's node in the tree"},
                  {"device", ArgumentType::Text, kOptional, "a shell pattern for its name, used when `node` is empty"},
                  {"bus", ArgumentType::Text, kOptional, "`platform` by default"}},
    .reasons = {{"no-device", "the bus has no such device"},
                {"unbound", "no driver has taken it"},
                {"deferred", "its probe waits for another device"},
                {"other-driver", "another driver has taken it"}},
    .facts = {{"device", "its name"},
              {"bus", "as given"},
              {"driver", "the first given"},
              {"bound_to", "the driver that has it"},
              {"waiting_for", "the kernel's reason to defer"}},
    .run = run,
});

}  // namespace
}  // namespace npu_doctor::driver_bound_probe
