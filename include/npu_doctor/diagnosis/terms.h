// The fixed vocabulary of a diagnosis. Each list of names is in the order of its enum, as rules and JSON spell them.
#pragma once

#include "npu_doctor/base/text.h"

namespace npu_doctor {

/// Ordered so that the worse compares greater.
enum class Severity { Info, Warning, Error };
inline const Strings kSeverities = {"info", "warning", "error"};

enum class Area {
  Boot,
  DeviceTree,
  KernelModule,
  DeviceNode,
  Permission,
  Memory,
  Firmware,
  Service,
  Library,
  Version,
  Environment,
  Container,
  Model,
  Usage
};
inline const Strings kAreas = {"boot",        "device-tree", "kernel-module", "device-node", "permission",
                               "memory",      "firmware",    "service",       "library",     "version",
                               "environment", "container",   "model",         "usage"};

/// The links of the chain from the boot files to the model. A fault in an earlier one is reported first.
enum class Stage {
  Request,
  BootFiles,
  DeviceTree,
  Driver,
  Firmware,
  DeviceNode,
  Memory,
  Libraries,
  Versions,
  DspFiles,
  Application,
  Model,
  Inference,
  NpuUse,
  Comparison
};
inline const Strings kStages = {"Request",     "Boot files", "Device tree", "Driver",   "Firmware",
                                "Device node", "Memory",     "Libraries",   "Versions", "DSP files",
                                "Application", "Model",      "Inference",   "NPU use",  "Comparison"};

/// Of a check. Unknown always means that something could not be seen; a check that does not apply is skipped.
enum class Status { Pass, Fail, Unknown, Skip };
inline const Strings kStatuses = {"pass", "fail", "unknown", "skip"};

enum class Verdict { Pass, Warn, Fail, Unknown };
inline const Strings kVerdicts = {"pass", "warn", "fail", "unknown"};

/// Where a fix is made.
enum class Place { Board, Image, Container, Host, Pc };
inline const Strings kPlaces = {"board", "image", "container", "host", "pc"};

enum class TargetKind { Log, Live, Snapshot, Image, Model };
inline const Strings kTargetKinds = {"log", "live", "snapshot", "image", "model"};

/// The question that a command asks. `check` and `capture` ask about the board.
enum class Inquiry { Board, Log, Run, Selftest, Model };

/// Why npu-doctor ended a command.
enum class StoppedBy { Nothing, Timeout, Interrupt };
inline const Strings kStoppedBy = {"", "timeout", "interrupt"};

inline const std::string& nameOf(Severity value) { return kSeverities.at(static_cast<size_t>(value)); }
inline const std::string& nameOf(Area value) { return kAreas.at(static_cast<size_t>(value)); }
inline const std::string& nameOf(Stage value) { return kStages.at(static_cast<size_t>(value)); }
inline const std::string& nameOf(Status value) { return kStatuses.at(static_cast<size_t>(value)); }
inline const std::string& nameOf(Verdict value) { return kVerdicts.at(static_cast<size_t>(value)); }
inline const std::string& nameOf(Place value) { return kPlaces.at(static_cast<size_t>(value)); }
inline const std::string& nameOf(TargetKind value) { return kTargetKinds.at(static_cast<size_t>(value)); }
inline const std::string& nameOf(StoppedBy value) { return kStoppedBy.at(static_cast<size_t>(value)); }

/// Something that was seen, and where.
struct Evidence {
  std::string source;
  std::string text;
  bool operator==(const Evidence&) const = default;
};

}  // namespace npu_doctor
