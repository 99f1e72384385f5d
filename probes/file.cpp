#include <fmt/format.h>

#include "npu_doctor/probes/file_trees.h"

namespace npu_doctor::file_probe {
namespace {

Outcome run(const Request& request) {
  const Read<FileTree> tree = fileTreeOf(request);
  if (!tree) return Outcome().unknown(tree.unknown());
  const Strings wanted = request.list("any_of");
  if (!tree->files->hasAny(wanted)) {
    return Outcome()
        .set("path", wanted.front())
        .failAt(dirName(wanted.front()), "missing", "there is no " + join(wanted, " or "));
  }
  Strings paths;
  Outcome outcome;
  outcome.setOnTheSide("paths", tree->files->reads(), [&] { return paths = tree->files->glob(wanted); });
  outcome.set("path", paths.front()).set("real_path", tree->files->resolve(paths.front()).valueOr());
  return outcome.pass(paths.front() + " exists");
}

const Registration kProbe({
    .name = "file",
    .summary = "Whether a file or folder exists.",
    .arguments = {{"any_of", ArgumentType::List, kRequired, "paths or shell patterns"}, fileTreeArgument()},
    .reasons = {{"missing", "none exists", Origin::Absence}},
    .facts = {{"path", "the first that exists, or else the first asked for", ValueType::Path},
              {"paths", "all that exist", ValueType::Path},
              {"real_path", "`path` with links followed", ValueType::Path}},
    .run = run,
});

}  // namespace
}  // namespace npu_doctor::file_probe
