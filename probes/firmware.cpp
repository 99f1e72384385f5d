#include <fmt/format.h>

#include "npu_doctor/probes/probe.h"
#include "npu_doctor/system/system.h"

namespace npu_doctor::firmware_probe {
namespace {

Outcome judgeImage(const Request& request, const std::string& path, Outcome outcome) {
  const Binaries& binaries = **request.system.kernel().binaries();
  const Read<const Binary*> image = binaries.at(path);
  if (!image) return outcome.unknown(image.unknown());
  if (!(*image)->defect.empty())
    return outcome.set("problem", (*image)->defect)
        .failAt(path, "corrupt", fmt::format("{}: {}", baseName(path), (*image)->defect));
  const std::string machine = machineName((*image)->elf.machine);
  if (machine != request.text("machine")) {
    const std::string problem = fmt::format("it is built for {}, not {}", machine, request.text("machine"));
    return outcome.set("problem", problem).failAt(path, "corrupt", fmt::format("{}: {}", baseName(path), problem));
  }
  const std::string section = request.text("section");
  if (!section.empty() && !contains(binaries.sectionNames(**image), section)) {
    return outcome.set("problem", "it has no " + section)
        .failAt(path, "corrupt", fmt::format("{} has no {}", baseName(path), section));
  }
  return outcome.pass(baseName(path) + " is installed");
}

/// The kernel option that a file's compression needs and that is off; empty if there is none.
std::string lackingOption(const Kernel& kernel, const std::string& path) {
  const std::string any = "CONFIG_FW_LOADER_COMPRESS";
  const std::string own = any + (path.ends_with(".zst") ? "_ZSTD" : "_XZ");
  // Before Linux 5.19 there was only xz, and no option of its own.
  const std::string& decisive = path.ends_with(".zst") || kernel.offersOption(own) ? own : any;
  return kernel.option(decisive).valueOr() == "n" ? decisive : "";
}

Outcome run(const Request& request) {
  const Kernel& kernel = request.system.kernel();
  const std::string name = request.text("name");
  Read<std::string> path = kernel.findFirmware(name);
  if (path && path->ends_with(name + ".zst") && !lackingOption(kernel, *path).empty() &&
      kernel.findFirmware(name + ".xz"))
    path = kernel.findFirmware(name + ".xz");
  Outcome outcome;
  outcome.set("name", name);
  if (path.isUnknown()) return outcome.unknown(path.unknown());
  const Target& files = **kernel.files();
  if (!path) {
    const std::string usual = joinPath("/lib/firmware", name);
    if (const Read<std::string> link = files.readLink(usual))
      outcome.set("dangling", *link).saw(usual, fmt::format("links to {}, which does not exist", *link));
    return outcome.failAt("/lib/firmware", "missing", name + " is not installed");
  }
  const std::string real = files.resolve(*path).valueOr();
  outcome.set("path", *path).set("real_path", real);
  if (real != files.resolve(dirName(*path)).valueOr() + "/" + baseName(*path)) outcome.saw(*path, "leads to " + real);
  if (files.stat(*path).valueOr().size == 0)
    return outcome.set("problem", "it is empty").failAt(*path, "corrupt", name + " is empty");
  if (const std::string option = path->ends_with(name) ? "" : lackingOption(kernel, *path); !option.empty()) {
    return outcome.set("option", option)
        .failAt(*path, "compressed", fmt::format("{} is compressed, and {} is not set", name, option));
  }
  return request.text("machine").empty() ? outcome.pass(name + " is installed") : judgeImage(request, *path, outcome);
}

const Registration kProbe({
    .name = "firmware",
    .summary = "A firmware file, looked for as the kernel does.",
    .arguments = {{"name", ArgumentType::Text, kRequired, "as the driver asks for it"},
                  {"machine",
                   ArgumentType::Text,
                   kOptional,
                   "it must be an ELF file for this processor",
                   {"aarch64", "arm", "hexagon", "c66x", "c7x", "riscv"}},
                  {"section", ArgumentType::Text, kOptional, "a section that this ELF file must have"}},
    .reasons = {{"missing", "it is not there", Origin::Absence},
                {"corrupt", "it is empty, damaged or not for this processor", Origin::Own},
                {"compressed", "the kernel cannot decompress it", Origin::Own}},
    .facts = {{"name", "as given"},
              {"path", "the file", ValueType::Path},
              {"real_path", "with links followed", ValueType::Path},
              {"dangling", "where a link of that name points", ValueType::Path},
              {"problem", "what is wrong with it"},
              {"option", "the kernel option that is off"}},
    .run = run,
});

}  // namespace
}  // namespace npu_doctor::firmware_probe
