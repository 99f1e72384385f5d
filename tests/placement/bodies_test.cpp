#include "npu_doctor/placement/bodies.h"

#include <gmock/gmock.h>

#include "npu_doctor/base/error.h"
#include "npu_doctor/diagnosis/partitions.h"

namespace npu_doctor {
namespace {

/// Operators 0 and 1 both call the body that operators 2 and 3 form.
ModelGraph graphWithSharedBody() {
  return {
      .format = "tflite", .operators = {{"CALL"}, {"CALL"}, {"ADD"}, {"MUL"}}, .furtherGraphs = {{"body", 2, {0, 1}}}};
}

TEST(Bodies, CountOnceForEachCall) {
  std::vector<std::optional<double>> work = {std::nullopt, std::nullopt, 5, std::nullopt};
  countCalls(graphWithSharedBody(), work);
  EXPECT_THAT(work, testing::ElementsAre(0.0, 0.0, 10.0, std::nullopt));
}

TEST(Bodies, ACallerThatFollowsGoesWithTheWorstOfItsBody) {
  using enum OperatorTable::Answer;
  std::vector<Judgement> judgements = {{Follows}, {Cpu}, {Unknown}, {Cpu}};
  judgeBodies(graphWithSharedBody(), {}, judgements);
  EXPECT_EQ(judgements[0].leader, 3);
  EXPECT_EQ(judgements[1].leader, Wiring::kNobody);
}

TEST(Bodies, ADoubtAboutBodiesDoesNotHideARefusal) {
  using enum OperatorTable::Answer;
  const OperatorTable table{.bodies = {.answer = Unknown}};
  std::vector<Judgement> judgements = {{Cpu}, {Cpu}, {Npu}, {Cpu}};
  judgeBodies(graphWithSharedBody(), table, judgements);
  EXPECT_EQ(judgements[2].answer, Unknown);
  EXPECT_EQ(judgements[3].answer, Cpu);
}

TEST(Bodies, NoPartitionSpansTwoGraphs) {
  using enum Side;
  const std::vector<ModelOperator> graph = {{.graph = 0}, {.graph = 1}, {.graph = 2}, {.graph = 3}, {.graph = 3}};
  const Parts parts = cutIntoParts(graph, {Npu, Npu, Cpu, Cpu, Npu});
  EXPECT_THAT(parts.ofOperator, testing::ElementsAre(0, 2, 3, 3, 4));
  EXPECT_EQ(parts.partitions(), 3U);
}

TEST(Bodies, ACallerMustExist) {
  ModelGraph graph = graphWithSharedBody();
  graph.furtherGraphs[0].callers.push_back(4);
  EXPECT_THROW(graph.validate(), FormatError);
}

}  // namespace
}  // namespace npu_doctor
