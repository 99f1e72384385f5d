#include <filesystem>
#include <map>

#include "npu_doctor/base/error.h"
#include "npu_doctor/bundle/measurements.h"
#include "npu_doctor/bundle/open.h"
#include "npu_doctor/bundle/storage.h"
#include "npu_doctor/cli/check_options.h"
#include "npu_doctor/diagnose/private_output.h"
#include "npu_doctor/diagnosis/saved_report.h"
#include "npu_doctor/fleet/fleet.h"
#include "npu_doctor/render/json.h"
#include "npu_doctor/render/text.h"
#include "npu_doctor/target/directory.h"
#include "npu_doctor/target/target.h"

namespace npu_doctor {

namespace {

struct SummaryOptions {
  Strings paths;
  std::string format = "text";
  bool full = false;
  RuleOptions rules;
};

struct SummaryInputs {
  Strings reports;
  Strings bundles;
};

bool isNamedLikeReport(const std::string& path) { return lower(path).ends_with(".json"); }

/// A folder may hold other files too, and those are passed over.
void findInFolder(const std::string& folder, SummaryInputs& inputs) {
  constexpr int kDepth = 4;
  const std::string unpacked = "/" + kBundleFolder + "/";
  for (const std::string& file : Target(openDirectory(folder)).filesBelow("/", kDepth)) {
    const std::string path = joinPath(folder, file);
    if (isMacMetadata(file)) continue;
    if (hasText("/" + path, unpacked)) {
      if (("/" + path).ends_with(unpacked + "manifest.json")) inputs.bundles.push_back(dirName(path));
    } else if (isNamedLikeReport(file)) {
      inputs.reports.push_back(path);
    } else if (looksLikeBundle(path)) {
      inputs.bundles.push_back(path);
    }
  }
}

SummaryInputs findInputs(const Strings& paths) {
  SummaryInputs inputs;
  for (const std::string& path : paths) {
    if (std::error_code ignored; std::filesystem::is_directory(path, ignored)) {
      findInFolder(path, inputs);
    } else if (!isNamedLikeReport(path) && looksLikeBundle(path)) {
      inputs.bundles.push_back(path);
    } else {
      inputs.reports.push_back(path);
    }
  }
  return inputs;
}

/// The name that the report beside a bundle has: a.json for a.tar.xz.
std::string reportBeside(const std::string& bundle) {
  const std::filesystem::path stem = std::filesystem::path(bundle).replace_extension();
  return (stem.extension() == ".tar" ? std::filesystem::path(stem).replace_extension() : stem).string() + ".json";
}

/// What `check` says of it.
SavedReport reportOfBundle(const RuleSet& ruleSet, const std::string& path, bool keepPrivate) {
  Subject subject = replay(openBundle(path));
  if (keepPrivate) subject.question.typed.options.push_back({"--keep-private", {}});
  scanLogOf(ruleSet, subject);
  restoreMeasurements(ruleSet, subject);
  return readSavedReport(renderJson(CheckOptions().judge(ruleSet, subject)));
}

std::optional<SavedReport> readOrListAsUnreadable(Fleet& fleet, const std::string& path,
                                                  const std::function<SavedReport()>& read) {
  try {
    return read();
  } catch (const InputError& error) {
    // The summary names the file itself.
    const std::string why = error.what();
    fleet.addUnreadable(path, why.starts_with(path + ": ") ? why.substr(path.size() + 2) : why);
  } catch (const FormatError& error) {
    fleet.addUnreadable(path, error.what());
  }
  return std::nullopt;
}

Fleet readFleet(const SummaryInputs& inputs, const RuleOptions& rules, bool keepPrivate) {
  Fleet fleet;
  std::map<std::string, std::string> outcomes;
  for (const std::string& path : inputs.reports) {
    const auto report =
        readOrListAsUnreadable(fleet, path, [&] { return readSavedReport(readHostInput(path)->all()); });
    if (!report) continue;
    fleet.add(path, *report);
    if (!inputs.bundles.empty()) outcomes[path] = digestOfOutcome(*report);
  }
  if (inputs.bundles.empty()) return fleet;
  const RuleSet& ruleSet = rules.load();
  for (const std::string& path : inputs.bundles) {
    const auto report = readOrListAsUnreadable(fleet, path, [&] { return reportOfBundle(ruleSet, path, keepPrivate); });
    // A board that has sent both a report and a bundle counts once, unless the two say different things.
    if (report && outcomes[reportBeside(path)] != digestOfOutcome(*report)) fleet.add(path, *report);
  }
  return fleet;
}

int summary(const SummaryOptions& options, bool keepPrivate) {
  FleetSummary summary = readFleet(findInputs(options.paths), options.rules, keepPrivate).summary();
  removeSecrets(SecretFilter(keepPrivate), summary);
  if (summary.total == 0) throw InputError("usage", "give JSON reports, bundles, or folders that hold some");
  print(options.format == "json" ? renderJson(summary) : renderText(summary, options.full));
  return summary.exitStatus();
}

}  // namespace

void addSummaryCommand(Command program) {
  const auto options = std::make_shared<SummaryOptions>();
  Command command = program.subcommand("summary", "Count the faults in many JSON reports and bundles");
  command.repeated("REPORT", "", options->paths, "JSON reports, bundles, or folders of them");
  command.choice("--format", options->format, {"text", "json"}, "The format of the summary on standard output");
  command.flag("--full", options->full, "Every fault with all of its boards, however long that is");
  options->rules.addTo(command);
  command.onRun([options, command] { return summary(*options, command.keepsPrivate()); });
}

}  // namespace npu_doctor
