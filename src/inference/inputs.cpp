#include "npu_doctor/inference/inputs.h"

#include <random>

#include "npu_doctor/inference/difference.h"
#include "npu_doctor/inference/tensors.h"

namespace npu_doctor {
namespace {

/// Between 0 and 1.
double shareOfRange(InputKind kind, size_t at, size_t count, std::mt19937& random) {
  constexpr size_t kBlocks = 37;
  const double noise = static_cast<double>(random()) / std::mt19937::max();
  if (kind == InputKind::Ramp) return static_cast<double>(at) / static_cast<double>(count);
  if (kind == InputKind::Blocks) return at * kBlocks / count % 2 == 0 ? noise / 8 : 1 - noise / 8;
  return noise;
}

double valueAtShare(ElementType type, double share) {
  if (isFloat(type)) return share;
  // Only 0 and 1 are sure to be valid as an index.
  if (isIndex(type)) return std::round(share);
  const double values = std::ldexp(1, 8 * static_cast<int>(widthOf(type)));
  const bool isSigned = type == ElementType::Int8 || type == ElementType::Int16;
  return std::floor(share * values) - (isSigned ? values / 2 : 0);
}

}  // namespace

TensorValue seededInput(const GraphTensor& tensor, InputKind kind) {
  TensorValue value = zerosFor(tensor);
  const size_t count = Elements(value).size();
  std::mt19937 random(count);
  for (size_t at = 0; at < count; ++at)
    setElement(value, at, valueAtShare(tensor.type, shareOfRange(kind, at, count, random)));
  return value;
}

TensorValue movedByRounding(const GraphTensor& tensor, const TensorValue& value, unsigned seed) {
  TensorValue moved = value;
  if (isIndex(value.type)) return moved;
  const Elements elements(value);
  const double step = stepOf(tensor, value);
  std::minstd_rand random(seed + 1);
  for (size_t at = 0; at < elements.size(); ++at) {
    const double direction = static_cast<double>(random() % 3) - 1;
    if (direction != 0 && std::isfinite(elements[at])) setElement(moved, at, elements[at] + direction * step);
  }
  return moved;
}

}  // namespace npu_doctor
