#include <gtest/gtest.h>

#include "npu_doctor/formats/sample_model.h"
#include "npu_doctor/inference/chains.h"
#include "npu_doctor/inference/narrow.h"
#include "npu_doctor/inference/timing.h"

namespace npu_doctor {
namespace {

/// Operator N computes tensor N + 1 from the tensor before it. Every fifth also reads the one from four steps earlier.
ModelGraph residualGraph(int32_t operators) {
  ModelGraph graph{.format = "tflite", .inputs = {0}, .outputs = {operators}};
  graph.tensors.resize(operators + 1, {ElementType::Int8, Shape{4}});
  for (int32_t at = 0; at < operators; ++at) {
    graph.operators.push_back({.type = "ADD", .inputs = {at}, .outputs = {at + 1}});
    if (at % 5 == 4) graph.operators.back().inputs.push_back(at - 3);
  }
  return graph;
}

std::pair<UnitSet, size_t> narrowedTo(const Units& units, const UnitSet& needed) {
  size_t trials = 0;
  Narrowing narrowing(units, units.all(), [&](const UnitSet& set) {
    ++trials;
    return std::ranges::includes(set, needed);
  });
  narrowing.search();
  return {narrowing.fewest(), trials};
}

TEST(Narrowing, FindsEveryOperatorAndEveryPairOf250InFewTrials) {
  const ModelGraph graph = residualGraph(250);
  const Units units(graph);
  for (const size_t unit : units.all()) {
    std::vector<UnitSet> faults = {{unit}};
    for (const size_t feeder : units[unit].feeders) faults.push_back({feeder, unit});
    for (const UnitSet& fault : faults) {
      const auto [found, trials] = narrowedTo(units, fault);
      EXPECT_EQ(found, fault);
      EXPECT_LE(trials, 14U) << unit;
    }
  }
}

TEST(Narrowing, FindsOperatorsThatAreFarApartAndGivesUpOnAFaultThatNeedsMany) {
  const ModelGraph graph = residualGraph(250);
  const Units units(graph);
  EXPECT_EQ(narrowedTo(units, {20, 200}).first, (UnitSet{20, 200}));
  UnitSet many = units.all();
  many.resize(120);
  const auto [found, trials] = narrowedTo(units, many);
  EXPECT_EQ(found, many);
  EXPECT_LE(trials, 41U);
}

TEST(Narrowing, GivesTheWiderSetIfTheSmallestPassesTheSecondTime) {
  const ModelGraph graph = residualGraph(16);
  const Units units(graph);
  size_t timesAlone = 0;
  Narrowing narrowing(units, units.all(),
                      [&](const UnitSet& set) { return contains(set, 9U) && (set.size() > 1 || ++timesAlone == 1); });
  narrowing.search();
  EXPECT_TRUE(narrowing.isErratic());
  EXPECT_EQ(narrowing.fewest().size(), 10U);
}

TEST(Units, AnOnnxOperatorKeepsItsQuantisersAndIsCutAtIntegers) {
  const ModelGraph graph = readOnnxGraph(sampleOnnx());
  const Units units(graph);
  ASSERT_EQ(units.size(), 3U);
  EXPECT_EQ(units.mainOperator(1).type, "Conv");
  EXPECT_EQ(units[1].operators, (std::vector<size_t>{5, 6, 7, 8, 9}));
  EXPECT_EQ(units[1].inputs, units[0].outputs);
  EXPECT_EQ(graph.tensors[units[1].inputs[0]].type, ElementType::UInt8);
  EXPECT_EQ(units.sectionOf({0, 1}).outputs, units[1].outputs);
}

TEST(Units, WhatComputesFromConstantsOrShapesStaysWithItsReader) {
  ModelGraph graph{.format = "tflite", .inputs = {0}, .outputs = {5}};
  graph.tensors.resize(6);
  graph.tensors[1].constant = true;
  graph.operators = {{.type = "DEQUANTIZE", .inputs = {1}, .outputs = {2}},
                     {.type = "CONV_2D", .inputs = {0, 2}, .outputs = {3}},
                     {.type = "SHAPE", .inputs = {0}, .outputs = {4}},
                     {.type = "RESHAPE", .inputs = {3, 4}, .outputs = {5}}};
  const Units units(graph);
  ASSERT_EQ(units.size(), 2U);
  EXPECT_EQ(units[0].operators, (std::vector<size_t>{0, 1}));
  EXPECT_EQ(units[1].operators, (std::vector<size_t>{2, 3}));
  EXPECT_EQ(units[1].inputs, (std::vector<int32_t>{3, 0}));
}

TEST(Chains, CoverEveryEdgeAndStopBeforeAChoice) {
  ModelGraph graph = residualGraph(7);
  graph.operators[5].type = "ARG_MAX";
  const Units units(graph);
  EXPECT_EQ(stretchesBetweenChoices(units), (std::vector<UnitSet>{{0, 1, 2, 3, 4}, {6}}));
  EXPECT_EQ(chainsOfLength(units, units.all(), 2), (std::vector<UnitSet>{{0, 1}, {1, 2}, {2, 3}, {0, 4}, {3, 4}}));
}

TEST(Chains, OnlyAShortOneIsEverCalledWrong) {
  EXPECT_TRUE((ChainDeviation{.units = {1, 2, 3, 4}, .ratio = 50}).isWrong());
  const ChainDeviation longer{.units = {1, 2, 3, 4, 5}, .ratio = 50};
  EXPECT_TRUE(longer.isLarge() && !longer.isWrong());
}

TEST(Groups, ShrinkWithTheFreeMemory) {
  constexpr double kMegabyte = 1U << 20U;
  EXPECT_EQ(bytesForOneGroup(2048 * kMegabyte, std::nullopt), 160 * kMegabyte);
  EXPECT_EQ(bytesForOneGroup(2048 * kMegabyte, 120 * kMegabyte), 20 * kMegabyte);
}

TEST(Timing, ALightTailBesideAFastNpuIsNoFault) {
  const auto withTimes = [](double partitions, double left) {
    return Inference{.npuMs = partitions + left, .cpuMs = 200, .timeSplit = TimeSplit{partitions, left}};
  };
  EXPECT_FALSE(runsMostlyOnCpu(withTimes(6, 9)));
  EXPECT_TRUE(runsMostlyOnCpu(withTimes(6, 150)));
}

TEST(Counts, NodesThatTheCpuAddsForItselfAreNotCounted) {
  RunnerResults npu;
  npu.counts.partitions = 2;
  npu.nodesOnCpu = 1;
  const ModelGraph graph{.format = "onnx", .operators = std::vector<GraphOperator>(4)};
  for (const auto& [alone, expected] : {std::pair(3, NodeCounts{3, 2, 2}), std::pair(6, NodeCounts{4, 3, 2})}) {
    RunnerResults cpu;
    cpu.nodesOnCpu = alone;
    EXPECT_EQ(countsOfRun(graph, npu, &cpu), expected);
  }
}

}  // namespace
}  // namespace npu_doctor
