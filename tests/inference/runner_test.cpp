#include "npu_doctor/inference/runner.h"

#include <gtest/gtest.h>

#include <filesystem>

#include "npu_doctor/inference/onnx_runtime_texts.h"
#include "npu_doctor/inference/runner_results.h"

namespace npu_doctor {
namespace {

RunnerResults resultsOfLines(const std::string& lines) { return parseRunnerResults({lines}); }

TEST(RunnerResults, OnnxRuntimesLinesGiveItsCounts) {
  const std::string placed =
      "said Node(s) placed on [QNNExecutionProvider]. Number of nodes: 2\nsaid Node(s) placed on "
      "[CPUExecutionProvider]. Number of nodes: 3\n";
  for (const char* taken : {"360", "2"}) {
    const std::string line =
        std::string("said number of nodes in the graph: 363, number of nodes supported by QNN: ") + taken + "\n";
    EXPECT_EQ(resultsOfLines(line + placed).counts, (NodeCounts{363, 360, 2}));
  }
  EXPECT_EQ(resultsOfLines(placed).counts, (NodeCounts{{}, {}, 2}));
  EXPECT_EQ(resultsOfLines(placed).namesOnCpu, std::nullopt);
  EXPECT_EQ(resultsOfLines("said All nodes placed on [CPUExecutionProvider]. Number of nodes: 7\n").counts,
            (NodeCounts{7, 0, 0}));
}

TEST(RunnerResults, BothFormsOfPlacementNameTheNodesOnTheCpu) {
  for (const char* lines :
       {"said  Node(s) placed on [CPUExecutionProvider]. Number of nodes: 2\nsaid   Sin (a (1))\nsaid   Cos ()\n"
        "said  Node(s) placed on [AcmeExecutionProvider]. Number of nodes: 1\nsaid   Fused (b)\n",
        "said  Provider: [CPUExecutionProvider]: [Sin (a (1)), Cos (), ]\n"
        "said  Provider: [AcmeExecutionProvider]: [Fused (b), ]\n"}) {
    const RunnerResults results = resultsOfLines(lines);
    EXPECT_EQ(results.namesOnCpu, (Strings{"a (1)", ""}));
    EXPECT_EQ(results.nodesOnCpu, 2U);
    EXPECT_EQ(results.counts.partitions, 1U);
  }
  EXPECT_EQ(resultsOfLines("said All nodes have been placed on [AcmeExecutionProvider].\n").namesOnCpu, Strings());
}

TEST(RunnerResults, OnlyTheMainGraphGivesTheOperatorsTaken) {
  const RunnerResults split = resultsOfLines("plan 5 2 4 0 1\nbody 9 1 7\n");
  EXPECT_EQ(split.counts, (NodeCounts{5, 3, 2}));
  EXPECT_EQ(split.takenOperators, (std::vector<size_t>{0, 1, 4}));
  const RunnerResults loop = resultsOfLines("plan 1 0\nbody 3 0\nbody 9 1 7 8\n");
  EXPECT_EQ(loop.counts, (NodeCounts{9, 2, 1}));
  EXPECT_EQ(loop.takenOperators, std::vector<size_t>());
}

TEST(RunnerResults, AFeedThatWasCutOffIsLeftOut) {
  const RunnerResults results = parseRunnerResults(
      {"started\nreached\nrun 1500000\noutput 9 6 2 3\noutput 5 4 1\nfed\noutput 9 6 2 3\noutput 5 4", "tflite",
       [](size_t size) { return std::string(size, 'x'); }});
  EXPECT_TRUE(results.started && results.reachedModel && !results.done);
  EXPECT_EQ(results.runMs, std::vector<double>{1.5});
  ASSERT_EQ(results.outputs.size(), 1U);
  const std::vector<TensorValue>& outputs = results.outputs.front();
  ASSERT_EQ(outputs.size(), 2U);
  EXPECT_EQ(std::tie(outputs[0].type, outputs[0].shape, outputs[0].bytes),
            std::tuple(ElementType::Int8, Shape{2, 3}, "xxxxxx"));
  EXPECT_EQ(std::tie(outputs[1].type, outputs[1].bytes), std::tuple(ElementType::Other, ""));
}

TEST(RunnerResults, APartitionsCostHasNoIndex) {
  const std::vector<NodeCost> costs = resultsOfLines("cost 1 -1 8000000 4\ncost 0 3 1000000 4\n").costs;
  ASSERT_EQ(costs.size(), 2U);
  EXPECT_EQ(std::tie(costs[0].onNpu, costs[0].index, costs[0].ms), std::tuple(true, std::nullopt, 2));
  EXPECT_EQ(std::tie(costs[1].onNpu, costs[1].index, costs[1].ms), std::tuple(false, 3U, 0.25));
}

TEST(RunnerResults, AProfileCountsNeitherTheFirstRunNorABodyTwice) {
  const auto event = [](const std::string& type, const std::string& provider, int start, int length) {
    return R"({"cat" : "Node","dur" :)" + std::to_string(length) + R"(,"ts" :)" + std::to_string(start) +
           R"(,"name" :"my ")" + type + R"(_kernel_time","args" : {"provider" : ")" + provider +
           R"(ExecutionProvider","op_name" : ")" + type + "\"}},\n";
  };
  std::string profile = "[\n";
  for (const int length : {9000, 1000, 3000}) {
    profile += event("Fused", "Acme", 0, length) + event("Add", "CPU", 10001, 400) + event("Loop", "CPU", 10000, 500) +
               R"({"cat" : "Session","name" :"model_run","args" : {}},)" + "\n";
  }
  EXPECT_TRUE(costsInProfile(profile, 2).empty());
  const std::vector<NodeCost> costs = costsInProfile(profile + "]\n", 2);
  ASSERT_EQ(costs.size(), 2U);
  EXPECT_EQ(std::tie(costs[0].onNpu, costs[0].name, costs[0].ms), std::tuple(true, "my \"Fused", 2));
  EXPECT_EQ(std::tie(costs[1].onNpu, costs[1].type, costs[1].ms), std::tuple(false, "Loop", 0.5));
}

TEST(RunnerFiles, TheProfilersFolderGoesWithThem) {
  std::string folder;
  {
    const RunnerFiles files({.format = "onnx", .npuArguments = {"provider=Acme"}, .timed = true}, geteuid());
    for (const std::string& word : files.commandLine()) {
      if (word.starts_with("profile=")) folder = dirName(word.substr(word.find('=') + 1));
    }
    if (folder.empty()) GTEST_SKIP() << "/dev/shm cannot be written";
    std::filesystem::create_symlink("/dev/null", folder + "/profile.json");
  }
  EXPECT_FALSE(std::filesystem::exists(folder));
}

}  // namespace
}  // namespace npu_doctor
