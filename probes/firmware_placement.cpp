#include <fmt/format.h>

#include <algorithm>

#include "npu_doctor/probes/probe.h"
#include "npu_doctor/system/system.h"

namespace npu_doctor::firmware_placement_probe {
namespace {

Outcome judge(const Request& request, const DeviceTree& tree) {
  const std::string path = request.text("file");
  const Read<const Binaries*> binaries = request.system.kernel().binaries();
  if (!binaries) return Outcome().unknown(binaries.unknown());
  const Read<const Binary*> image = (*binaries)->at(path);
  const TreeNode* node = tree.at(request.text("node"));
  if (!image || !(*image)->defect.empty() || node == nullptr)
    return Outcome().skip("the firmware is not valid, or its device-tree node is missing");

  std::vector<MemoryRange> regions;
  Outcome outcome;
  const std::vector<const TreeNode*> named = tree.referencedBy(*node, "memory-region");
  for (size_t index = request.number("skip_regions"); index < named.size(); ++index) {
    for (const MemoryRange& range :
         named[index]->disabledBy() == nullptr ? named[index]->ranges() : std::vector<MemoryRange>()) {
      regions.push_back(range);
      outcome.facts.add("regions", range.text());
      outcome.saw("",
                  fmt::format("{} has the memory-region {} at {}", node->name(), named[index]->name(), range.text()));
    }
  }
  outcome.set("file", path).set("node", node->path);
  for (const ElfSegment& segment : (*image)->elf.segments) {
    const MemoryRange range{segment.physicalAddress, segment.size};
    if (range.start < request.number("own_memory_below")) continue;
    if (std::ranges::any_of(regions, [&](const MemoryRange& region) { return region.holds(range); })) continue;
    return outcome.set("segment", range.text())
        .failAt(path, "outside", fmt::format("{} loads at {}, outside its carve-outs", baseName(path), range.text()));
  }
  return outcome.pass(baseName(path) + " fits its carve-outs");
}

const Registration kProbe({
    .name = "firmware-placement",
    .summary = "Whether the segments of a firmware that cannot be relocated lie in its processor's `memory-region`.",
    .arguments = {{"file", ArgumentType::Text, kRequired, "the `path` of a firmware check"},
                  {"node", ArgumentType::Text, kRequired, "the processor's path in the tree"},
                  {"skip_regions", ArgumentType::Number, kOptional, "so many leading regions are not for code"},
                  {"own_memory_below", ArgumentType::Number, kOptional,
                   "segments below this address go to the processor's own memory"}},
    .reasons = {{"outside", "a segment lies in none of them"}},
    .facts = {{"file", "as given", ValueType::Path},
              {"node", "as given"},
              {"segment", "the first that does not fit"},
              {"regions", "the ranges that the tree gives"}},
    .judgeTree = judge,
});

}  // namespace
}  // namespace npu_doctor::firmware_placement_probe
