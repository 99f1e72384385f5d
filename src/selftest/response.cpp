#include "npu_doctor/selftest/response.h"

#include <fmt/format.h>

#include "npu_doctor/inference/expectations.h"
#include "npu_doctor/inference/inputs.h"
#include "npu_doctor/inference/operator_kinds.h"
#include "npu_doctor/inference/output_sketch.h"

namespace npu_doctor {
namespace {

/// The outputs for the given input, for two others, and for the given one again.
struct Responses {
  std::vector<int32_t> tensors;
  RunnerRun run;

  [[nodiscard]] const TensorValue& first(size_t output) const { return run.results.outputs.front()[output]; }
  [[nodiscard]] const TensorValue& repeated(size_t output) const { return run.results.outputs.back()[output]; }
  [[nodiscard]] bool changes(size_t output) const {
    const auto& all = run.results.outputs;
    return std::any_of(all.begin(), all.end() - 1,
                       [&](const auto& one) { return one[output].bytes != first(output).bytes; });
  }
  [[nodiscard]] bool areWhole() const {
    const auto hasAll = [&](const auto& outputs) { return outputs.size() == tensors.size(); };
    return run.finished() && !run.results.outputs.empty() && std::ranges::all_of(run.results.outputs, hasAll);
  }
};

Responses responsesOf(const Examination& examination, Processor on, const std::vector<int32_t>& inner = {}) {
  const ModelGraph& graph = examination.model.graph;
  std::vector<TensorValue> ramps;
  std::vector<TensorValue> blocks;
  for (const TensorValue& input : examination.input) {
    ramps.push_back(seededInput({input.type, input.shape}, InputKind::Ramp));
    blocks.push_back(seededInput({input.type, input.shape}, InputKind::Blocks));
  }
  const Feed given = feedOf(examination.input);
  const std::string exposing = inner.empty() ? "" : withMoreOutputs(examination.model.file->all(), inner);
  Responses responses{graph.outputs,
                      examination.runTrial({on, exposing, {given, feedOf(ramps), feedOf(blocks), given}})};
  append(responses.tensors, inner);
  return responses;
}

/// The operators that the NPU took, up to any choice. It is empty if that is not known.
std::vector<size_t> operatorsToWatch(const ModelGraph& graph, const RunnerResults& realGraph) {
  const std::vector<bool> isChoice = followsFromChoice(graph);
  std::vector<size_t> operators = realGraph.takenOperators.value_or(std::vector<size_t>());
  std::erase_if(operators, [&](size_t taken) {
    const GraphTensor* result =
        taken < graph.operators.size() ? graph.tensorAt(graph.operators[taken].outputs, 0) : nullptr;
    return result == nullptr || isChoice[graph.operators[taken].outputs[0]];
  });
  return operators;
}

/// What follows these operators may hide their results, or add changes of its own. So they become outputs too.
Responses responsesOfNpu(const Examination& examination, const std::vector<size_t>& watched) {
  if (const std::vector<int32_t> inner = innerResultsOf(examination.model.graph, watched); !inner.empty()) {
    Responses responses = responsesOf(examination, Processor::Npu, inner);
    if (responses.areWhole()) return responses;
  }
  return responsesOf(examination, Processor::Npu);
}

/// The places of the outputs that these operators compute. If they compute none, all places are given.
std::vector<size_t> outputsOf(const ModelGraph& graph, const std::vector<size_t>& watched, const Responses& responses) {
  std::vector<int32_t> computed;
  for (const size_t step : watched) append(computed, graph.operators[step].outputs);
  const bool anyIsKnown = std::ranges::find_first_of(responses.tensors, computed) != responses.tensors.end();
  std::vector<size_t> places;
  for (size_t at = 0; at < responses.tensors.size(); ++at) {
    const int32_t tensor = responses.tensors[at];
    if (tensor != kNoTensor && (!anyIsKnown || contains(computed, tensor))) places.push_back(at);
  }
  return places;
}

class ResponseJudge {
 public:
  ResponseJudge(const Examination& examination, const Responses& npu, std::vector<size_t> watched)
      : graph_(examination.model.graph),
        npu_(npu),
        watched_(std::move(watched)),
        isChoice_(followsFromChoice(graph_)) {}

  /// It is empty if the results are repeatable.
  [[nodiscard]] std::string faultInRepeating() const {
    if (variesBetweenRuns(graph_)) return "";
    for (const size_t at : watched_) {
      const Deviation difference =
          differenceOf(npu_.first(at), npu_.repeated(at), stepOf(tensorAt(at), npu_.first(at)));
      if (!isChoice(at) && !difference.fault.empty())
        return "the same input gives another result the second time: " + difference.fault;
    }
    return "";
  }

  [[nodiscard]] bool changesWithInput() const {
    return std::ranges::any_of(watched_, [&](size_t at) { return npu_.changes(at); });
  }

  /// `cpu` is null unless the source model ran.
  [[nodiscard]] bool mustChange(const Responses* cpu) const {
    return !graph_.inputs.empty() && std::ranges::any_of(watched_, [&](size_t at) {
      if (isChoice(at)) return false;
      return cpu == nullptr ? !mayStayTheSame(tensorAt(at), npu_.first(at)) : changesMuch(*cpu, at);
    });
  }

  /// The best of all inputs, for the worst output. Quantisation was calibrated on none of these inputs.
  [[nodiscard]] std::optional<double> correlationWith(const Responses& cpu) const {
    std::optional<double> worst;
    for (const size_t at : watched_) {
      std::optional<double> best;
      for (size_t feed = 0; feed < cpu.run.results.outputs.size() && !isChoice(at); ++feed)
        best = std::max(best, correlationOf(cpu.run.results.outputs[feed][at], npu_.run.results.outputs[feed][at]));
      if (best) worst = std::min(worst.value_or(1), *best);
    }
    return worst;
  }

  /// Choices are left out, because rounding may turn a tie into quite another result.
  [[nodiscard]] std::optional<OutputSummary> summary() const {
    constexpr size_t kMostOutputs = 16;
    OutputSummary all;
    const auto& feeds = npu_.run.results.outputs;
    for (const size_t at : watched_) {
      if (isChoice(at) || all.outputs.size() == kMostOutputs) continue;
      std::vector<const TensorValue*> runs;
      double step = 0;
      // The last feed repeats the first.
      for (auto outputs = feeds.begin(); outputs + 1 != feeds.end(); ++outputs) {
        runs.push_back(&(*outputs)[at]);
        step = std::max(step, stepOf(tensorAt(at), *runs.back()));
      }
      all.outputs.push_back(sketchOf(npu_.tensors[at], runs, step));
    }
    if (all.outputs.empty() || variesBetweenRuns(graph_)) return std::nullopt;
    return all;
  }

 private:
  [[nodiscard]] const GraphTensor& tensorAt(size_t at) const { return graph_.tensors[npu_.tensors[at]]; }
  [[nodiscard]] bool isChoice(size_t at) const { return isChoice_[npu_.tensors[at]]; }
  [[nodiscard]] bool changesMuch(const Responses& cpu, size_t at) const {
    return std::ranges::any_of(cpu.run.results.outputs, [&](const std::vector<TensorValue>& outputs) {
      return !differenceOf(cpu.first(at), outputs[at], stepOf(tensorAt(at), cpu.first(at))).fault.empty();
    });
  }

  const ModelGraph& graph_;
  const Responses& npu_;
  std::vector<size_t> watched_;
  std::vector<bool> isChoice_;
};

void compareRoughly(const ResponseJudge& judge, const Responses& cpu, Inference& inference) {
  constexpr double kLeastCorrelation = 0.5;
  const std::optional<double> correlation = judge.correlationWith(cpu);
  if (!correlation) return;
  inference.compared = Compared::Outputs;
  if (*correlation >= kLeastCorrelation) {
    inference.detail += ", and resemble the source model's";
  } else {
    inference.doubt = fmt::format(
        "an output hardly resembles the source model's on the CPU: their correlation is {:.2f}", *correlation);
  }
}

}  // namespace

void judgeByResponse(const Examination& examination, const RunnerRun& realGraph, const std::string& why,
                     bool hasSource) {
  using enum InferenceResult;
  examination.inference.notCompared.push_back({why});
  // Some providers report success whatever happened, and only print the error.
  const std::string printed = "the runtime reported success, but printed an error: ";
  if (!realGraph.printedError.empty()) return examination.conclude(Failed, printed + realGraph.printedError);
  const std::vector<size_t> watched = operatorsToWatch(examination.model.graph, realGraph.results);
  const Responses npu = responsesOfNpu(examination, watched);
  if (const RunEnding ending = endingOfRun(npu.run); ending.result != Ok)
    return examination.conclude(ending.result, "with further inputs, " + ending.detail);
  if (!npu.run.printedError.empty()) return examination.conclude(Failed, printed + npu.run.printedError);
  if (!npu.areWhole()) return examination.conclude(NotCompared, "the runtime did not give the model's outputs");

  const ResponseJudge judge(examination, npu, outputsOf(examination.model.graph, watched, npu));
  if (const std::string fault = judge.faultInRepeating(); !fault.empty())
    return examination.conclude(WrongOutput, fault);
  examination.inference.outputs = judge.summary();
  const Responses cpu = hasSource ? responsesOf(examination, Processor::Cpu) : Responses();
  const Responses* source = cpu.areWhole() && cpu.tensors == npu.tensors ? &cpu : nullptr;
  if (judge.changesWithInput()) {
    examination.conclude(Ok, "its results are repeatable and change with the input");
    if (source != nullptr) compareRoughly(judge, *source, examination.inference);
  } else if (judge.mustChange(source)) {
    examination.conclude(WrongOutput, "its results are the same for three quite different inputs");
  } else {
    examination.conclude(
        NotCompared,
        "its results are the same for three made-up inputs, which may be right; give a real one with --input");
  }
}

}  // namespace npu_doctor
