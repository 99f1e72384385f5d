#include "npu_doctor/cli/bundle_options.h"

#include <spdlog/spdlog.h>

#include <filesystem>

#include "npu_doctor/base/error.h"
#include "npu_doctor/bundle/measurements.h"
#include "npu_doctor/bundle/storage.h"
#include "npu_doctor/cli/check_options.h"
#include "npu_doctor/cli/host_file.h"
#include "npu_doctor/diagnose/diagnose.h"
#include "npu_doctor/formats/archive.h"

namespace npu_doctor {
namespace {

constexpr int kBundleNotWritten = 2;

Strings alarmsOf(const Report& report) {
  Strings rules;
  for (const Finding& finding : report.findings) {
    if (finding.severity > Severity::Info) rules.push_back(finding.rule);
  }
  return rules;
}

/// It does not throw, because a refusal would replace the report that has been delivered.
bool writeBundle(const RuleSet& ruleSet, const BundleOptions& options, const Recording& recording,
                 const Report& report) {
  Bundle bundle;
  try {
    bundle = finishRecording(ruleSet, recording, report, options.choices);
    const std::string bytes = writeArchive(membersOf(bundle), options.file);
    writeHostFile(options.file, bytes, Readers::OwnerAlone);
    announceBundle(options.file, bytes.size());
  } catch (const std::exception& error) {
    spdlog::error("no bundle was written: {}", printable(error.what()));
    return false;
  }
  warnIfReplayDiffers(ruleSet, bundle, report);
  return true;
}

}  // namespace

void BundleOptions::addTo(Command& command) {
  command.option("-o,--bundle", "FILE", file, "Also write a bundle, which check replays with what was measured");
}

void BundleOptions::prepare(const OutputOptions& output) const {
  if (file.empty()) return;
  requireWritable(file);
  const auto normal = [](const std::string& path) { return std::filesystem::absolute(path).lexically_normal(); };
  for (const std::string& request : output.reports) {
    if (normal(request.substr(request.find('=') + 1)) == normal(file))
      throw InputError("usage", file + " is named for both the bundle and a report");
  }
}

int BundleOptions::diagnoseAndDeliver(const RuleSet& ruleSet, const Subject& subject, const Judge& judge,
                                      const OutputOptions& output) const {
  if (file.empty()) return output.deliver(ruleSet, judge(subject));
  // The report comes from the very reads that are recorded, since a clock rate or a free pool changes all the time.
  const Recording recording(subject);
  const Report report = output.withTimeAndLabel(judge(recording.subject));
  int status = 0;
  try {
    status = output.deliver(ruleSet, report);
  } catch (const InputError&) {
    writeBundle(ruleSet, *this, recording, report);
    throw;
  }
  return writeBundle(ruleSet, *this, recording, report) ? status : kBundleNotWritten;
}

void warnIfReplayDiffers(const RuleSet& ruleSet, const Bundle& bundle, const Report& onBoard) try {
  Subject replayed = replay(bundle);
  scanLogOf(ruleSet, replayed);
  restoreMeasurements(ruleSet, replayed);
  const Strings alarms = alarmsOf(diagnose(ruleSet, replayed));
  if (alarms != alarmsOf(onBoard))
    spdlog::warn("the bundle gives other findings than the board ({}); send this report with it",
                 alarms.empty() ? "none" : join(alarms));
} catch (const InputError& error) {
  spdlog::warn("the bundle cannot be replayed ({}); send this report with it", printable(error.what()));
}

void announceBundle(const std::string& file, size_t bytes) {
  spdlog::info("wrote {} ({} kB)", printable(file), (bytes + 999) / 1000);
}

}  // namespace npu_doctor
