#include "npu_doctor/selftest/locate.h"

#include <fmt/format.h>

#include "npu_doctor/inference/narrow.h"
#include "npu_doctor/selftest/compare_operators.h"

namespace npu_doctor {
namespace {

const std::string kErratic = "the fault does not show on every run, so more operators are named than it may need";

std::string nodesInWords(const Units& units, const UnitSet& set) {
  const size_t first = units[set.front()].main[0];
  if (set.size() == 1) return fmt::format("node {}", first);
  return fmt::format("{} operators from node {} to node {}", set.size(), first, units[set.back()].main[0]);
}

/// Another kind of failure may be the cut's own doing.
bool failsAlike(const RunnerRun& one, const RunnerRun& other) {
  return endingOfRun(one).result == endingOfRun(other).result && one.results.failedStep == other.results.failedStep;
}

class FailureSearch {
 public:
  FailureSearch(Dissection& dissection, const RunnerRun& realGraph)
      : dissection_(dissection), bench_(dissection.bench), realGraph_(realGraph) {}

  void run() {
    if (bench_.units().size() == 0) return;
    Narrowing narrowing(bench_.units(), bench_.units().all(), [this](const UnitSet& set) { return fails(set); });
    try {
      narrowing.search();
    } catch (const TrialsStopped&) {
      if (narrowing.fewest().size() < bench_.units().size()) blame(narrowing.fewest());
      throw;
    }
    std::string& note = dissection_.examination.inference.searchNote;
    if (!sawOneWork_ && everythingFails(narrowing.fewest())) {
      note = "every model that was tried fails alike, the built-in one too, so no operator is to blame";
      return;
    }
    if (narrowing.isErratic()) note = kErratic;
    const bool isWholeModel = narrowing.fewest().size() == bench_.units().size();
    if (isWholeModel && bench_.units().size() > kLongestChain) {
      note = "no smaller part of the model shows the fault";
      return;
    }
    blame(narrowing.fewest());
  }

 private:
  bool fails(const UnitSet& set) {
    dissection_.announce("trying " + nodesInWords(bench_.units(), set));
    const Piece piece = {bench_.units().sectionOf(set)};
    const std::optional<TensorValues> cpu = bench_.cpuValuesFor(piece);
    if (!cpu || !bench_.hasOnlyNumbers(piece[0], *cpu)) return false;
    const std::vector<Feed> feeds = {bench_.feedFor(piece, *cpu)};
    const RunnerRun npu = bench_.run(Processor::Npu, piece, feeds).run;
    sawOneWork_ = sawOneWork_ || endingOfRun(npu).result == InferenceResult::Ok;
    // A piece that the CPU cannot run either says nothing about the NPU.
    return failsAlike(npu, realGraph_) && bench_.run(Processor::Cpu, piece, feeds).run.finished();
  }

  /// On an NPU that does not work at all, the search ends at the first operator, which is not at fault.
  bool everythingFails(const UnitSet& blamed) {
    constexpr size_t kMostOtherTypes = 2;
    dissection_.announce("trying the built-in model");
    const ModelUnderTest builtIn = builtInModel(bench_.graph().format);
    const std::vector<TensorValue> input = inputFor(builtIn.graph);
    if (!failsAlike(dissection_.examination.runTrial({Processor::Npu, builtIn.file->all(), {feedOf(input)}}),
                    realGraph_))
      return false;
    Strings types = {bench_.units().mainOperator(blamed.back()).type};
    for (const size_t unit : bench_.units().all()) {
      const std::string& type = bench_.units().mainOperator(unit).type;
      if (sawOneWork_ || types.size() > kMostOtherTypes || contains(types, type)) continue;
      types.push_back(type);
      fails({unit});
    }
    return !sawOneWork_;
  }

  void blame(const UnitSet& set) {
    const RunEnding ending = endingOfRun(realGraph_);
    dissection_.faults = {{set, ending.result, ending.detail}};
  }

  Dissection& dissection_;
  Workbench& bench_;
  const RunnerRun& realGraph_;
  bool sawOneWork_ = false;
};

/// True if a chain is wrong. Shorter ones are tried first, so what is found is the fewest.
bool findWrongChains(Dissection& dissection, const UnitSet& compared) {
  for (size_t length = 2; length <= kLongestChain; ++length) {
    const std::vector<UnitSet> sets = chainsOfLength(dissection.bench.units(), compared, length);
    if (sets.empty()) break;
    dissection.announce(fmt::format("comparing {} of {} operators", counted(sets.size(), "chain"), length));
    std::vector<ChainDeviation> wrong;
    for (const ChainDeviation& chain : compareChains(dissection.bench, sets, dissection.limits)) {
      // An operator that is wrong after each of its feeders has one fault.
      const bool isKnown = !wrong.empty() && wrong.back().units.back() == chain.units.back();
      if (chain.isWrong() && !isKnown) wrong.push_back(chain);
    }
    if (wrong.empty()) continue;
    blameChains(dissection, wrong);
    return true;
  }
  return false;
}

void narrowLargeDifference(Dissection& dissection, const ChainDeviation& whole) {
  const Units& units = dissection.bench.units();
  std::map<UnitSet, ChainDeviation> seen = {{whole.units, whole}};
  Narrowing narrowing(units, whole.units, [&](const UnitSet& set) {
    dissection.announce("trying " + nodesInWords(units, set));
    const std::vector<ChainDeviation> chains = compareChains(dissection.bench, {set}, dissection.limits);
    if (chains.empty() || !chains[0].isLarge()) return false;
    seen[set] = chains[0];
    dissection.suspect = {set, InferenceResult::WrongOutput, chains[0].inWords(), chains[0].greatestSteps()};
    return true;
  });
  narrowing.search();
  const ChainDeviation& fewest = seen.at(narrowing.fewest());
  if (narrowing.isErratic()) dissection.examination.inference.searchNote = kErratic;
  if (fewest.isWrong()) return blameChains(dissection, {fewest});
  dissection.suspect = {fewest.units, InferenceResult::WrongOutput, fewest.inWords(), fewest.greatestSteps()};
}

}  // namespace

void locateFailure(Dissection& dissection, const RunnerRun& realGraph) { FailureSearch(dissection, realGraph).run(); }

void confirmAlone(Dissection& dissection) {
  constexpr size_t kMostConfirmed = 4;
  const Units& units = dissection.bench.units();
  for (size_t at = 0; at < std::min(dissection.faults.size(), kMostConfirmed); ++at) {
    const UnitSet& set = dissection.faults[at].units;
    dissection.announce("trying " + nodesInWords(units, set) + " alone");
    bool isWrong = false;
    runSideBySide(dissection.bench, {set}, dissection.limits,
                  [&](size_t, const Section&, const TensorValues& cpu, std::span<const TensorValue> npu) {
                    isWrong = faultOfUnit(units, set[0], cpu, npu).has_value();
                  });
    if (!isWrong)
      dissection.examination.inference.searchNote =
          fmt::format("in a graph of its own, {} did not show the fault again", nodesInWords(units, set));
  }
}

void locateWrongResult(Dissection& dissection, const UnitSet& compared, const std::optional<ChainDeviation>& whole) {
  if (findWrongChains(dissection, compared) || !dissection.faults.empty()) return;
  if (whole && whole->isLarge()) narrowLargeDifference(dissection, *whole);
}

}  // namespace npu_doctor
