#include "npu_doctor/bundle/bundle.h"

#include <fmt/format.h>

#include "npu_doctor/base/error.h"
#include "npu_doctor/diagnosis/saved_report.h"

namespace npu_doctor {

namespace {

std::string originOf(const Bundle& bundle) {
  std::string words = "from a bundle of npu-doctor " + bundle.toolVersion;
  if (bundle.measurements) words += " " + commandOf(bundle.measurements->inquiry);
  return bundle.time.empty() ? words : words + ", made at " + bundle.time;
}

}  // namespace

Subject replay(const Bundle& bundle) {
  if (!bundle.trees.contains("root")) throw FormatError("the bundle has no root tree");
  const Target root(bundle.trees.at("root"));
  SystemParts parts{.root = root,
                    .state = bundle.trees.contains("state") ? Target(bundle.trees.at("state")) : root,
                    .account = bundle.account,
                    .app = bundle.app,
                    .tracedLibraries = bundle.tracedLibraries,
                    .container = bundle.container,
                    .layout = {originOf(bundle)},
                    .manifest = bundle.packageManifest,
                    .invoker = bundle.invoker};
  if (bundle.trees.contains("host")) parts.host = Target(bundle.trees.at("host"));
  if (bundle.givenDtb) {
    const FilePtr blob = fileHolding(bundle.givenDtb->text);
    parts.dtb = {bundle.givenDtb->source, readBoardIdentity(blob->all()), blob};
  }
  parts.kernelLog = [log = bundle.kernelLog ? Read<SourceText>(*bundle.kernelLog)
                                            : bundle.kernelLogRefusal.value_or(
                                                  Unknown{"the bundle holds no kernel log"})] { return log; };
  parts.udev = [states = bundle.udev](uint32_t major, uint32_t minor) {
    const auto found = states.find(fmt::format("{}:{}", major, minor));
    return found == states.end() ? std::nullopt : std::optional(found->second);
  };
  return {
      .parts = parts,
      .question = {.soc = bundle.soc, .model = bundle.model, .backend = bundle.backend, .required = bundle.required},
      .kept = {.ofBundle = std::make_shared<KeptOutcomes::ById>(bundle.trials)},
      .log = bundle.log,
      .isBundle = true,
      .time = bundle.time,
      .label = bundle.label,
      .measurements = bundle.measurements};
}

}  // namespace npu_doctor
