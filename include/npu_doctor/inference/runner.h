// npu-doctor's side of the runner, which is in src/inference/runner/.
#pragma once

#include <sys/types.h>

#include <memory>
#include <string_view>

#include "npu_doctor/base/descriptor.h"
#include "npu_doctor/diagnosis/inference.h"
#include "npu_doctor/inference/tensor_value.h"

namespace npu_doctor {

class ProfileFolder;

/// The runner's executable file.
std::string_view runnerProgram();

/// How far ONNX Runtime may rewrite a graph. Basic is what happens before a provider sees it.
enum class Optimisation { Default, Basic, Off };

/// One process of the runner.
struct RunnerJob {
  std::string format;     ///< tflite or onnx.
  std::string library;    ///< The runtime's.
  std::string path = {};  ///< The model's file. If it is empty, `bytes` is the model.
  std::string_view bytes = {};
  std::string artifacts = {};    ///< The folder that a compiler made for the model.
  Strings npuArguments = {};     ///< Recipe::arguments. Without any, the model runs on the CPU.
  Strings options = {};          ///< KEY=VALUE, for the delegate or provider.
  std::vector<Feed> feeds = {};  ///< The graph is built once, and run once on each.
  bool timed = false;            ///< Afterwards it is run on the first feed several times more, to measure the time.
  Optimisation optimisation = Optimisation::Default;
};

/// The mean time of one node of the runtime's plan, in a few runs after the first.
struct NodeCost {
  bool onNpu = false;
  std::optional<size_t> index = {};  ///< TFLite: of the operator in the file. A partition has none.
  std::string name = {};             ///< ONNX Runtime: the node's.
  std::string type = {};             ///< ONNX Runtime: the operator's.
  double ms = 0;
};

struct RunnerResults {
  bool started = false;
  bool done = false;
  std::string failedStep;  ///< As in "building the graph".
  /// True once the model itself was given to the delegate or provider. A failure before that is not the model's.
  bool reachedModel = false;
  /// A sentence: a function or provider that the runtime does not have, or a request that it cannot take.
  std::string unavailable;
  NodeCounts counts;
  std::optional<uint64_t> nodesOnCpu;
  /// TFLite: the operators of the main graph that the delegate took, ascending. Empty if that is not known.
  std::optional<std::vector<size_t>> takenOperators;
  /// ONNX Runtime: the names of the nodes left to the CPU. It is empty if that is not known, and it need not list any
  /// if counts.partitions is 0.
  std::optional<Strings> namesOnCpu;
  std::vector<double> runMs;  ///< The very first run, and then the timed ones.
  std::vector<NodeCost> costs;
  std::vector<std::vector<TensorValue>> outputs;  ///< For each feed that ran, in the order of the model's outputs.

  /// The median of the runs after the first.
  [[nodiscard]] std::optional<double> steadyMs() const;
};

/// The files in memory through which one process of the runner gets its job and gives its results.
class RunnerFiles {
 public:
  /// `uid` is that of the account that the runner will have. Throws InputError.
  RunnerFiles(const RunnerJob& job, uid_t uid);
  ~RunnerFiles();

  /// The runner's own path under /proc/self/fd, and then its arguments.
  [[nodiscard]] const Strings& commandLine() const { return commandLine_; }
  /// After the process has ended, in whatever way.
  [[nodiscard]] RunnerResults takeResults();

 private:
  /// Keeps the file open for the runner, and names it in an argument.
  void hand(std::string_view name, Descriptor file);
  void handModel(const RunnerJob& job);
  void handFeeds(const std::vector<Feed>& feeds);

  std::string format_;
  Strings commandLine_;
  std::vector<Descriptor> handed_;
  Descriptor results_;
  Descriptor outputs_;
  std::unique_ptr<ProfileFolder> profile_;
};

}  // namespace npu_doctor
