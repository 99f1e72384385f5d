#pragma once

#include <functional>

#include "npu_doctor/diagnosis/inference.h"
#include "npu_doctor/diagnosis/placement.h"
#include "npu_doctor/inference/runner.h"

namespace npu_doctor {

/// One build of a graph, in a process of its own.
struct Trial {
  Processor on = Processor::Cpu;
  std::string_view piece = {};  ///< The model to run. If it is empty, that is the model under test, as it is.
  std::vector<Feed> feeds = {};
  bool timed = false;
  Optimisation optimisation = Optimisation::Default;
  std::optional<double> timeLimit = {};  ///< In seconds. It can only shorten the user's limit.
};

/// How a trial went.
struct RunnerRun {
  RunnerResults results;
  bool timedOut = false;
  std::string signal = {};
  std::string signalLibrary = {};
  std::string printedError = {};  ///< The first line of the runtime's output that reports an error.
  double seconds = 0;

  [[nodiscard]] bool finished() const { return results.done && !timedOut && signal.empty(); }
};

/// Thrown in place of a trial's result, when no more trials may be made.
struct TrialsStopped {
  std::string why;
  bool byUser = false;
};

/// Throws TrialsStopped.
using RunTrial = std::function<RunnerRun(const Trial&)>;

/// What a run on the NPU shows before any output is looked at.
struct RunEnding {
  InferenceResult result = InferenceResult::Ok;
  std::string detail = {};
};
RunEnding endingOfRun(const RunnerRun& npu);

/// The nodes of the real graph, and how many of them the NPU took. `cpu` is null if it was not run there.
NodeCounts countsOfRun(const ModelGraph& graph, const RunnerResults& npu, const RunnerResults* cpu);

/// Whether the NPU took the node with this number and name. It is true if the runtime does not tell.
bool wasTaken(const RunnerResults& npu, size_t index, const std::string& name);

}  // namespace npu_doctor
