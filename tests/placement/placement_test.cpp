#include <gmock/gmock.h>

#include "npu_doctor/base/error.h"
#include "npu_doctor/diagnosis/partitions.h"
#include "npu_doctor/formats/sample_model.h"
#include "npu_doctor/formats/tidl_nodes.h"
#include "npu_doctor/placement/assess.h"
#include "npu_doctor/placement/constraint.h"
#include "npu_doctor/placement/work.h"

namespace npu_doctor {
namespace {

using testing::ElementsAre;

Truth truthOfConstraint(const std::string& text, bool ifAbsent = true) {
  ModelGraph graph = readTfliteGraph(sampleTflite({"CONV_2D"}));
  graph.tensors[graph.outputs[0]].shape = Shape{1, kUnknownSize, 32, 16};
  const Wiring wiring(graph);
  OperatorView view{wiring, graph.operators[0]};
  for (const int32_t index : view.step.inputs)
    view.inputs.push_back({&graph.tensors[index], &graph.tensors[index], index});
  for (const int32_t index : view.step.outputs)
    view.outputs.push_back({&graph.tensors[index], &graph.tensors[index], index});
  return parseConstraint(text).holdsFor(view, ifAbsent);
}

TEST(Constraint, ReadsTensorsAndAttributes) {
  for (const char* text : {"in0.type == uint8",
                           "variables.type in [int8, uint8]",
                           "inputs.type has int32",
                           "in1.constant and not in0.constant",
                           "in1.dims == [16, 3, 3, 16]",
                           "in1.dims[1:-1] == 3",
                           "product(in1.dims[1:]) == 144",
                           "in0.dims[-1] % 8 == 0",
                           "(attr.stride_w + 1) * 2 == 4",
                           "attr.padding == SAME",
                           "attr.dilation_h_factor == 1",
                           "default(attr.group, 7) == 7",
                           "in0.scales == 0.02",
                           "in0.quantisation == per_tensor",
                           "in0.producer == none",
                           "out0.graph_output",
                           "not in3.present",
                           "count(inputs.present) == 3",
                           "max(in0.dims) <= 32",
                           "in0.rank > 9 or version == 1"})
    EXPECT_EQ(truthOfConstraint(text), Truth::Yes) << text;
  for (const char* text : {"inputs.type == uint8", "in0.dims < 32", "in1.dims != [16, 3, 3, 16]",
                           "in0.type not in [uint8]", "out0.dims <= 16"})
    EXPECT_EQ(truthOfConstraint(text), Truth::No) << text;
}

TEST(Constraint, WhatIsAbsentIsNotUnknown) {
  for (const char* text : {"in5.rank == 2", "not in5.constant", "attr.axis < 0", "in0.dims[7] == 1"}) {
    EXPECT_EQ(truthOfConstraint(text, true), Truth::Yes) << text;
    EXPECT_EQ(truthOfConstraint(text, false), Truth::No) << text;
  }
  for (const char* text : {"out0.dims <= 64", "out0.elements > 1", "not out0.dims[1] == 2"})
    EXPECT_EQ(truthOfConstraint(text), Truth::Unknown) << text;
}

TEST(Constraint, APatternIgnoresSpacesAndTheChoiceOfLetters) {
  EXPECT_EQ(truthOfConstraint("pattern('ab, bC -> aC') == pattern('ik,kj->ij')"), Truth::Yes);
  EXPECT_EQ(truthOfConstraint("pattern('ik,jk->ij') == pattern('ik,kj->ij')"), Truth::No);
  EXPECT_EQ(truthOfConstraint("pattern('ikk,j->ij') == pattern('ik,kj->ij')"), Truth::No);
  EXPECT_EQ(truthOfConstraint("pattern(attr.equation) == pattern('i')", false), Truth::No);
}

TEST(Wiring, TellsWhatComesAtRunTime) {
  ModelGraph graph{.format = "onnx", .tensors = std::vector<GraphTensor>(8), .inputs = {0, 1}};
  graph.tensors[7].shape = Shape{4};
  graph.operators = {
      {.type = "Shape", .inputs = {0}, .outputs = {2}},      {.type = "Reshape", .inputs = {0, 2}, .outputs = {3}},
      {.type = "Reshape", .inputs = {0, 1}, .outputs = {4}}, {.type = "Softmax", .inputs = {4}, .outputs = {5}},
      {.type = "ReduceSum", .inputs = {5}, .outputs = {6}},  {.type = "Reshape", .inputs = {0, 1}, .outputs = {7}}};
  const Wiring wiring(graph);
  EXPECT_THAT(wiring.hasRunTimeValues, ElementsAre(true, true, false, true, true, true, true, true));
  EXPECT_THAT(wiring.hasRunTimeShape, ElementsAre(false, false, false, false, true, true, false, false));
}

TEST(Wiring, LooksPastQuantisation) {
  ModelGraph graph{.format = "onnx", .tensors = std::vector<GraphTensor>(5), .inputs = {0}};
  graph.operators = {{.type = "Div", .inputs = {0}, .outputs = {1}},
                     {.type = "QuantizeLinear", .inputs = {1}, .outputs = {2}},
                     {.type = "DequantizeLinear", .inputs = {2}, .outputs = {3}},
                     {.type = "Erf", .inputs = {3}, .outputs = {4}}};
  const Wiring wiring(graph);
  EXPECT_EQ(wiring.originOf(0), nullptr);
  EXPECT_EQ(wiring.originOf(3), &graph.operators.front());
  EXPECT_THAT(wiring.usersOf(1), ElementsAre(&graph.operators.back()));
}

TEST(Constraint, AMistakeIsRefused) {
  for (const char* text : {"", "in0.typ == 1", "input0.rank == 1", "in0.rank ==", "in0.rank = 1", "size(in0.dims) > 1",
                           "int8", "in0.dims[0", "min() > 1"})
    EXPECT_THROW(parseConstraint(text), FormatError) << text;
}

TEST(Release, TheNearestEarlierOneCounts) {
  const Strings releases = {"5.15.71", "6.1.55", "6.6.3"};
  const std::map<std::string, std::string> expected = {
      {"", "6.6.3"},        {"lf-6.6.3_1.0.0", "6.6.3"},         {"6.6", "6.6.3"},
      {"6.6.2", "6.1.55"},  {"5.15.148-6.8.0+git.1", "5.15.71"}, {"6.12.3", "6.6.3"},
      {"5.4.70", "5.15.71"}};
  for (const auto& [asked, release] : expected)
    EXPECT_EQ(nearestRelease(releases, releaseNumber(asked)), release) << asked;
  EXPECT_EQ(nearestRelease({"8.6", "9.0", "9.1", "10.0"}, releaseNumber("09_00_00_06")), "9.0");
}

/// `sides` has n, c or - for each operator.
std::vector<int32_t> partsOfGraph(std::string_view sides, const std::vector<std::vector<uint32_t>>& feeders) {
  std::vector<ModelOperator> graph;
  std::vector<Side> all;
  for (size_t at = 0; at < sides.size(); ++at) {
    graph.push_back({"", "", feeders[at]});
    all.push_back(sides[at] == 'n' ? Side::Npu : sides[at] == 'c' ? Side::Cpu : Side::Neither);
  }
  return cutIntoParts(graph, all).ofOperator;
}

TEST(Partitions, FollowTheDataAndNotTheFile) {
  EXPECT_THAT(partsOfGraph("ncn", {{}, {0}, {1}}), ElementsAre(0, 1, 2));
  EXPECT_THAT(partsOfGraph("ncn", {{}, {0}, {0}}), ElementsAre(0, 1, 0));
  EXPECT_THAT(partsOfGraph("cncn", {{}, {0}, {}, {1, 2}}), ElementsAre(0, 1, 0, 1));
  EXPECT_THAT(partsOfGraph("-n-n", {{}, {0}, {1}, {2}}), ElementsAre(-1, 0, -1, 0));
  EXPECT_THAT(partsOfGraph("", {}), ElementsAre());
}

Placement placedChain(const Strings& operators, size_t maxPartitions = SIZE_MAX) {
  using Answer = OperatorTable::Answer;
  const OperatorTable table{.unlisted = {.answer = Answer::Cpu, .why = "unlisted"},
                            .maxPartitions = maxPartitions,
                            .operators = {{.types = {"CONV_2D", "RELU"}},
                                          {.types = {"TANH"}, .answer = Answer::Unknown, .why = "open"},
                                          {.types = {"CAST"}, .since = "2"},
                                          {.types = {"packed"}, .answer = Answer::Compiled}}};
  return placeOperators(PreparedModel(readTfliteGraph(sampleTflite(operators))), table, "1", "");
}

TEST(Placement, IsAssessedByWorkAndCuts) {
  EXPECT_EQ(assess(placedChain({"CONV_2D", "RELU"})), Fit::AllOnNpu);
  EXPECT_EQ(assess(placedChain({"CAST", "CONV_2D", "CAST", "CAST"})), Fit::CpuAtEnds);
  EXPECT_EQ(assess(placedChain({"CONV_2D", "CAST", "CONV_2D"})), Fit::Cut);
  EXPECT_EQ(assess(placedChain({"CONV_2D", "CAST", "CONV_2D"}, 1)), Fit::WorkOnCpu);
  EXPECT_EQ(assess(placedChain({"CAST"})), Fit::NothingOnNpu);
  EXPECT_EQ(assess(placedChain({"TANH"})), Fit::NotKnown);
  EXPECT_EQ(assess(placedChain({"CAST", "packed", "RELU", "RELU"})), Fit::CpuAtEnds);
}

TEST(Placement, TellsTheCauseFromWhatItStrands) {
  const Placement placement = placedChain({"CONV_2D", "TANH", "RELU", "CAST", "CONV_2D"}, 1);
  std::vector<std::pair<Processor, bool>> places;
  for (const PlacedOperator& placed : placement.operators) places.emplace_back(placed.on, placed.stranded);
  using enum Processor;
  EXPECT_EQ(places, (decltype(places){{Npu, false}, {Unknown, false}, {Unknown, true}, {Cpu, false}, {Cpu, true}}));
  EXPECT_EQ(placement.reasons.front().type, "CAST");
  EXPECT_EQ(placement.workOnNpu, 0.5);
  EXPECT_EQ(partitionsWithout(placedChain({"RELU", "CAST", "RELU", "NEG", "RELU"}), 0), 2U);
}

TEST(OnnxGraph, GetsItsShapesAndKeepsNoWeights) {
  const ModelGraph graph = readOnnxGraph(sampleOnnx());
  const GraphOperator& convolution = graph.operators[3];
  EXPECT_EQ(graph.tensors[convolution.outputs[0]].shape, (Shape{1, 16, 32, 32}));
  EXPECT_EQ(multiplyAccumulates(graph, convolution), 16.0 * 32 * 32 * 16 * 3 * 3);
  for (const GraphTensor& tensor : graph.tensors) EXPECT_LE(tensor.values.value_or(std::vector<double>()).size(), 1U);
}

TEST(Work, IsNoneOnlyForOperatorsKnownToBeLight) {
  const ModelGraph graph;
  for (const char* type : {"RELU", "Softmax", "com.microsoft.QLinearAdd", "TFLite_Detection_PostProcess", "PoolMax2d"})
    EXPECT_EQ(multiplyAccumulates(graph, {type}), 0.0) << type;
  for (const char* type : {"Conv", "STABLEHLO_DOT_GENERAL", "BUILTIN_999", "FlexConv2D", "acme.Relu", "Einsum"}) {
    EXPECT_FALSE(isLightOperator(type)) << type;
    EXPECT_EQ(multiplyAccumulates(graph, {type}), std::nullopt) << type;
  }
}

TEST(TidlNodes, AreReadInBothForms) {
  using Lists = std::vector<std::vector<size_t>>;
  EXPECT_EQ(parseAllowedNodes("2\r\n2\r\n0\r\n1\r\n1\r\n3\r\n"), (Lists{{0, 1}, {3}}));
  EXPECT_EQ(parseAllowedNodes("3\n0\n1\n2\n"), (Lists{{0, 1, 2}}));
  EXPECT_EQ(parseAllowedNodes("0\n"), Lists());
  EXPECT_THROW(parseAllowedNodes("2\n5\n0\n1\n"), FormatError);
}

TEST(Partitions, UnknownOperatorsMakeARange) {
  EXPECT_EQ(countPartitions(placedChain({"CONV_2D", "TANH", "CONV_2D"})).range(), "1 to 2");
  EXPECT_EQ(countPartitions(placedChain({"CONV_2D", "TANH"})).range(), "1");
  EXPECT_EQ(countPartitions(placedChain({"TANH", "CAST", "TANH"})).stated, 0U);
}

TEST(Partitions, TheFirstEndsAtTheFirstCut) {
  const Placement placement = placedChain({"CAST", "CONV_2D", "CAST", "RELU"});
  EXPECT_THAT(upToFirstPartition(placement), ElementsAre(true, true, false, false));
  EXPECT_THAT(partitionOfEach(placement), ElementsAre(-1, 0, -1, 1));
}

}  // namespace
}  // namespace npu_doctor
