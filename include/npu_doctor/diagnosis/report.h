#pragma once

#include <optional>
#include <string>
#include <vector>

#include "npu_doctor/base/text.h"
#include "npu_doctor/diagnosis/inference.h"
#include "npu_doctor/diagnosis/measurements.h"
#include "npu_doctor/diagnosis/placement.h"
#include "npu_doctor/diagnosis/plan.h"
#include "npu_doctor/diagnosis/terms.h"

namespace npu_doctor {

inline constexpr int kSchemaVersion = 1;
extern const char* const kToolVersion;

/// How a finding compares with a baseline.
enum class Change { New, Same, Worse };
inline const Strings kChanges = {"new", "same", "worse"};
inline const std::string& nameOf(Change value) { return kChanges.at(static_cast<size_t>(value)); }

// The ids of the checks that stand for a placement and for a self-test start like this.
inline constexpr std::string_view kPlacementCheck = "model.placement";
inline constexpr std::string_view kSelftestCheck = "selftest";
inline constexpr std::string_view kSelftestTimeCheck = "selftest.time";
/// The detail of a check that is skipped because its condition is false.
inline const std::string kDoesNotApply = "it does not apply here";
inline const std::string kProgramLog = "program";
inline const std::string kKernelLog = "kernel";

struct Finding {
  struct Fix {
    Place where;
    std::string text;
    Strings commands;
    std::vector<Action> actions = {};
    Restart then = Restart::None;  ///< Set for a fix that is only a reboot or a new login.
  };
  struct Consequence {
    std::string check;
    std::string text;

    bool operator==(const Consequence&) const = default;
  };
  struct Alternative {
    std::string rule;
    std::string title;
    std::string verify;
  };

  std::string rule;
  std::string subject;
  std::string accelerator;
  Severity severity = Severity::Error;
  bool likely = false;
  bool unexplained = false;  ///< It shows where a run failed, but not why.
  Area area = Area::Usage;
  std::string title;
  std::string explanation;
  std::vector<Evidence> evidence;
  std::vector<Fix> fixes;
  std::string verify;
  Strings sources;
  std::vector<Consequence> consequences;
  std::vector<Alternative> alternatives;
  std::string waivedBecause;
  Strings atFault;   ///< The files, nodes and other names that its title is about.
  Strings involved;  ///< Those that its checks and their consequences name besides.
  Strings checks;    ///< The ids of those checks.
  /// Faults that this finding stands for without being certain to cause them. A waiver for it does not cover them.
  std::vector<Finding> presumed;
  bool foreseen = false;  ///< It shows only once other faults are fixed.
  bool fixable = false;   ///< `fix --apply` can end it.

  size_t rootChecks = 0;   ///< So many of its checks, from the first, show the fault itself. The others follow from it.
  std::string model;       ///< The model that it is about.
  std::string shownByLog;  ///< If no check shows the fault, this is kProgramLog or kKernelLog.
  std::optional<Change> change;  ///< It is set only with a baseline, as are the next three.
  Strings worseBecause;
  bool regressed = false;  ///< A figure is worse than the baseline's. That fails the build whatever the severity is.
  bool waivedInBaseline = false;

  /// Whether it was raised by the comparison with a baseline.
  [[nodiscard]] bool isOfBaseline() const { return rule.starts_with("baseline."); }
  [[nodiscard]] bool failsBuild(Severity failOn) const {
    return !isWaived() && change != Change::Same && (severity >= failOn || regressed);
  }
  [[nodiscard]] bool hasActions() const {
    return std::any_of(fixes.begin(), fixes.end(), [](const Fix& fix) { return !fix.actions.empty(); });
  }
  [[nodiscard]] bool isWaived() const { return !waivedBecause.empty(); }
};

struct ReportedCheck {
  std::string id;
  std::string title;
  std::string accelerator;
  Stage stage = Stage::Libraries;
  Status status = Status::Unknown;
  std::string detail;
  std::optional<Severity> severity;  ///< Set if it is the cause of a finding; a failure without it follows from one.
  bool measured = false;             ///< It comes from a measurement or a placement, and not from a look at the system.
  bool neededByRequirement = false;  ///< While this is unknown, --require is not shown to be met.
  bool isNoModel = false;            ///< What was given as the model could not be read as one.
  std::string whyUnknown = {};       ///< Set for a measurement that counts and that could not be made.
  std::string model = {};            ///< The model that it is about.
};

struct NotChecked {
  Strings what;
  std::string why;
  std::string how;
};

struct ReportedAccelerator {
  std::string id;
  std::string title;
  Verdict verdict = Verdict::Unknown;
  Strings runtimes;
  bool required = false;
};

/// A failed attempt to open a device node.
struct FailedOpen {
  std::string path;
  std::string error;  ///< As in EACCES.
};

/// A call on an NPU's device that the driver refused.
struct FailedCall {
  std::string path;
  std::string call;   ///< Such as "ioctl 0x7530".
  std::string error;  ///< As in ENOTTY.

  [[nodiscard]] std::string inWords() const { return call + " on " + path + " failed with " + error; }
  bool operator==(const FailedCall&) const = default;
};

/// A thread that had long been waiting in the kernel when its command was stopped.
struct KernelWait {
  std::string path;  ///< The NPU's device. It is empty if the call was not traced.
  std::string call;
  std::string function;  ///< Where in the kernel it waits. It is empty if the kernel does not tell.
  bool uninterruptible = false;

  [[nodiscard]] std::string inWords() const;
};

/// What the command of `run` did.
struct CommandRecord {
  Strings argv;
  std::optional<int> exitStatus;
  std::string signal;         ///< That ended it, or that crashed one of its processes.
  std::string signalLibrary;  ///< The file in which that happened.
  StoppedBy stoppedBy = StoppedBy::Nothing;
  bool traced = false;
  std::vector<FailedOpen> failedDevices;
  Strings loadedLibraries;
  Strings missingLibraries;

  bool crashed = false;
  bool openedModel = false;
  size_t leftRunning = 0;  ///< Processes that it started and that outlive it.
  std::string whyUntraced = {};
  bool forced = false;                       ///< npu-doctor had to kill it.
  Strings usedDevices = {};                  ///< The NPUs' devices that it opened or called.
  std::vector<FailedCall> failedCalls = {};  ///< The last ones, after which it gave no work.
  std::optional<KernelWait> wait = {};
  bool gaveWork = false;
  bool workedUntilStopped = false;  ///< It was still giving the NPU work when it was stopped.
  std::string deniedPrivileges =
      {};  ///< A setuid or setgid program that it started, and that tracing kept from its rights.

  /// A daemon does not end by itself, so having been stopped is no failure.
  [[nodiscard]] bool failed() const { return stoppedBy == StoppedBy::Nothing ? exitStatus != 0 : crashed; }
  /// Whether it is known to have got past the errors that it printed. One that hung until it was stopped has not.
  [[nodiscard]] bool wentOn() const { return !failed() && (stoppedBy == StoppedBy::Nothing || workedUntilStopped); }
  /// "exited with status 3" and the like.
  [[nodiscard]] std::string ending() const;
};

/// As `docker run` takes them.
struct ContainerNeeds {
  Strings devices;
  Strings deviceRules;
  Strings groups;
  Strings capabilities;
  Strings volumes;
  Strings variables;
  bool ofImage = false;
};

/// What the comparison with a baseline adds to a report, besides the change of each finding.
struct BaselineOutcome {
  std::string toolVersion;
  std::vector<Finding> fixed;
  std::vector<Finding> unconfirmed;  ///< No finding names these any more, but nothing shows that they are gone.
  Strings notCompared;
  std::string noPassBecause = {};  ///< What a pass lacks even if the known faults do not count.
};

struct Report {
  Verdict verdict = Verdict::Unknown;
  std::string noVerdictBecause;
  bool questionIsOpen = false;  ///< What a pass needs was not seen. That can be so beside a warning too.
  Inquiry inquiry = Inquiry::Board;
  std::string time;       ///< As in 2026-03-01T09:30:00Z. A bundle of an early release does not tell it.
  std::string label;      ///< The user's name for the board.
  bool isReplay = false;  ///< It comes from a bundle, so its time is that of the capture.
  std::string whyNoAccelerator;
  TargetKind kind = TargetKind::Log;
  std::string board;
  std::string soc;
  std::string socTitle;
  std::string kernel;
  std::string distribution;
  bool container = false;
  Strings layout;
  std::string user;
  std::string environmentFrom;
  std::string alsoJudgedAs;
  std::vector<ReportedAccelerator> accelerators;
  std::vector<Finding> findings;
  std::vector<ReportedCheck> checks;
  std::vector<NotChecked> notChecked;
  Strings leftOut;                  ///< The same in a word or two each.
  bool requirementInDoubt = false;  ///< A required accelerator may be hidden by what could not be read.
  std::vector<Inference> inferences;
  std::vector<NpuUse> npuUse;
  std::vector<Placement> placements;
  bool comparesStacks = false;  ///< No stack was named, so each model has a placement for all that could take it.
  std::optional<CommandRecord> command;
  std::optional<ContainerNeeds> containerNeeds;
  std::string fixCommand;  ///< The command `fix` for this target. It is set if a finding is fixable.
  std::optional<Plan> plan;
  std::optional<UndoResult> undo;
  Strings logsRead;          ///< Any of kProgramLog and kKernelLog.
  std::string sameQuestion;  ///< The command that asks again.
  std::optional<BaselineOutcome> baseline;
};

int exitStatus(const Report& report, Severity failOn);

}  // namespace npu_doctor
