#include "npu_doctor/inference/chains.h"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <set>

#include "npu_doctor/inference/inputs.h"
#include "npu_doctor/inference/tensors.h"

namespace npu_doctor {
namespace {

// docs/selftest.md says what correct backends give.
constexpr double kMostRatioOfChain = 4;
constexpr double kMostRatioOfModel = 8;
constexpr unsigned kRoundingTries = 3;
constexpr size_t kMostChainsOfUnit = 3;

/// A backend rounds after every operator, and an operator late in a chain may amplify that more than the whole chain
/// amplifies a change of its input. So the change is made at several depths.
std::set<size_t> depthsToDisturb(size_t length) {
  std::set<size_t> depths = {length / 4, length / 2, length * 3 / 4};
  for (size_t depth = 0; depth < std::min(length, 2UL); ++depth) depths.insert(depth);
  return depths;
}

/// The chain from a depth on, with those of its outputs that differ and that this part computes.
Section tailOf(const Units& units, const ChainDeviation& chain, size_t depth) {
  const UnitSet tail(chain.units.begin() + static_cast<ptrdiff_t>(depth), chain.units.end());
  Section section = units.sectionOf(tail);
  std::erase_if(section.outputs, [&](int32_t output) {
    return !chain.ofOutput.contains(output) || chain.ofOutput.at(output).rmsSteps <= 1;
  });
  return section;
}

/// For each section, the greatest change of each output, in steps. It is empty if the CPU could not run them.
std::vector<std::map<int32_t, double>> changesByRounding(Workbench& bench, const Piece& piece) {
  const std::optional<TensorValues> cpu = bench.cpuValuesFor(piece);
  if (!cpu) return {};
  std::vector<TensorValues> moved(kRoundingTries);
  std::vector<Feed> feeds;
  for (unsigned attempt = 0; attempt < kRoundingTries; ++attempt) {
    for (const int32_t input : inputsOf(bench.graph(), piece))
      moved[attempt][input] =
          movedByRounding(bench.graph().tensors[input], cpu->at(input), input * kRoundingTries + attempt);
    feeds.push_back(bench.feedFor(piece, moved[attempt]));
  }
  const RunnerRun run = bench.run(Processor::Cpu, piece, feeds).run;
  if (!run.finished()) return {};
  std::vector<std::map<int32_t, double>> changes(piece.size());
  for (const std::vector<TensorValue>& outputs : run.results.outputs) {
    auto value = outputs.begin();
    for (size_t at = 0; at < piece.size(); ++at) {
      for (const int32_t output : piece[at].outputs) {
        const double step = stepOf(bench.graph().tensors[output], cpu->at(output));
        changes[at][output] = std::max(changes[at][output], differenceOf(cpu->at(output), *value++, step).rmsSteps);
      }
    }
  }
  return changes;
}

void extendChain(const Units& units, const UnitSet& allowed, const UnitSet& chain, size_t length, size_t most,
                 std::set<UnitSet>& found) {
  if (chain.size() == length) {
    found.insert(chain);
    return;
  }
  for (const size_t member : chain) {
    for (const size_t feeder : units[member].feeders) {
      if (found.size() >= most) return;
      if (contains(chain, feeder) || !std::ranges::binary_search(allowed, feeder)) continue;
      UnitSet longer = chain;
      longer.insert(std::ranges::lower_bound(longer, feeder), feeder);
      extendChain(units, allowed, longer, length, most, found);
    }
  }
}

}  // namespace

double ChainDeviation::greatestSteps() const {
  double steps = 0;
  for (const auto& [output, difference] : ofOutput) steps = std::max(steps, difference.steps);
  return steps;
}

bool ChainDeviation::isWrong() const { return units.size() <= kLongestChain && ratio > kMostRatioOfChain; }

bool ChainDeviation::isLarge() const { return isWrong() || ratio > kMostRatioOfModel; }

std::string ChainDeviation::inWords() const {
  return fmt::format("the result is off by up to {:.3g} steps, and on average by {:.0f} times what rounding explains",
                     greatestSteps(), ratio);
}

ChainDeviation differenceOfChain(const ModelGraph& graph, const UnitSet& units, const Section& section,
                                 const TensorValues& cpu, std::span<const TensorValue> npu) {
  ChainDeviation chain{units};
  for (size_t at = 0; at < section.outputs.size(); ++at) {
    const int32_t output = section.outputs[at];
    const TensorValue& expected = cpu.at(output);
    if (widthOf(expected.type) > 0)
      chain.ofOutput[output] = differenceOf(expected, npu[at], stepOf(graph.tensors[output], expected));
  }
  return chain;
}

void weighByRounding(Workbench& bench, std::vector<ChainDeviation>& chains, double bytesOfGroup) {
  Piece tails;
  std::vector<size_t> chainOfTail;
  for (size_t at = 0; at < chains.size(); ++at) {
    for (const size_t depth : depthsToDisturb(chains[at].units.size())) {
      Section tail = tailOf(bench.units(), chains[at], depth);
      if (tail.outputs.empty()) continue;
      tails.push_back(std::move(tail));
      chainOfTail.push_back(at);
    }
  }
  std::vector<std::map<int32_t, double>> sensitivities(chains.size());
  for (const std::vector<size_t>& group : bench.groupsWithin(bytesOfGroup / kRoundingTries, tails)) {
    const std::vector<std::map<int32_t, double>> changes = changesByRounding(bench, partOf(tails, group));
    for (size_t at = 0; at < changes.size(); ++at) {
      std::map<int32_t, double>& known = sensitivities[chainOfTail[group[at]]];
      for (const auto& [output, change] : changes[at]) known[output] = std::max({known[output], change, 1.0});
    }
  }
  for (size_t at = 0; at < chains.size(); ++at) {
    for (const auto& [output, difference] : chains[at].ofOutput) {
      // A difference whose sensitivity could not be measured is no evidence, so it counts as at most one.
      const auto measured = sensitivities[at].find(output);
      const double sensitivity =
          measured == sensitivities[at].end() ? std::max(difference.rmsSteps, 1.0) : measured->second;
      chains[at].ratio = std::max(chains[at].ratio, difference.rmsSteps / sensitivity);
    }
  }
}

std::vector<ChainDeviation> compareChains(Workbench& bench, const std::vector<UnitSet>& sets,
                                          const GroupLimits& limits) {
  std::vector<ChainDeviation> chains;
  runSideBySide(bench, sets, limits,
                [&](size_t set, const Section& section, const TensorValues& cpu, std::span<const TensorValue> npu) {
                  chains.push_back(differenceOfChain(bench.graph(), sets[set], section, cpu, npu));
                });
  weighByRounding(bench, chains, limits.bytes);
  if (const auto worst = std::ranges::max_element(chains, {}, &ChainDeviation::ratio); worst != chains.end())
    spdlog::debug("of {} chains, the worst has {} operators and {:.2f} times its sensitivity", chains.size(),
                  worst->units.size(), worst->ratio);
  return chains;
}

std::vector<UnitSet> chainsOfLength(const Units& units, UnitSet allowed, size_t length) {
  std::erase_if(allowed, [&](size_t unit) { return makesChoice(units.graph(), units.mainOperator(unit)); });
  std::vector<UnitSet> chains;
  for (const size_t last : allowed) {
    std::set<UnitSet> found;
    extendChain(units, allowed, {last}, length, length == 2 ? SIZE_MAX : kMostChainsOfUnit, found);
    chains.insert(chains.end(), found.begin(), found.end());
  }
  return chains;
}

}  // namespace npu_doctor
