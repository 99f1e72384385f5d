#include "npu_doctor/checks/trace_hits.h"

#include <fmt/format.h>

#include <algorithm>

#include "npu_doctor/checks/fact_scope.h"
#include "npu_doctor/checks/inspection.h"
#include "npu_doctor/checks/log_hits.h"

namespace npu_doctor {
namespace {

constexpr size_t kMostOfAKind = 200;
constexpr uint64_t kAfterAnyOutput = uint64_t{1} << 62U;

struct SeenEvent {
  TraceEvent event;
  Facts facts;
  std::string description;
};

std::vector<SeenEvent> eventsOf(const CommandRecord& command) {
  std::vector<SeenEvent> all = {
      {TraceEvent::LibrariesLoaded, {{"libraries", command.loadedLibraries}}, "the libraries that it loaded"}};
  // A program that works has merely tried what it can do without.
  if (!command.failed()) return all;
  for (size_t at = 0; at < std::min(command.failedDevices.size(), kMostOfAKind); ++at) {
    const auto& [path, error] = command.failedDevices[at];
    all.push_back({TraceEvent::OpenFailed,
                   {{"path", {path}}, {"error", {error}}},
                   fmt::format("opening {} failed with {}", path, error)});
  }
  // The last refusal is the one after which the program gave up.
  if (!command.failedCalls.empty()) {
    const FailedCall& last = command.failedCalls.back();
    all.push_back({TraceEvent::CallFailed,
                   {{"path", {last.path}}, {"call", {last.call}}, {"error", {last.error}}},
                   last.inWords()});
  }
  for (size_t at = 0; at < std::min(command.missingLibraries.size(), kMostOfAKind); ++at) {
    const std::string& name = command.missingLibraries[at];
    all.push_back({TraceEvent::LibraryMissing, {{"library", {name}}}, name + " was looked for and never found"});
  }
  if (!command.signal.empty() && command.stoppedBy == StoppedBy::Nothing) {
    const std::string& file = command.signalLibrary;
    all.push_back({TraceEvent::Crash,
                   {{"signal", {command.signal}},
                    {"library", hasText(baseName(file), ".so") ? Strings{baseName(file)} : Strings()}},
                   fmt::format("it got {}{}", command.signal, file.empty() ? "" : " in " + file)});
  }
  return all;
}

}  // namespace

void addTraceHits(const RuleSet& ruleSet, const CommandRecord& command, const Strings& arguments, ScannedLog& log) {
  const std::vector<const Signature*> signatures = signaturesOf(ruleSet);
  uint64_t sequence = kAfterAnyOutput;
  std::vector<const Signature*> ofContext = signatures;
  std::erase_if(ofContext, [](const Signature* one) { return one->kind != Signature::Kind::Context; });
  for (Hit& hit : scanText(ofContext, {"command line", join(arguments, " ")}).hits) {
    hit.line = {"command line", hit.line.text, ++sequence};
    hit.fromTrace = true;
    log.hits.push_back(hit);
  }

  Inspection withoutBoard(ruleSet, Question(), Observations());
  for (const SeenEvent& seen : eventsOf(command)) {
    ++sequence;
    for (const Signature* signature : signatures) {
      if (signature->event != seen.event) continue;
      const Hit hit{signature, {"trace", seen.description, sequence}, seen.facts, {}, true};
      // Context gives its facts before any check has run, so its condition cannot wait for the board.
      if (signature->kind != Signature::Kind::Context ||
          signature->when.holds(FactScope(withoutBoard.checks, nullptr, &hit)).valueOr(false))
        log.hits.push_back(hit);
    }
  }
}

FilesToWatch filesToWatch(const RuleSet& ruleSet) {
  const Table& places = ruleSet.table("places");
  return {places.column("libraries"), places.column("models"), places.column("artifacts")};
}

}  // namespace npu_doctor
