#include "npu_doctor/inference/difference.h"

#include <gtest/gtest.h>

#include "npu_doctor/inference/expectations.h"
#include "npu_doctor/inference/inputs.h"
#include "npu_doctor/inference/tensors.h"

namespace npu_doctor {
namespace {

TensorValue tensorOf(ElementType type, const Shape& shape, const std::vector<double>& numbers) {
  TensorValue value = zerosFor({type, shape});
  for (size_t at = 0; at < Elements(value).size(); ++at) setElement(value, at, numbers[at % numbers.size()]);
  return value;
}

std::string faultBetween(ElementType type, const std::vector<double>& cpu, const std::vector<double>& npu) {
  const Shape shape = {static_cast<int64_t>(cpu.size())};
  const TensorValue expected = tensorOf(type, shape, cpu);
  return differenceOf(expected, tensorOf(type, shape, npu), stepOf({}, expected)).fault;
}

TEST(Deviation, RoundingIsNoFaultButOneChannelOrValueIs) {
  const TensorValue cpu = tensorOf(ElementType::Int8, {1, 8, 8, 4}, {-2});
  const auto faultWith = [&](size_t every, double value) {
    TensorValue npu = cpu;
    for (size_t at = 1; at < npu.bytes.size(); at += every) setElement(npu, at, value);
    return differenceOf(cpu, npu, 1).fault;
  };
  EXPECT_EQ(faultWith(1, -1), "");
  EXPECT_EQ(faultWith(100, 3), "");
  EXPECT_EQ(faultWith(4, 2), "channel 1 of 4 is off, by up to 4 steps");
  EXPECT_EQ(faultWith(1000, 60), "1 of 256 values are off, by up to 62 steps");
  EXPECT_NE(differenceOf(cpu, {ElementType::Int8, {5}, "short"}, 1).fault, "");
}

TEST(Deviation, WideTypesAreJudgedByTheRangeThatTheyUse) {
  EXPECT_EQ(faultBetween(ElementType::Float32, {1000, 1}, {1001, 1.5}), "");
  EXPECT_NE(faultBetween(ElementType::Float32, {0.1, 0.2}, {0.1, 0.25}), "");
  EXPECT_NE(faultBetween(ElementType::Float32, {1, 2}, {1, NAN}), "");
  EXPECT_EQ(faultBetween(ElementType::Int16, {30000, 5}, {30100, 90}), "");
  EXPECT_NE(faultBetween(ElementType::Int16, {900, 5}, {0, 0}), "");
  EXPECT_NE(faultBetween(ElementType::Int32, {7, 5}, {7, 2}), "");
  EXPECT_NE(faultBetween(ElementType::Bool, {1, 0}, {0, 0}), "");
}

TEST(Deviation, EitherIndexOfATieIsRight) {
  const TensorValue scores = tensorOf(ElementType::UInt8, {2, 3}, {90, 90, 3, 1, 2, 200});
  const auto indices = [](const std::vector<double>& numbers) { return tensorOf(ElementType::Int64, {2}, numbers); };
  const auto faultOf = [&](const std::vector<double>& npu) {
    return differenceOfChoices(indices({0, 2}), indices(npu), scores, -1, 1).fault;
  };
  EXPECT_EQ(faultOf({1, 2}), "");
  EXPECT_EQ(faultOf({0, 0}), "1 of 2 values are off, by up to 199 steps");
  EXPECT_NE(faultOf({0, 3}), "");
}

TEST(Tensors, HalfFloatsAndNumpyFilesKeepTheirValues) {
  const std::vector<double> numbers = {0, 1, -2.5, 0.000030517578125, 65504, 0.333251953125};
  const TensorValue value = tensorOf(ElementType::Float16, {2, 3}, numbers);
  const TensorValue read = inputFromFile(npyFile(value), {ElementType::Float16, Shape{2, 3}});
  for (size_t at = 0; at < numbers.size(); ++at) EXPECT_EQ(Elements(read)[at], numbers[at]);
}

TEST(Inputs, RoundingMovesValuesByOneStepAndLeavesIndices) {
  const GraphTensor bytes{ElementType::UInt8, Shape{4096}};
  const TensorValue value = seededInput(bytes);
  const Deviation moved = differenceOf(value, movedByRounding(bytes, value, 1), 1);
  EXPECT_EQ(moved.steps, 1);
  EXPECT_NEAR(moved.rmsSteps, std::sqrt(2.0 / 3), 0.05);
  const GraphTensor tokens{ElementType::Int32, Shape{64}};
  EXPECT_EQ(movedByRounding(tokens, seededInput(tokens), 1).bytes, seededInput(tokens).bytes);
}

TEST(Expectations, OnlyAnEmptyMaskOrAChoiceMayIgnoreItsInput) {
  const GraphTensor probability{.type = ElementType::Int8, .scales = {1.0 / 256}, .zeroPoints = {-128}};
  const GraphTensor feature{.type = ElementType::Int8, .scales = {0.1}, .zeroPoints = {-128}};
  const Shape mask = {1, 8, 8, 1};
  EXPECT_TRUE(mayStayTheSame(probability, tensorOf(ElementType::Int8, mask, {-128})));
  EXPECT_TRUE(mayStayTheSame(probability, tensorOf(ElementType::Int8, {1, 2}, {127, -128})));
  EXPECT_TRUE(mayStayTheSame({}, tensorOf(ElementType::Int64, mask, {0})));
  EXPECT_FALSE(mayStayTheSame(probability, tensorOf(ElementType::Int8, mask, {0})));
  EXPECT_FALSE(mayStayTheSame(probability, tensorOf(ElementType::Int8, {1, 10}, {-128})));
  EXPECT_FALSE(mayStayTheSame(feature, tensorOf(ElementType::Int8, mask, {-128})));
}

}  // namespace
}  // namespace npu_doctor
