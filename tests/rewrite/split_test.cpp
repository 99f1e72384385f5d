#include "npu_doctor/rewrite/split.h"

#include <gmock/gmock.h>

#include "npu_doctor/base/error.h"

namespace npu_doctor {
namespace {

using testing::ElementsAre;

/// Tensor 0 is the input, and operator N gives tensor N + 1.
ModelGraph graphToSplit(const std::vector<std::pair<std::string, int32_t>>& steps, std::vector<int32_t> outputs) {
  ModelGraph graph{.format = "onnx", .inputs = {0}, .outputs = std::move(outputs)};
  graph.tensors.resize(steps.size() + 1);
  for (const auto& [type, input] : steps) {
    const auto output = static_cast<int32_t>(graph.operators.size() + 1);
    graph.operators.push_back({.type = type, .inputs = {input}, .outputs = {output}});
  }
  return graph;
}

TEST(Split, FollowsTheDataAndKeepsEveryHead) {
  using enum Start;
  const ModelGraph graph = graphToSplit({{"A", 0}, {"B", 1}, {"A", 2}, {"A", 1}, {"B", 0}}, {3, 4, 5});
  const Split plan = planSplit(graph, {Wanted, Barred, Wanted, Wanted, Allowed});
  EXPECT_THAT(plan.first.operators, ElementsAre(0, 3));
  EXPECT_THAT(plan.first.outputs, ElementsAre(4, 1));
  EXPECT_THAT(plan.cut, ElementsAre(1));
  EXPECT_THAT(plan.second.outputs, ElementsAre(3, 5));
}

TEST(Split, FallsBetweenQuantisingAndDequantising) {
  using enum Start;
  const ModelGraph graph = graphToSplit({{"A", 0}, {"QuantizeLinear", 1}, {"DequantizeLinear", 2}, {"B", 3}}, {4});
  EXPECT_THAT(planSplit(graph, {Wanted, Wanted, Wanted, Barred}).cut, ElementsAre(2));
}

TEST(Split, RefusesToLoseAnOutputOrState) {
  using enum Start;
  EXPECT_THROW(planSplit(graphToSplit({{"A", 0}, {"B", 1}}, {0, 2}), {Wanted, Barred}), LimitError);
  ModelGraph graph = graphToSplit({{"A", 0}, {"B", 1}}, {2});
  graph.tensors.push_back({.variable = true});
  for (GraphOperator& step : graph.operators) step.inputs.push_back(3);
  EXPECT_THROW(planSplit(graph, {Wanted, Barred}), LimitError);
}

TEST(ByteChain, DoesNotCopyWhatItBorrows) {
  const std::string weights(1000, 'w');
  ByteChain inner;
  inner.borrow(weights);
  inner.borrow("end");
  ByteChain outer;
  outer.copy("start");
  outer.append(inner);
  EXPECT_EQ(outer.joined(), "start" + weights + "end");
  EXPECT_EQ(outer.links().front().borrowed.data(), weights.data());
}

}  // namespace
}  // namespace npu_doctor
