#include <fmt/format.h>

#include "npu_doctor/base/error.h"
#include "npu_doctor/cli/output.h"
#include "npu_doctor/cli/target_options.h"
#include "npu_doctor/diagnosis/dependencies.h"
#include "npu_doctor/render/json.h"
#include "npu_doctor/render/text.h"
#include "npu_doctor/system/loader/symbol_binding.h"

namespace npu_doctor {

namespace {

struct DepsOptions {
  std::string path;
  std::string format = "text";
  TargetOptions target;
};

int deps(const DepsOptions& options) {
  SystemParts parts = options.target.open().parts;
  parts.app = pathInTarget(parts, "deps", options.path);
  const System system(parts);
  const Read<const Binary*> binary = system.binaries().at(parts.app);
  if (!binary)
    throw InputError("unreadable-input",
                     binary.isUnknown() ? binary.unknown().why : options.path + " is not a regular file");

  LinkMap map(system.root(), system.binaries(), system.loader(), system.account());
  const bool isProgram = !(*binary)->elf.interpreter.empty();
  if (!(isProgram ? map.start(parts.app) : map.open(parts.app)))
    throw InputError("unreadable-input", fmt::format("{}: {}", options.path, map.failures().front().detail));
  const Dependencies dependencies = dependenciesOf(map);
  print(options.format == "json" ? renderJson(dependencies) : renderText(dependencies));
  return dependencies.complete() ? 0 : 1;
}

}  // namespace

void addDepsCommand(Command program) {
  const auto options = std::make_shared<DepsOptions>();
  Command command = program.subcommand("deps", "Show what the target's loader would do with a library or program");
  command.required("PATH", options->path, "The library or program, as a path inside the target");
  options->target.addTo(command);
  command.choice("--format", options->format, {"text", "json"}, "The format of the report on standard output");
  command.onRun([options] { return deps(*options); });
}

}  // namespace npu_doctor
