#include "npu_doctor/cli/output.h"

#include <fmt/format.h>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include <cstring>
#include <ctime>
#include <filesystem>
#include <fstream>

#include "npu_doctor/base/error.h"
#include "npu_doctor/cli/host_file.h"
#include "npu_doctor/diagnose/private_output.h"
#include "npu_doctor/render/html.h"
#include "npu_doctor/render/json.h"
#include "npu_doctor/render/junit.h"
#include "npu_doctor/render/markdown.h"
#include "npu_doctor/render/plan.h"
#include "npu_doctor/render/text.h"
#include "npu_doctor/target/directory.h"

namespace npu_doctor {

namespace {

const Strings kFormats = {"text", "json", "junit", "markdown", "html"};

std::string inUtc(std::time_t time) {
  std::tm parts{};
  gmtime_r(&time, &parts);
  return fmt::format("{}-{:02}-{:02}T{:02}:{:02}:{:02}Z", 1900 + parts.tm_year, 1 + parts.tm_mon, parts.tm_mday,
                     parts.tm_hour, parts.tm_min, parts.tm_sec);
}

/// A waiver expires by the real clock, whatever time the report is given.
std::string today() { return split(inUtc(std::time(nullptr)), "T").front(); }

/// A reproducible build sets SOURCE_DATE_EPOCH. Throws InputError.
std::time_t timeOfReport() {
  constexpr uint64_t kEndOfYear9999 = 253402300799;
  const char* given = std::getenv("SOURCE_DATE_EPOCH");
  if (given == nullptr || *given == '\0') return std::time(nullptr);
  const std::optional<uint64_t> seconds = parseNumber(given, 10);
  if (!seconds || *seconds > kEndOfYear9999)
    throw InputError("usage",
                     fmt::format("SOURCE_DATE_EPOCH is '{}', but must be a number of seconds since 1970", given));
  return static_cast<std::time_t>(*seconds);
}

void validateLabel(const std::string& label) {
  constexpr size_t kLongestLabel = 100;
  if (label.size() > kLongestLabel || label.find_first_of("\r\n") != std::string::npos)
    throw InputError("usage", fmt::format("--label must be one line of at most {} bytes", kLongestLabel));
}

std::string render(const Report& report, const std::string& format, Severity failOn, bool colour, bool full = false) {
  if (format == "markdown") return renderMarkdown(report);
  if (format == "html") return renderHtml(report);
  if (format == "text" && (report.plan || report.undo)) return renderPlan(report, colour);
  if (format == "junit") return renderJunit(report, failOn);
  return format == "json" ? renderJson(report) : (full ? renderText(report, colour) : renderScreen(report, colour));
}

bool wantsColour() {
  const auto variable = [](const char* name) {
    const char* value = std::getenv(name);
    return std::string(value == nullptr ? "" : value);
  };
  // Serial consoles announce themselves as vt100, vt102 or vt220.
  return isatty(STDOUT_FILENO) != 0 && variable("NO_COLOR").empty() && !globMatches("|dumb|vt[0-9]*", variable("TERM"));
}

std::pair<std::string, std::string> formatAndFile(const std::string& request) {
  const size_t equals = request.find('=');
  const std::string format = lower(request.substr(0, equals));
  if (equals == std::string::npos || equals + 1 == request.size() || !contains(kFormats, format)) {
    throw InputError("usage",
                     fmt::format("--report {} must be FORMAT=FILE, with a format of {}", request, join(kFormats)));
  }
  return {format, request.substr(equals + 1)};
}

}  // namespace

void OutputOptions::addTo(Command& command) {
  command.choice("--format", format, kFormats, "The format of the report on standard output");
  command.flag("--brief", brief, "Print only the checks, the first cause and its fix, in at most 23 lines");
  command.flag("--full", full, "Print every check, finding and fix, however long that is");
  command.repeated("--report", "FORMAT=FILE", reports, "Also write the report to a file");
  command.choice("--fail-on", failOn, {"error", "warning"},
                 "Exit with status 1 on a finding of this severity or worse");
  command.option("--label", "TEXT", label, "A name in the report that tells this board from others");
  command.option("--waivers", "FILE", waiverFile,
                 "A file of known findings that are accepted, and do not cause a failure");
}

void OutputOptions::addBaselineTo(Command& command, std::optional<Inquiry> inquiry) {
  command.option("--baseline", "REPORT.json", baselineFile, "Fail only on what is new or worse than in this report");
  readBaseline = [this, command, inquiry] {
    Baseline earlier = parseBaseline(baselineFile, readHostInput(baselineFile)->all());
    if (inquiry) requireSameCommand(earlier, *inquiry);
    removeSecrets(SecretFilter(command.keepsPrivate()), earlier.report);
    return earlier;
  };
}

void OutputOptions::prepare() {
  if (!baselineFile.empty()) baseline = readBaseline();
  if (!waiverFile.empty()) waivers = parseWaivers(waiverFile, readHostInput(waiverFile)->all());
  validateLabel(label);
  timeOfReport();
  if (brief && full) throw InputError("usage", "give --brief or --full, not both");
  if (brief && format != "text") spdlog::warn("--brief shortens only the text report, so it has no effect here");
  for (const std::string& request : reports) {
    const std::string file = formatAndFile(request).second;
    requireWritable(file);
    // If this run is killed, nobody must take the last run's verdict for its own.
    if (replaceableFile(file)) writeRefusal(request, "unfinished", "npu-doctor did not finish");
  }
}

Report OutputOptions::withWaivers(const RuleSet& ruleSet, Report report) const {
  applyWaivers(ruleSet, waivers, today(), report);
  return report;
}

Report OutputOptions::withTimeAndLabel(Report report) const {
  if (report.time.empty() && !report.isReplay) report.time = inUtc(timeOfReport());
  if (!label.empty()) report.label = label;
  return report;
}

int OutputOptions::deliver(const RuleSet& ruleSet, Report unwaived) const {
  Report report = withTimeAndLabel(std::move(unwaived));
  if (baseline) {
    applyBaseline(ruleSet, *baseline, waivers, today(), report);
  } else {
    applyWaivers(ruleSet, waivers, today(), report);
  }
  const Severity threshold = failOn == "error" ? Severity::Error : Severity::Warning;
  for (const std::string& request : reports) {
    const auto [kind, file] = formatAndFile(request);
    writeHostFile(file, render(report, kind, threshold, false, full));
  }
  if (!filesOnly)
    print(brief && format == "text" && !report.plan && !report.undo
              ? renderBrief(report, wantsColour())
              : render(report, format, threshold, wantsColour(), full));
  return exitStatus(report, threshold);
}

void writeRefusal(const std::string& request, const std::string& code, const std::string& message) try {
  const auto [format, file] = formatAndFile(request);
  const Report none{.noVerdictBecause = message};
  const std::optional<std::string> earlier = replaceableFile(file);
  try {
    writeHostFile(file,
                  format == "json" ? renderJsonError(code, message) : render(none, format, Severity::Error, false));
  } catch (const InputError&) {
    if (earlier) unlink(earlier->c_str());
  }
} catch (const InputError&) {
  // The first refusal is the one to tell of.
}

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
    cannotWrite("to stdout", errno);
}

}  // namespace npu_doctor
