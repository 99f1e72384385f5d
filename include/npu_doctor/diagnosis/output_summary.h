// What a model that the CPU cannot run gave on the NPU, in a form that a later self-test can be compared with.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace npu_doctor {

/// A few numbers that stand for all values of one output. How far two outputs are apart can be told from them, so
/// another driver may round differently without raising an alarm.
struct OutputSketch {
  int32_t tensor = 0;
  uint64_t values = 0;
  double step = 1;  ///< The unit in which differences are counted.
  /// Each value is added to one of these or subtracted from it. The distance between two such lists is then close to
  /// the distance between the outputs.
  std::vector<double> sums = {};
  /// The least and the greatest value of each stretch. They show a single wrong value, which the sums would dilute.
  std::vector<double> extremes = {};
};

struct OutputSummary {
  std::string modelChecksum;
  std::string inputChecksum;
  std::vector<OutputSketch> outputs = {};
};

}  // namespace npu_doctor
