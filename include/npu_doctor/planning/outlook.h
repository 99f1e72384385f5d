// Foreseeing the diagnosis of a system that has not been changed yet.
#pragma once

#include <functional>

#include "npu_doctor/checks/subject.h"
#include "npu_doctor/diagnosis/report.h"

namespace npu_doctor {

/// The one path from a system to its report.
using Diagnose = std::function<Report(const Subject&)>;

/// What `check` would say about a system with changed files, once the account has logged in again.
struct Outlook {
  Report now;  ///< With the kernel as it runs, if one does.
  /// For a running board: its next boot, which is predicted as for an image.
  std::optional<Report> nextBoot = {};
};

/// The subject without all that was observed of it, which a change of files cannot be seen to affect.
Subject withoutObservations(Subject subject);

/// `changed` is the subject's root with the changes. `soc` is the one that the real system was found to have.
Outlook outlookOf(const Subject& subject, const Target& changed, const std::string& soc, const Diagnose& diagnose);

/// Null if the report has no finding of that rule and subject.
const Finding* sameFindingIn(const Report& report, const Finding& finding);
/// Whether a finding lies in the kernel's part of the stack, which only a boot sets up anew.
bool needsBoot(const Report& report, const Finding& finding);
bool isAlarm(const Finding& finding);

/// The faults that a board would still have after a reboot. `present` is the report on the board as it is.
std::vector<Finding> faultsAfterReboot(const Report& present, const Outlook& outlook, bool rebootComes);

bool isShownBy(const Outlook& outlook, const Finding& finding);
/// For a fault of a running board's kernel: whether the files give no reason to expect it again.
bool isAbsentAtNextBoot(const Outlook& outlook, const Finding& finding);
/// For the checks that fail now and that cannot be predicted, the reasons why not.
Strings checksLeftOpen(const Report& present, const Outlook& outlook);

/// Whether the changes between two outlooks end a finding.
bool isEnded(const Finding& finding, const Outlook& before, const Outlook& after);

/// A fault that the changes cause: one in a check that passed before them. A fault that they only bring to light is in
/// a check that failed or could not be made. It is null if there is none.
const Finding* faultCausedBetween(const Outlook& before, const Outlook& after);

}  // namespace npu_doctor
