#include <gtest/gtest.h>

#include "npu_doctor/formats/sample_model.h"
#include "npu_doctor/inference/judge_run.h"
#include "npu_doctor/inference/runner_results.h"
#include "npu_doctor/inference/tensors.h"
#include "npu_doctor/observe/npu_use.h"

namespace npu_doctor {
namespace {

TEST(Outputs, RoundingIsNoFaultButOneChannelIs) {
  const GraphTensor tensor{ElementType::Int8, Shape{1, 8, 8, 4}};
  const std::string cpu(256, '\xfe');
  const auto faultWith = [&](size_t every, char value) {
    std::string npu = cpu;
    for (size_t at = 1; at < npu.size(); at += every) npu[at] = value;
    return compareOutput(tensor, -1, cpu, npu).fault;
  };
  EXPECT_EQ(faultWith(1, '\xff'), "");
  EXPECT_EQ(faultWith(100, 3), "");
  EXPECT_EQ(faultWith(4, 2), "it differs from the CPU's in channel 1 of 4, by up to 4 steps");
  EXPECT_EQ(faultWith(1000, 60), "it differs from the CPU's in 1 of 256 values, by up to 62 steps");
  EXPECT_NE(compareOutput(tensor, -1, cpu, "short").fault, "");
}

TEST(Outputs, FloatsAreJudgedByTheirRange) {
  const auto faultOf = [](const std::vector<float>& cpu, const std::vector<float>& npu) {
    const auto bytes = [](const std::vector<float>& values) {
      return std::string_view(reinterpret_cast<const char*>(values.data()), values.size() * 4);
    };
    return compareOutput({ElementType::Float32, Shape{2}}, -1, bytes(cpu), bytes(npu)).fault;
  };
  EXPECT_EQ(faultOf({1000, 1}, {1001, 1.5}), "");
  EXPECT_NE(faultOf({0.1F, 0.2F}, {0.1F, 0.25F}), "");
  EXPECT_NE(faultOf({1, 2}, {1, NAN}), "");
}

TEST(Outputs, ChoicesAreNotCompared) {
  EXPECT_EQ(followsFromChoice(readTfliteGraph(sampleTflite({"CONV_2D", "ARG_MAX", "CAST"}))), std::vector<bool>{true});
  EXPECT_EQ(followsFromChoice(readTfliteGraph(sampleTflite())), std::vector<bool>{false});
}

TEST(Runner, NodesThatTheCpuAddsForItselfAreNotCounted) {
  const RunnerRun npu{
      parseRunnerResults({"said Node(s) placed on [DnnlExecutionProvider]. Number of nodes: 2\n"
                          "said Node(s) placed on [CPUExecutionProvider]. Number of nodes: 1\n"})};
  const ModelGraph graph{.format = "onnx", .operators = std::vector<GraphOperator>(4)};
  for (const auto& [alone, expected] : {std::pair("3", NodeCounts{3, 2, 2}), std::pair("6", NodeCounts{4, 3, 2})}) {
    const RunnerRun cpu{parseRunnerResults(
        {std::string("said All nodes placed on [CPUExecutionProvider]. Number of nodes: ") + alone + "\n"})};
    Inference inference;
    judgeInference(graph, npu, &cpu, inference);
    EXPECT_EQ(inference.counts, expected);
  }
}

TEST(NpuUse, IsNoOnlyIfEveryCallWasSeenAndUnderstood) {
  const DriverRow sure{};
  const DriverRow shared{.ambiguous = "the GPU's"};
  const DriverRow bypassed{.elsewhere = "a service may do it"};
  const auto used = [](const std::vector<CountedCalls>& calls, const std::string& unseen = "") {
    return useFromCalls("a", calls, unseen).used;
  };
  EXPECT_EQ(used({{&sure, {3}}}), Used::Yes);
  EXPECT_EQ(used({{&sure, {3}}}, "a daemon is left"), Used::Yes);
  EXPECT_EQ(used({{&sure}, {&shared}}), Used::No);
  for (const std::vector<CountedCalls>& calls : std::vector<std::vector<CountedCalls>>{
           {}, {{&sure, {.ofStarts = 200}}}, {{&sure, {9}, false}}, {{&sure}, {&shared, {50}}}, {{&bypassed}}})
    EXPECT_EQ(used(calls), Used::Unknown);
  EXPECT_EQ(used({{&sure}}, "not traced"), Used::Unknown);
}

TEST(NpuUse, InterruptsAreSummedOverProcessors) {
  const char* table =
      "      CPU0  CPU1\n 60:  10  5  GICv3 35 Level galcore:0\n 61:  7  4  GICv3 45 Level galcore:3d-1\n";
  EXPECT_EQ(countInterrupts(table, "galcore:3d-1"), 11U);
  EXPECT_EQ(countInterrupts(table, "galcore", "3d-1"), 15U);
  EXPECT_EQ(countInterrupts(table, "ethosu"), std::nullopt);
}

}  // namespace
}  // namespace npu_doctor
