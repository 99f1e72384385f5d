#include "npu_doctor/selftest/examine.h"

#include "npu_doctor/base/error.h"
#include "npu_doctor/inference/tensors.h"
#include "npu_doctor/inference/timing.h"
#include "npu_doctor/placement/work.h"
#include "npu_doctor/selftest/compare_operators.h"
#include "npu_doctor/selftest/locate.h"
#include "npu_doctor/selftest/response.h"

namespace npu_doctor {
namespace {

/// ONNX Runtime renames and fuses the nodes that it leaves to the CPU, so only TFLite's list is used.
std::optional<double> shareOfWorkOnCpu(const ModelGraph& graph, const RunnerResults& npu) {
  if (!npu.takenOperators) return std::nullopt;
  double all = 0;
  double onCpu = 0;
  for (size_t at = 0; at < graph.operators.size(); ++at) {
    const std::optional<double> work = multiplyAccumulates(graph, graph.operators[at]);
    if (!work) return std::nullopt;
    all += *work;
    if (!wasTaken(npu, at, "")) onCpu += *work;
  }
  return all > 0 ? std::optional(onCpu / all) : std::nullopt;
}

RunnerRun runRealGraph(const Examination& examination, Processor on) {
  return examination.runTrial({.on = on, .feeds = {feedOf(examination.input)}, .timed = true});
}

/// An NPU that computes nothing would give this model's results too, so another model must show that it works.
void judgeByBuiltInModel(const Examination& examination) {
  const ModelUnderTest builtIn = builtInModel(examination.model.graph.format);
  const RunTrial onBuiltIn = [&](Trial trial) {
    if (trial.piece.empty()) trial.piece = builtIn.file->all();
    return examination.runTrial(trial);
  };
  Inference control;
  examine({builtIn, inputFor(builtIn.graph), onBuiltIn, {}, control});
  const std::string why = "the model's right results are all zero, or not numbers";
  examination.inference.notCompared.push_back({why + ", so they say little about the NPU"});
  if (control.result == InferenceResult::WrongOutput) {
    examination.conclude(control.result, why + ", and the built-in model's results are wrong");
  } else if (control.result != InferenceResult::Ok) {
    examination.conclude(InferenceResult::NotCompared, "the NPU does not run the built-in model either");
  }
}

/// Sizes that a model leaves open are set to one, which may be too small for its operators.
bool hasMadeUpSizes(const Examination& examination) {
  const ModelGraph& graph = examination.model.graph;
  for (size_t at = 0; at < graph.inputs.size(); ++at) {
    const GraphTensor& declared = graph.tensors[graph.inputs[at]];
    if (!declared.elements() && examination.input[at].shape == shapeToRun(declared)) return true;
  }
  return false;
}

/// For a model that the CPU runs, and that ran to its end on the NPU.
void compareWithCpu(Dissection& dissection, const RunnerRun& npu) {
  const Examination& examination = dissection.examination;
  examination.conclude(InferenceResult::NotCompared, "it ran, but its results were not compared with the CPU's");
  const UnitSet compared = compareOperators(dissection, npu.results);
  const bool hasWrongOperators = !dissection.faults.empty();
  const std::optional<ChainDeviation> whole = compareRealGraph(dissection, npu.results);
  if (compared.empty()) judgeByResponse(examination, npu, "no operator could be compared");
  if (!compared.empty() && !hasWrongOperators && !dissection.sawTellingResult) judgeByBuiltInModel(examination);
  if (whole) {
    judgeRealGraph(dissection, *whole);
  } else if (!hasWrongOperators && compared.size() > 1) {
    examination.inference.notCompared.push_back({"the operators could not be compared as they are connected"});
  }
  if (!examination.options.locate) return;
  if (hasWrongOperators) return confirmAlone(dissection);
  locateWrongResult(dissection, compared, whole);
}

void examineOperators(const Examination& examination, const RunnerRun& npu) {
  Inference& inference = examination.inference;
  Dissection dissection(examination, npu.seconds);
  try {
    if (inference.result == InferenceResult::Ok) {
      compareWithCpu(dissection, npu);
    } else if (examination.options.locate) {
      locateFailure(dissection, npu);
    } else {
      inference.canBeSearched = true;
    }
  } catch (const TrialsStopped& stop) {
    if (stop.byUser && !examination.options.locate) throw;
    inference.searchNote = stop.why;
  } catch (const FormatError& error) {
    inference.searchNote = std::string("the model cannot be taken apart: ") + error.what();
  }
  dissection.reportCulprits();
}

void examineUncomparable(const Examination& examination, const RunnerRun& npu, const RunnerRun* cpu) {
  if (!examination.model.artifacts.empty()) {
    const bool sourceRan = cpu != nullptr && cpu->finished();
    judgeByResponse(examination, npu, "a compiled model cannot be taken apart", sourceRan);
  } else if (cpu == nullptr) {
    judgeByResponse(examination, npu, "a compiled model cannot be taken apart, and has no form for the CPU");
  } else if (!cpu->timedOut) {
    judgeByResponse(examination, npu, "the model does not run on the CPU alone");
  } else {
    judgeByResponse(examination, npu, "the time ran out in the CPU's run");
    // This model could be compared, so a weaker test does not earn it a pass.
    if (!examination.inference.wentWrong())
      examination.conclude(InferenceResult::NotCompared,
                           "the time ran out in the CPU's run; give it a longer --timeout");
  }
}

}  // namespace

void examine(const Examination& examination) {
  const ModelUnderTest& model = examination.model;
  Inference& inference = examination.inference;
  std::optional<RunnerRun> cpu;
  if (!model.isCompiled) {
    cpu = runRealGraph(examination, Processor::Cpu);
    cpu->results.outputs.clear();
  }
  const RunnerRun npu = runRealGraph(examination, Processor::Npu);
  const RunEnding ending = endingOfRun(npu);
  examination.conclude(ending.result, ending.detail);
  if (ending.result == InferenceResult::NotRun) return;

  const bool cpuRan = cpu && cpu->finished();
  if (cpu && endingOfRun(*cpu).result == InferenceResult::Failed && ending.result == InferenceResult::Failed &&
      npu.results.reachedModel && hasMadeUpSizes(examination))
    return examination.conclude(InferenceResult::NotRun,
                                "the model leaves sizes of its input open, and the CPU cannot run it with ones there; "
                                "give a .npy file with --input");
  inference.counts = countsOfRun(model.graph, npu.results, cpuRan ? &cpu->results : nullptr);
  if (!npu.results.runMs.empty()) inference.firstRunMs = npu.results.runMs.front();
  if (cpuRan) inference.cpuMs = cpu->results.steadyMs();
  const bool ranOnNpu = ending.result == InferenceResult::Ok;
  const bool canBeTakenApart = cpuRan && model.artifacts.empty();
  if (ranOnNpu) addTimes(model.graph, npu.results, inference);
  if (ranOnNpu && canBeTakenApart) inference.workOnCpu = shareOfWorkOnCpu(model.graph, npu.results);

  if (ending.result == InferenceResult::NotDelegated) return;
  if (canBeTakenApart && (ranOnNpu || npu.results.reachedModel)) return examineOperators(examination, npu);
  if (ranOnNpu) return examineUncomparable(examination, npu, cpu ? &*cpu : nullptr);
  if (!examination.options.locate) return;
  inference.searchNote = npu.results.reachedModel ? "only a model that runs on the CPU can be taken apart"
                                                  : "it failed before the NPU was given the model";
}

}  // namespace npu_doctor
