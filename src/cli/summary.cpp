#include <fmt/format.h>

#include <filesystem>

#include "npu_doctor/base/bytes.h"
#include "npu_doctor/base/error.h"
#include "npu_doctor/cli/command.h"
#include "npu_doctor/cli/output.h"
#include "npu_doctor/diagnose/private_output.h"
#include "npu_doctor/fleet/fleet.h"
#include "npu_doctor/render/json.h"
#include "npu_doctor/render/text.h"
#include "npu_doctor/target/directory.h"
#include "npu_doctor/target/target.h"

namespace npu_doctor {

namespace {

/// Windows PowerShell's > writes UTF-16. JSON's own escapes are UTF-16 too.
std::string asPlainJson(std::string_view bytes) {
  const bool little = bytes.starts_with("\xff\xfe");
  if (!little && !bytes.starts_with("\xfe\xff")) return std::string(bytes);
  std::string text;
  for (size_t at = 2; at + 1 < bytes.size(); at += 2) {
    const uint64_t unit = bigEndian(std::string{bytes[at + (little ? 1 : 0)], bytes[at + (little ? 0 : 1)]});
    text += unit < 0x80 ? std::string(1, static_cast<char>(unit)) : fmt::format("\\u{:04x}", unit);
  }
  return text;
}

void addReport(Fleet& fleet, const std::string& path) {
  try {
    fleet.add(path, asPlainJson(readHostInput(path)->all()));
  } catch (const InputError& error) {
    fleet.addUnreadable(path, error.what());
  }
}

int summary(const Strings& paths, const std::string& format, bool full, const SecretFilter& filter) {
  Fleet fleet;
  for (const std::string& path : paths) {
    if (std::error_code ignored; !std::filesystem::is_directory(path, ignored)) {
      addReport(fleet, path);
      continue;
    }
    for (const std::string& file : Target(openDirectory(path)).filesBelow("/", 4)) {
      if (lower(file).ends_with(".json") && !isMacMetadata(file)) addReport(fleet, joinPath(path, file));
    }
  }
  FleetSummary summary = fleet.summary();
  removeSecrets(filter, summary);
  if (summary.total == 0) throw InputError("usage", "give JSON reports, or folders that hold some");
  print(format == "json" ? renderJson(summary) : renderText(summary, full));
  return summary.exitStatus();
}

}  // namespace

void addSummaryCommand(Command program) {
  const auto paths = std::make_shared<Strings>();
  const auto format = std::make_shared<std::string>("text");
  Command command = program.subcommand("summary", "Many JSON reports, grouped by cause");
  command.repeated("REPORT", "", *paths, "Files, or folders of them");
  command.choice("--format", *format, {"text", "json"}, "The summary on stdout");
  const auto full = std::make_shared<bool>();
  command.flag("--full", *full, "All of each group, however long that is");
  command.onRun(
      [paths, format, full, command] { return summary(*paths, *format, *full, SecretFilter(command.keepsPrivate())); });
}

}  // namespace npu_doctor
