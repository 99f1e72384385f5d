#include "npu_doctor/diagnosis/inference.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace npu_doctor {

std::string ReportedTensor::inWords() const {
  return shape.empty() ? type : fmt::format("{} {}", type, fmt::join(shape, "x"));
}

std::string ReportedTensor::withQuantisation() const {
  if (scales.empty()) return inWords();
  if (scales.size() > 1) return fmt::format("{} (scales {:.4g} to {:.4g})", inWords(), scales.front(), scales.back());
  return fmt::format("{} (scale {:.4g}, zero point {:.0f})", inWords(), scales.front(),
                     zeroPoints.empty() ? 0.0 : zeroPoints.front());
}

std::string ReportedOperator::label() const { return fmt::format("node {} ({})", index, type); }

std::string Culprit::label() const {
  constexpr size_t kMostListed = 4;
  const ReportedOperator& first = operators.front();
  if (operators.size() == 1 && first.outputs.empty()) return first.label();
  if (operators.size() == 1)
    return fmt::format("node {} ({}, {})", first.index, first.type, first.outputs[0].inWords());
  if (operators.size() > kMostListed)
    return fmt::format("{} operators from {} to {}", operators.size(), first.label(), operators.back().label());
  Strings listed;
  for (const ReportedOperator& one : operators) listed.push_back(fmt::format("{} ({})", one.index, one.type));
  return "nodes " + listInProse(listed);
}

std::string timeInWords(double milliseconds) {
  if (milliseconds >= 1000) return fmt::format("{:.1f} s", milliseconds / 1000);
  if (milliseconds < 1) return fmt::format("{:.3f} ms", milliseconds);
  return fmt::format("{:.{}f} ms", milliseconds, milliseconds < 10 ? 1 : 0);
}

}  // namespace npu_doctor
