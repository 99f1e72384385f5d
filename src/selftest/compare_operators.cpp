#include "npu_doctor/selftest/compare_operators.h"

#include <fmt/format.h>

#include "npu_doctor/inference/tensors.h"

namespace npu_doctor {
namespace {

constexpr size_t kMostFaultsInDoubt = 4;

const std::map<SetOutcome, const char*> kWhyNotCompared = {
    {SetOutcome::NotTried, "the driver refused too many graphs"},
    {SetOutcome::LeftToCpu, "the NPU does not take them on their own"},
    {SetOutcome::Refused, "they do not run on the NPU on their own"},
    {SetOutcome::NoReference, "the CPU could not give their inputs and results"},
    {SetOutcome::NotNumbers, "they work on something other than tensors of numbers"}};

size_t operatorsIn(const Units& units, const UnitSet& set) {
  size_t count = 0;
  for (const size_t unit : set) count += units[unit].main.size();
  return count;
}

/// Sorts out the units that the NPU took, by whether their results can be compared at all.
std::pair<std::vector<UnitSet>, UnitSet> unitsOnNpu(const Units& units, const RunnerResults& realGraph) {
  std::vector<UnitSet> comparable;
  UnitSet others;
  for (const size_t unit : units.all()) {
    const GraphOperator& step = units.mainOperator(unit);
    if (!wasTaken(realGraph, units[unit].main[0], step.name)) continue;
    if (hasManyRightResults(step)) {
      others.push_back(unit);
    } else {
      comparable.push_back({unit});
    }
  }
  return {comparable, others};
}

void concludeFromOperators(Dissection& dissection) {
  const Inference& inference = dissection.examination.inference;
  size_t wrong = 0;
  for (const FoundFault& fault : dissection.faults) wrong += operatorsIn(dissection.bench.units(), fault.units);
  const std::string all = counted(inference.operatorsCompared, "operator");
  if (wrong > 0) {
    dissection.examination.conclude(InferenceResult::WrongOutput, fmt::format("{} of {} {} from the CPU", wrong, all,
                                                                              wrong == 1 ? "differs" : "differ"));
  } else {
    dissection.examination.conclude(
        InferenceResult::Ok,
        fmt::format("{} {} with the CPU", all, inference.operatorsCompared == 1 ? "agrees" : "agree"));
  }
}

/// Chance may hide inside an operator, as in the body of a branch. Then the CPU differs from itself too.
bool cpuRepeatsItself(Workbench& bench, size_t unit, const TensorValues& cpu) {
  const Piece piece = {bench.units().sectionOf({unit})};
  const RunnerRun again = bench.run(Processor::Cpu, piece, {bench.feedFor(piece, cpu)}).run;
  return !again.finished() || !faultOfUnit(bench.units(), unit, cpu, again.results.outputs[0]);
}

/// Says how many operators were left out. A pass needs at least half of them.
void weighGaps(const Examination& examination) {
  Inference& inference = examination.inference;
  size_t leftOut = 0;
  for (const ComparisonGap& gap : inference.notCompared) leftOut += gap.operators.size();
  if (leftOut == 0 || inference.operatorsCompared == 0) return;
  inference.detail += fmt::format(", and {} more could not be compared", leftOut);
  if (inference.result == InferenceResult::Ok && leftOut > inference.operatorsCompared)
    inference.result = InferenceResult::NotCompared;
}

std::optional<ChainDeviation> differenceOfOutputs(Dissection& dissection, const RunnerResults& realGraph) {
  Workbench& bench = dissection.bench;
  const std::vector<int32_t>& outputs = bench.graph().outputs;
  if (realGraph.outputs.empty() || realGraph.outputs[0].size() != outputs.size()) return std::nullopt;
  Section section = bench.units().sectionOf(bench.units().all());
  section.outputs.clear();
  std::vector<TensorValue> npu;
  for (size_t at = 0; at < outputs.size(); ++at) {
    if (outputs[at] == kNoTensor || !bench.units().producerOf(outputs[at])) continue;
    section.outputs.push_back(outputs[at]);
    npu.push_back(realGraph.outputs[0][at]);
  }
  const std::optional<TensorValues> cpu = bench.cpuValuesFor({section});
  if (!cpu) return std::nullopt;
  std::vector<ChainDeviation> whole = {differenceOfChain(bench.graph(), bench.units().all(), section, *cpu, npu)};
  weighByRounding(bench, whole, dissection.limits.bytes);
  return whole.front();
}

}  // namespace

std::optional<FoundFault> faultOfUnit(const Units& units, size_t unit, const TensorValues& cpu,
                                      std::span<const TensorValue> npu) {
  for (size_t output = 0; output < npu.size(); ++output) {
    const Deviation difference = differenceOfUnit(units, unit, output, cpu, npu[output]);
    if (!difference.fault.empty())
      return FoundFault{{unit}, InferenceResult::WrongOutput, difference.fault, difference.steps};
  }
  return std::nullopt;
}

UnitSet compareOperators(Dissection& dissection, const RunnerResults& realGraph) {
  Workbench& bench = dissection.bench;
  Inference& inference = dissection.examination.inference;
  std::pair<std::vector<UnitSet>, UnitSet> onNpu = unitsOnNpu(bench.units(), realGraph);
  const std::vector<UnitSet>& sets = onNpu.first;
  dissection.announce("comparing each operator on its own");
  GroupLimits limits = dissection.limits;
  limits.expectsDelegation = realGraph.takenOperators.has_value();
  UnitSet compared;
  const auto judge = [&](size_t set, const Section& /*section*/, const TensorValues& cpu,
                         std::span<const TensorValue> npu) {
    const size_t unit = sets[set][0];
    const std::optional<FoundFault> fault = faultOfUnit(bench.units(), unit, cpu, npu);
    // Once many operators are wrong, chance is not the reason.
    if (fault && dissection.faults.size() < kMostFaultsInDoubt && !cpuRepeatsItself(bench, unit, cpu))
      return onNpu.second.push_back(unit);
    compared.push_back(unit);
    inference.compared = Compared::Operators;
    inference.operatorsCompared += bench.units()[unit].main.size();
    dissection.sawTellingResult = dissection.sawTellingResult || !zerosWouldPass(bench.units(), unit, cpu);
    if (fault) {
      dissection.faults.push_back(*fault);
      // A fault stands even if the comparison of the others is cut short.
      concludeFromOperators(dissection);
    }
  };
  const std::vector<SetOutcome> outcomes = runSideBySide(bench, sets, limits, judge);
  if (!compared.empty()) concludeFromOperators(dissection);

  std::map<SetOutcome, UnitSet> leftOut;
  for (size_t set = 0; set < sets.size(); ++set) {
    // Where the real graph's placement is not known exactly, such an operator is on the CPU there too.
    const bool isCpusOwn = outcomes[set] == SetOutcome::LeftToCpu && !limits.expectsDelegation;
    if (outcomes[set] != SetOutcome::Ran && !isCpusOwn) leftOut[outcomes[set]].push_back(sets[set][0]);
  }
  for (const auto& [outcome, set] : leftOut)
    inference.notCompared.push_back({kWhyNotCompared.at(outcome), bench.describe(set)});
  if (!onNpu.second.empty())
    inference.notCompared.push_back({"they have more than one right result", bench.describe(onNpu.second)});
  weighGaps(dissection.examination);
  if (bench.graph().hasFurtherGraphs)
    inference.notCompared.push_back(
        {"operators in other signatures, and in the bodies of branches and loops, are not compared one by one"});
  return compared;
}

std::optional<ChainDeviation> compareRealGraph(Dissection& dissection, const RunnerResults& realGraph) {
  const Units& units = dissection.bench.units();
  const std::vector<UnitSet> stretches = stretchesBetweenChoices(units);
  if (stretches.size() == 1 && stretches[0].size() == units.size()) return differenceOfOutputs(dissection, realGraph);
  // This costs a build, which could add nothing to a fault that is known.
  if (!dissection.faults.empty()) return std::nullopt;
  dissection.announce("comparing the model between its choices");
  const std::vector<ChainDeviation> chains = compareChains(dissection.bench, stretches, dissection.limits);
  const auto worst = std::ranges::max_element(
      chains, {}, [](const ChainDeviation& chain) { return std::pair(chain.isWrong(), chain.ratio); });
  return worst == chains.end() ? std::nullopt : std::optional(*worst);
}

void judgeRealGraph(Dissection& dissection, const ChainDeviation& whole) {
  if (whole.ofOutput.empty()) return;
  Inference& inference = dissection.examination.inference;
  inference.compared = std::max(inference.compared, Compared::Outputs);
  inference.sensitivityRatio = whole.ratio;
  for (const auto& [output, difference] : whole.ofOutput)
    inference.maxDifference = std::max(inference.maxDifference.value_or(0), difference.greatest);
  if (inference.result == InferenceResult::WrongOutput || !whole.isLarge()) return;
  if (whole.isWrong()) return blameChains(dissection, {whole});
  inference.doubt = "in the whole model, " + whole.inWords();
  inference.canBeSearched = !dissection.examination.options.locate;
}

void blameChains(Dissection& dissection, const std::vector<ChainDeviation>& chains) {
  dissection.faults.clear();
  for (const ChainDeviation& chain : chains)
    dissection.faults.push_back({chain.units, InferenceResult::WrongOutput, chain.inWords(), chain.greatestSteps()});
  dissection.suspect.reset();
  dissection.examination.inference.doubt.clear();
  dissection.examination.conclude(InferenceResult::WrongOutput, "operators that are right alone are wrong together");
}

}  // namespace npu_doctor
