#pragma once

#include <map>
#include <memory>
#include <optional>

#include "npu_doctor/checks/hit.h"
#include "npu_doctor/diagnosis/comparison.h"
#include "npu_doctor/diagnosis/inference.h"
#include "npu_doctor/diagnosis/report.h"
#include "npu_doctor/probes/outcome.h"
#include "npu_doctor/trace/work_counter.h"

namespace npu_doctor {

/// What signatures are matched against, besides a program's output.
struct TracedEvents {
  CommandRecord record;
  Strings arguments = {};  ///< Those of the process that the diagnosis is about.
};

/// What a command has seen or measured before the diagnosis starts.
struct Observations {
  std::optional<ScannedLog> log;
  std::optional<CommandRecord> command;            ///< That of `run`, or the runner of a self-test.
  std::map<std::string, CountedWork> submissions;  ///< The command's calls, by `keyOfSubmissionRow`.
  bool callsUnseen = false;
  std::optional<SourceText> kernelLogOfRun;  ///< What the kernel printed while the command ran.
  // `log` was made from the next two, which are kept so that a bundle's later rules can make it again.
  std::optional<SourceText> output;
  std::optional<TracedEvents> events;
  std::vector<NpuUse> watched;
  std::vector<Inference> inferences;
  std::optional<Comparison> reference;      ///< How the system differs from one that works.
  std::vector<Difference> librariesOfHost;  ///< Those that are other builds in a container than on its host.
};

/// Outcomes that stand in for running a probe.
struct KeptOutcomes {
  using ById = std::map<std::string, Outcome>;

  ById assumed;  ///< By check. Only rule tests have these.
  /// By result. They are taken from a bundle, or are being collected for one. It may be null.
  std::shared_ptr<ById> ofBundle;
  std::string prefix;        ///< Keeps the results for each further model of a folder apart.
  bool collectsAll = false;  ///< Without this, only the outcomes of --active are collected.
};

}  // namespace npu_doctor
