#include <fmt/format.h>

#include "npu_doctor/probes/linking.h"
#include "npu_doctor/system/system.h"

namespace npu_doctor::library_probe {
namespace {

Outcome run(const Request& request) {
  OpenedLibrary opened = openLibrary(request);
  if (!opened.object) return describeLoadFailure(request.system, *opened.failure, Outcome());

  if (!request.system.application()) {
    for (const std::string& name : kEveryApplicationHas) opened.map.open(name);
  }
  Outcome outcome = judgeLinking(request.system, opened.map, *opened.object, request.list("host_symbols"));
  if (outcome.status != Status::Pass) return outcome;

  // dlsym also looks in a library's dependencies.
  const std::vector<size_t> closure = opened.map.closureOf(*opened.object);
  Strings lacking = request.list("exports");
  std::erase_if(lacking, [&](const std::string& symbol) {
    return std::ranges::any_of(
        closure, [&](size_t index) { return opened.map.objects()[index].binary->elf.exportsSymbol(symbol); });
  });
  if (lacking.empty()) return outcome;
  const std::string& path = opened.map.objects()[*opened.object].path;
  if (opened.map.objects()[*opened.object].binary->elf.lacksUnusedCxxExports && lacking.front().starts_with("_Z"))
    return outcome.unknown({"the bundle holds only some of the C++ symbols of " + path, "run npu-doctor on the board"});
  outcome.set("symbol", lacking).set("library", baseName(path)).set("file", path);
  return outcome.failAt(path, "entry-point-missing",
                        fmt::format("{} does not export {}", baseName(path), listInProse(lacking, 3)));
}

const Registration kProbe({
    .name = "library",
    .summary = "A library that loads, with immediate binding, into the application as the target's loader would do it.",
    .arguments = libraryArguments({{"exports", ArgumentType::List, kOptional, "entry points that are looked up in it"},
                                   {"host_symbols", ArgumentType::List, kOptional,
                                    "shell patterns for symbols that the program supplies"}}),
    .reasons = linkReasons({{"entry-point-missing", "it lacks one of `exports`", Origin::Own}}),
    .facts = linkFacts(),
    .run = run,
});

}  // namespace
}  // namespace npu_doctor::library_probe
