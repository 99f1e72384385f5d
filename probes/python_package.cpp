#include <fmt/format.h>

#include "npu_doctor/probes/probe.h"
#include "npu_doctor/system/loader/python.h"
#include "npu_doctor/system/system.h"

namespace npu_doctor::python_package_probe {
namespace {

Outcome run(const Request& request) {
  const System& system = request.system;
  const std::optional<Application> app = system.application();
  const std::string interpreter = app && baseName(app->program).starts_with("python") ? app->program : "";
  const Strings searched = pythonPath(system.root(), system.account(), interpreter);
  const std::string name = request.text("name");
  const std::optional<PythonPackage> package = findPythonPackage(system.root(), searched, name);
  Outcome outcome;
  outcome.set("name", name).set("python", interpreter.empty() ? "python3" : interpreter);
  if (!package)
    return outcome.saw("python", "looked in " + join(searched)).fail("missing", "Python has no package " + name);
  outcome.set("path", package->path).set("distribution", package->distribution).set("version", package->version);
  const Strings extensions = request.text("extension").empty()
                                 ? Strings()
                                 : system.root().glob({joinPath(package->path, request.text("extension"))});
  if (!extensions.empty()) outcome.set("extension", extensions.front());
  return outcome.pass(trim(fmt::format("{} {} {}", package->path, package->distribution, package->version)));
}

const Registration kProbe({
    .name = "python-package",
    .summary = "The copy of a package that Python would import, following the --app script's virtual environment.",
    .arguments = {{"name", ArgumentType::Text, kRequired, "as it is imported"},
                  {"extension", ArgumentType::Text, kOptional,
                   "a shell pattern for its native library, relative to the package"}},
    .reasons = {{"missing", "it is not installed", Origin::Absence}},
    .facts = {{"name", "as given"},
              {"python", "the interpreter", ValueType::Path},
              {"path", "its folder", ValueType::Path},
              {"distribution", "the wheel that it came from"},
              {"version", "the wheel's version", ValueType::Version},
              {"extension", "its native library", ValueType::Path}},
    .run = run,
});

}  // namespace
}  // namespace npu_doctor::python_package_probe
