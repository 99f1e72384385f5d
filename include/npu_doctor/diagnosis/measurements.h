// What was measured rather than inspected.
#pragma once

#include <cstdint>

#include "npu_doctor/base/text.h"

namespace npu_doctor {

enum class InferenceResult { Ok, WrongOutput, NotDelegated, Failed, Crashed, TimedOut, NotRun };
inline const Strings kInferenceResults = {"ok",      "wrong-output", "not-delegated", "failed",
                                          "crashed", "timed-out",    "not-run"};
inline const std::string& nameOf(InferenceResult value) { return kInferenceResults.at(static_cast<size_t>(value)); }

/// As the runtime itself tells them.
struct NodeCounts {
  std::optional<uint64_t> nodes;
  std::optional<uint64_t> onNpu;
  std::optional<uint64_t> partitions;

  bool operator==(const NodeCounts&) const = default;
};

inline const std::string kBuiltInModel = "built-in";

/// One runtime's self-test.
struct Inference {
  std::string accelerator;
  std::string stack;
  std::string model;
  InferenceResult result = InferenceResult::NotRun;
  std::string detail = {};      ///< What went wrong, or how the outputs compare.
  std::string insteadTry = {};  ///< The vendor's own command, where nothing was run.
  NodeCounts counts = {};
  std::optional<double> firstRunMs = {};
  std::optional<double> npuMs = {};
  std::optional<double> cpuMs = {};
  std::optional<double> maxDifference = {};  ///< In steps for integers. Empty if the outputs were not compared.
};

enum class Used { Yes, No, Unknown };
inline const Strings kUsed = {"yes", "no", "unknown"};
inline const std::string& nameOf(Used value) { return kUsed.at(static_cast<size_t>(value)); }

/// Whether a program gave one accelerator work.
struct NpuUse {
  std::string accelerator;
  Used used = Used::Unknown;
  std::optional<uint64_t> submissions = {};
  std::string evidence = {};
};

}  // namespace npu_doctor
