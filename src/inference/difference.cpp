#include "npu_doctor/inference/difference.h"

#include <fmt/format.h>

#include "npu_doctor/inference/tensors.h"

namespace npu_doctor {
namespace {

constexpr double kStepsOfRange = 256;
/// Correct backends were seen to stay within one step. These limits leave room for an NPU that rounds more coarsely.
constexpr double kMostStepsOfOne = 8;
constexpr double kMostStepsOfChannel = 3;
constexpr size_t kFewestForAMean = 16;
/// A comparison of two nearly equal numbers may come out either way.
constexpr double kShareOfTruthsThatMayFlip = 0.02;

Deviation differenceInSize(const TensorValue& cpu, const TensorValue& npu) {
  return {.steps = kStepsOfRange,
          .rmsSteps = kStepsOfRange,
          .fault = fmt::format("the result has {} bytes, and the CPU's has {}", npu.bytes.size(), cpu.bytes.size())};
}

/// How the elements of a tensor are laid out along one axis.
struct AxisLayout {
  size_t length = 1;
  size_t stride = 1;
};

AxisLayout layoutOf(const TensorValue& value, int64_t axis) {
  const auto rank = static_cast<int64_t>(value.shape.size());
  const int64_t place = axis < 0 ? rank + axis : axis;
  const auto count = static_cast<double>(Elements(value).size());
  if (place < 0 || place >= rank || count == 0 || GraphTensor{.shape = value.shape}.elements() != count) return {};
  AxisLayout layout{.length = static_cast<size_t>(value.shape[place])};
  for (int64_t later = place + 1; later < rank; ++later) layout.stride *= value.shape[later];
  return layout;
}

/// Collects the errors of single values.
class ErrorTally {
 public:
  ErrorTally(double step, double mostSteps, AxisLayout channels)
      : step_(step), mostSteps_(mostSteps), channels_(channels), sums_(channels.length) {}

  void add(size_t at, double apart) {
    if (apart == 0) return;
    const double steps = std::isfinite(apart) ? apart / step_ : kStepsOfRange;
    greatest_ = std::max(greatest_, steps);
    squares_ += steps * steps;
    sums_[at / channels_.stride % channels_.length] += steps;
    if (steps > mostSteps_) ++wrong_;
  }

  [[nodiscard]] Deviation result(size_t count, size_t mayBeWrong = 0) const {
    const double rms = std::sqrt(squares_ / static_cast<double>(std::max<size_t>(count, 1)));
    Deviation difference{greatest_, rms, greatest_ * step_};
    const Strings channels = wrongChannels(count);
    if (wrong_ <= mayBeWrong && channels.empty()) return difference;
    std::string which = fmt::format("{} of {} values are", wrong_ == 0 ? count : wrong_, count);
    if (channels.size() == 1 && sums_.size() > 1) {
      which = fmt::format("channel {} of {} is", channels.front(), sums_.size());
    } else if (!channels.empty() && channels.size() <= sums_.size() / 2) {
      which = fmt::format("channels {} of {} are", listInProse(channels), sums_.size());
    }
    difference.fault = fmt::format("{} off, by up to {:.3g} steps", which, greatest_);
    return difference;
  }

 private:
  [[nodiscard]] Strings wrongChannels(size_t count) const {
    const size_t each = count / sums_.size();
    Strings wrong;
    for (size_t channel = 0; channel < sums_.size() && each >= kFewestForAMean; ++channel) {
      if (sums_[channel] / static_cast<double>(each) > kMostStepsOfChannel) wrong.push_back(std::to_string(channel));
    }
    return wrong;
  }

  double step_;
  double mostSteps_;
  AxisLayout channels_;
  std::vector<double> sums_;
  double greatest_ = 0;
  double squares_ = 0;
  size_t wrong_ = 0;
};

}  // namespace

double stepOf(const GraphTensor& tensor, const TensorValue& cpu) {
  if (widthOf(cpu.type) == 1) return 1;
  // Below this, floats of 16 bits lose their digits.
  constexpr double kLeastRange = 1e-3;
  const bool inFloats = isFloat(cpu.type);
  const double zero = inFloats || tensor.zeroPoints.empty() ? 0 : tensor.zeroPoints.front();
  const Elements elements(cpu);
  double range = inFloats ? kLeastRange : kStepsOfRange;
  for (size_t at = 0; at < elements.size(); ++at) {
    if (const double value = elements[at]; std::isfinite(value)) range = std::max(range, std::abs(value - zero));
  }
  return std::max(range / kStepsOfRange, inFloats && !tensor.scales.empty() ? tensor.scales.back() : 0);
}

Deviation differenceOf(const TensorValue& cpu, const TensorValue& npu, double step, int channelAxis) {
  if (cpu.bytes.size() != npu.bytes.size() || cpu.type != npu.type) return differenceInSize(cpu, npu);
  if (cpu.bytes == npu.bytes) return {};
  const Elements expected(cpu);
  const Elements given(npu);
  const bool isTruth = cpu.type == ElementType::Bool;
  double mostSteps = isIndex(cpu.type) ? 1 : kMostStepsOfOne;
  if (isTruth) mostSteps = 0;
  ErrorTally tally(step, mostSteps, layoutOf(cpu, channelAxis));
  for (size_t at = 0; at < expected.size(); ++at) {
    if (const double value = expected[at]; std::isfinite(value)) tally.add(at, std::abs(given[at] - value));
  }
  const double mayFlip = isTruth ? static_cast<double>(expected.size()) * kShareOfTruthsThatMayFlip : 0;
  return tally.result(expected.size(), static_cast<size_t>(mayFlip));
}

Deviation differenceOfJoinedFloats(const TensorValue& cpu, const TensorValue& npu, int channelAxis) {
  // An NPU may flush the smallest floats of 16 bits to zero.
  constexpr double kLeastSize = 4e-3;
  if (cpu.bytes.size() != npu.bytes.size() || cpu.type != npu.type) return differenceInSize(cpu, npu);
  const Elements expected(cpu);
  const Elements given(npu);
  if (cpu.bytes == npu.bytes) return {};
  ErrorTally tally(1, kMostStepsOfOne, layoutOf(cpu, channelAxis));
  for (size_t at = 0; at < expected.size(); ++at) {
    const double value = expected[at];
    if (std::isfinite(value))
      tally.add(at, std::abs(given[at] - value) * kStepsOfRange / std::max(std::abs(value), kLeastSize));
  }
  return tally.result(expected.size());
}

Deviation differenceOfChoices(const TensorValue& cpu, const TensorValue& npu, const TensorValue& input, int64_t axis,
                              double step) {
  constexpr double kMostStepsOfTie = 2;
  const Elements expected(cpu);
  const Elements given(npu);
  const Elements values(input);
  const AxisLayout along = layoutOf(input, axis);
  if (expected.size() != given.size()) return differenceInSize(cpu, npu);
  const size_t lists = values.size() / along.length;
  if (lists == 0 || expected.size() == 0 || expected.size() % lists != 0) return differenceOf(cpu, npu, 1);
  const size_t chosenOfEach = expected.size() / lists;
  const auto valueAt = [&](size_t at, double index) -> double {
    if (!(index >= 0 && index < static_cast<double>(along.length))) return NAN;
    const size_t outer = at / along.stride / chosenOfEach;
    return values[(outer * along.length + static_cast<size_t>(index)) * along.stride + at % along.stride];
  };
  ErrorTally tally(step, kMostStepsOfTie, {});
  for (size_t at = 0; at < expected.size(); ++at) {
    if (given[at] != expected[at]) tally.add(at, std::abs(valueAt(at, given[at]) - valueAt(at, expected[at])));
  }
  return tally.result(expected.size());
}

std::optional<double> correlationOf(const TensorValue& cpu, const TensorValue& npu) {
  const Elements expected(cpu);
  const Elements given(npu);
  if (expected.size() != given.size() || expected.size() < kFewestForAMean) return std::nullopt;
  double meanExpected = 0;
  double meanGiven = 0;
  for (size_t at = 0; at < expected.size(); ++at) {
    meanExpected += expected[at];
    meanGiven += given[at];
  }
  meanExpected /= static_cast<double>(expected.size());
  meanGiven /= static_cast<double>(given.size());
  double together = 0;
  double spreadExpected = 0;
  double spreadGiven = 0;
  for (size_t at = 0; at < expected.size(); ++at) {
    together += (expected[at] - meanExpected) * (given[at] - meanGiven);
    spreadExpected += std::pow(expected[at] - meanExpected, 2);
    spreadGiven += std::pow(given[at] - meanGiven, 2);
  }
  if (!(spreadExpected > 0)) return std::nullopt;
  return spreadGiven > 0 && std::isfinite(spreadGiven) ? together / std::sqrt(spreadExpected * spreadGiven) : 0;
}

}  // namespace npu_doctor
