#include "npu_doctor/inference/output_sketch.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "npu_doctor/inference/tensors.h"

namespace npu_doctor {
namespace {

constexpr size_t kSumsOfSketch = 32;
constexpr size_t kStretchesOfSketch = 16;

/// JSON has no place for a value that is not finite, so one that is far outside the tensor's range stands for it.
double finiteValue(double value, double step) {
  constexpr double kStepsBeyondRange = 1024;
  return std::isfinite(value) ? value : kStepsBeyondRange * step;
}

}  // namespace

OutputSketch sketchOf(int32_t tensor, const std::vector<const TensorValue*>& runs, double step) {
  OutputSketch sketch{.tensor = tensor, .step = step};
  for (const TensorValue* run : runs) sketch.values += Elements(*run).size();
  sketch.sums.resize(std::min<uint64_t>(kSumsOfSketch, sketch.values));
  const uint64_t stretches = std::min<uint64_t>(kStretchesOfSketch, sketch.values);
  // The standard fixes this generator's numbers, so they are the same on every board.
  std::mt19937 signs(static_cast<uint32_t>(sketch.values));
  uint64_t position = 0;
  for (const TensorValue* run : runs) {
    const Elements elements(*run);
    for (size_t at = 0; at < elements.size(); ++at, ++position) {
      const double value = finiteValue(elements[at], step);
      // Each round starts at another sum, so that the values of one channel do not all meet in the same few.
      const uint64_t sum = (position + position / kSumsOfSketch) % sketch.sums.size();
      sketch.sums[sum] += signs() % 2 == 0 ? value : -value;
      const uint64_t least = 2 * (position * stretches / sketch.values);
      if (least == sketch.extremes.size()) sketch.extremes.resize(least + 2, value);
      sketch.extremes[least] = std::min(sketch.extremes[least], value);
      sketch.extremes[least + 1] = std::max(sketch.extremes[least + 1], value);
    }
  }
  return sketch;
}

std::string differenceOfSketches(const OutputSketch& good, const OutputSketch& other) {
  // These are the limits within which one operator may differ from the CPU.
  constexpr double kMostStepsOnAverage = 3;
  constexpr double kMostStepsOfAnyValue = 8;
  if (good.values != other.values || good.sums.size() != other.sums.size() ||
      good.extremes.size() != other.extremes.size())
    return "has another size";
  double squares = 0;
  for (size_t at = 0; at < good.sums.size(); ++at) squares += std::pow(good.sums[at] - other.sums[at], 2);
  const double average = std::sqrt(squares / static_cast<double>(std::max<uint64_t>(good.values, 1))) / good.step;
  if (average > kMostStepsOnAverage) return fmt::format("is off by about {:.0f} steps on average", average);
  double greatest = 0;
  for (size_t at = 0; at < good.extremes.size(); ++at)
    greatest = std::max(greatest, std::abs(good.extremes[at] - other.extremes[at]) / good.step);
  return greatest > kMostStepsOfAnyValue ? fmt::format("has a value that is off by {:.0f} steps or more", greatest)
                                         : "";
}

}  // namespace npu_doctor
