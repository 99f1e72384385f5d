#include "npu_doctor/diagnose/regressions.h"

#include <fmt/format.h>

#include "npu_doctor/inference/output_sketch.h"

namespace npu_doctor {
namespace {

/// Retraining a model with slightly other sizes moves the share of the work by less than this.
constexpr double kLeastChangeOfWork = 0.005;

double gainOfWork(const PlacementTotals& before, const PlacementTotals& now) {
  return before.workOnNpu && now.workOnNpu ? *now.workOnNpu - *before.workOnNpu : 0;
}

std::string morePartitions(uint64_t before, uint64_t now) {
  return fmt::format("has {} partitions, and had {}", now, before);
}

std::string fewerOperators(uint64_t before, uint64_t allBefore, uint64_t now, uint64_t allNow) {
  return fmt::format("has {} of {} operators on the NPU, and had {} of {}", now, allNow, before, allBefore);
}

/// Operators that cost next to nothing do not show in the work. Their number tells more only if the graph is the same,
/// or if the work is not known.
bool leavesMoreOperators(const PlacementTotals& before, const PlacementTotals& now) {
  if (before.operators == now.operators)
    return now.operatorsOnNpu < before.operatorsOnNpu && gainOfWork(before, now) < kLeastChangeOfWork;
  if (before.workOnNpu && now.workOnNpu) return false;
  const bool hasMoreOffNpu = now.operators - now.operatorsOnNpu > before.operators - before.operatorsOnNpu;
  const bool hasLowerShare = now.operatorsOnNpu * before.operators < before.operatorsOnNpu * now.operators;
  return hasMoreOffNpu && hasLowerShare;
}

/// Each is a clause that follows the model's name.
Strings lossesOfPlacement(const PlacementTotals& before, const PlacementTotals& now) {
  Strings losses;
  // A model that had no partition ran on the CPU alone, and any number of partitions is better than that.
  if (before.partitions.stated > 0 && now.partitions.stated > before.partitions.stated)
    losses.push_back(morePartitions(before.partitions.stated, now.partitions.stated));
  if (gainOfWork(before, now) < -kLeastChangeOfWork) {
    losses.push_back(fmt::format("has {:.1f}% of its work on the NPU, and had {:.1f}%", *now.workOnNpu * 100,
                                 *before.workOnNpu * 100));
  } else if (losses.empty() && leavesMoreOperators(before, now)) {
    losses.push_back(fewerOperators(before.operatorsOnNpu, before.operators, now.operatorsOnNpu, now.operators));
  }
  return losses;
}

Strings lossesOfCounts(const NodeCounts& before, const NodeCounts& now) {
  if (before.partitions > 0U && now.partitions > before.partitions)
    return {morePartitions(*before.partitions, *now.partitions)};
  if (now.nodes && now.nodes == before.nodes && now.onNpu && now.onNpu < before.onNpu)
    return {fewerOperators(*before.onNpu, *before.nodes, *now.onNpu, *now.nodes)};
  return {};
}

/// A busy board raises the median, but seldom the fastest run too. So both must have risen.
bool isClearlySlower(const Inference& before, const Inference& now) {
  constexpr double kFactor = 1.3;
  constexpr double kSlackMs = 1;
  if (!before.npuMs || !now.npuMs) return false;
  const auto hasRisen = [](double earlier, double later) { return later > earlier * kFactor + kSlackMs; };
  return hasRisen(*before.npuMs, *now.npuMs) &&
         hasRisen(before.fastestMs.value_or(*before.npuMs), now.fastestMs.value_or(*now.npuMs));
}

/// An inference that starts to go wrong is a finding already. Wrong outputs that are known must not hide a longer time.
bool haveComparableFigures(const Inference& before, const Inference& now) {
  if (before.result == InferenceResult::WrongOutput) return now.result == InferenceResult::WrongOutput;
  return !before.wentWrong() && !now.wentWrong();
}

/// It is empty if they can be compared.
std::string whyOutputsAreNotComparable(const Inference& before, const Inference& now) {
  if (!before.outputs) return "the baseline holds no summary of them";
  if (!now.outputs) return "this run gave no summary of them";
  if (before.outputs->modelChecksum != now.outputs->modelChecksum) return "the model has changed";
  return before.outputs->inputChecksum == now.outputs->inputChecksum ? "" : "the input has changed";
}

class MeasureComparer {
 public:
  MeasureComparer(const SavedReport& now, const ModelPairs& pairs) : now_(now), pairs_(pairs) {}

  void comparePlacement(const PlacementTotals& before) {
    const PlacementTotals* later = counterpartOf(before, now_.placements);
    if (later == nullptr) {
      result_.notCompared.push_back(fmt::format("{} has no placement on {} this time.", before.model, before.stack));
      return;
    }
    addLosses(later->model, later->stack, lossesOfPlacement(before, *later));
    if (gainOfWork(before, *later) > kLeastChangeOfWork || later->partitions.stated < before.partitions.stated)
      addOnce(result_.improvedModels, later->model);
  }

  void compareInference(const Inference& before) {
    if (before.result == InferenceResult::NotRun) return;
    const Inference* later = counterpartOf(before, now_.inferences);
    if (later == nullptr || later->result == InferenceResult::NotRun) {
      result_.notCompared.push_back(
          fmt::format("The model {} was not run on {} this time.", before.model, before.stack));
      return;
    }
    if (!haveComparableFigures(before, *later)) return;
    addLosses(later->model, later->stack, lossesOfCounts(before.counts, later->counts));
    if (isClearlySlower(before, *later)) {
      const std::string times =
          fmt::format("An inference takes {}, and took {}.", timeInWords(*later->npuMs), timeInWords(*before.npuMs));
      result_.regressions.push_back({Regression::Kind::Time, later->model, later->stack, {times}});
    }
    if (!before.wentWrong() && (before.outputs || later->outputs)) compareOutputs(before, *later);
  }

  MeasuresCompared finish() {
    for (const Regression& regression : result_.regressions) std::erase(result_.improvedModels, regression.model);
    return std::move(result_);
  }

 private:
  template <class Measure>
  [[nodiscard]] const Measure* counterpartOf(const Measure& before, const std::vector<Measure>& all) const {
    const auto partner = pairs_.find(before.model);
    for (const Measure& one : all) {
      if (partner != pairs_.end() && one.model == partner->second && one.stack == before.stack) return &one;
    }
    return nullptr;
  }

  void addLosses(const std::string& model, const std::string& stack, const Strings& losses) {
    if (losses.empty()) return;
    std::vector<Regression>& all = result_.regressions;
    auto ofModel = std::ranges::find_if(
        all, [&](const Regression& one) { return one.kind == Regression::Kind::Placement && one.model == model; });
    if (ofModel == all.end()) ofModel = all.insert(all.end(), {Regression::Kind::Placement, model, stack, {}});
    for (const std::string& loss : losses) addOnce(ofModel->reasons, fmt::format("With {}, it {}.", stack, loss));
  }

  void compareOutputs(const Inference& before, const Inference& later) {
    std::string why = whyOutputsAreNotComparable(before, later);
    Strings differences;
    if (why.empty()) {
      why = "the NPU computes other tensors than it did";
      for (const OutputSketch& sketch : later.outputs->outputs) {
        const auto good = std::ranges::find(before.outputs->outputs, sketch.tensor, &OutputSketch::tensor);
        if (good == before.outputs->outputs.end()) continue;
        why.clear();
        if (const std::string difference = differenceOfSketches(*good, sketch); !difference.empty())
          differences.push_back(fmt::format("Tensor {} {}.", sketch.tensor, difference));
      }
    }
    if (!why.empty())
      result_.notCompared.push_back(fmt::format("The outputs of {} were not compared, because {}.", later.model, why));
    if (!differences.empty())
      result_.regressions.push_back({Regression::Kind::Outputs, later.model, later.stack, differences});
  }

  const SavedReport& now_;
  const ModelPairs& pairs_;
  MeasuresCompared result_;
};

}  // namespace

MeasuresCompared compareMeasures(const SavedReport& before, const SavedReport& now, const ModelPairs& pairs) {
  MeasureComparer comparer(now, pairs);
  for (const PlacementTotals& placement : before.placements) comparer.comparePlacement(placement);
  for (const Inference& inference : before.inferences) comparer.compareInference(inference);
  return comparer.finish();
}

}  // namespace npu_doctor
