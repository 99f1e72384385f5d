#include "npu_doctor/planning/outlook.h"

#include "npu_doctor/actions/written_files.h"
#include "npu_doctor/system/access/login.h"
#include "npu_doctor/system/access/service.h"
#include "npu_doctor/target/memory.h"

namespace npu_doctor {
namespace {

/// Variables that the user gave with --env are the program's own, whatever a login sets.
Strings pinnedVariables(const Question& question) {
  Strings names;
  for (const TypedOption& option : question.typed.options) {
    for (const std::string& value : option.name == "--env" ? option.values : Strings())
      names.push_back(value.substr(0, value.find('=')));
  }
  return names;
}

/// The account's own files are read later, and may set the same variables again.
Variables afterProfileOfFixes(const Account& account, const Target& changed) {
  const std::string fixes = changed.text(kProfileOfFixes).valueOr();
  Variables environment = account.environment;
  if (fixes.empty()) return environment;
  Variables atEnd = afterProfile(fixes, environment);
  const std::string home = findAccount(changed, account.name).value_or(account).variable("HOME").value_or("/root");
  for (const char* name : {".profile", ".bash_profile", ".bashrc"})
    atEnd = afterProfile(changed.text(joinPath(home, name)).valueOr(), std::move(atEnd));
  for (const auto& [name, value] : afterProfile(fixes, {})) environment[name] = atEnd[name];
  return environment;
}

Account afterNewLogin(Account account, const Target& changed, const Strings& pinned) {
  const Variables before = account.environment;
  if (!account.unit.empty()) {
    account = readService(changed, account.unit).account;
  } else {
    for (const uint32_t group : findAccount(changed, account.name).value_or(account).groups)
      addOnce(account.groups, group);
    account.environment = afterProfileOfFixes(account, changed);
  }
  for (const std::string& name : pinned) {
    if (before.contains(name)) account.environment[name] = before.at(name);
  }
  return account;
}

/// Only the firmware's part of /sys stays, since it tells which of the DTBs on the disk is this board's.
Subject atNextBoot(Subject subject, const std::string& soc) {
  SystemParts& parts = subject.parts;
  Target state(std::make_shared<MemoryFileSystem>());
  const Target running = parts.state.ignoringErrors();
  if (running.is(FileKind::Directory, "/sys/firmware"))
    state = state.withMount("/sys/firmware", running.below("/sys/firmware").fileSystem());
  parts.state = state;
  parts.kernelLog = {};
  parts.udev = {};
  subject.question.soc = soc;
  return subject;
}

const ReportedCheck* checkIn(const Report& report, const std::string& id) {
  const auto found = std::ranges::find(report.checks, id, &ReportedCheck::id);
  return found == report.checks.end() ? nullptr : &*found;
}

bool hasStatus(const Report& report, const std::string& id, Status status) {
  const ReportedCheck* check = checkIn(report, id);
  return check != nullptr && check->status == status;
}

/// A script may give a node its group at boot, which no prediction from the udev rules can see.
bool showsPermissionsOf(const Report& present, const Finding& predicted) {
  return predicted.area == Area::Permission && std::ranges::any_of(present.findings, [&](const Finding& seen) {
           return seen.area == Area::Permission && contains(seen.checks, predicted.checks.front());
         });
}

/// Whether a fault that is predicted for the next boot is to be believed. A running board knows better than a
/// prediction, so that counts only where the board shows nothing good, or where a reboot takes the good away.
bool isBelieved(const Report& present, const Report& nextBoot, const Finding& predicted, bool rebootComes) {
  if (predicted.checks.empty() || showsPermissionsOf(present, predicted)) return false;
  // A note on the running board, such as a list of overlays that has been spoilt since the boot, becomes a fault.
  if (needsBoot(nextBoot, predicted) && sameFindingIn(present, predicted) != nullptr) return true;
  const std::string& root = predicted.checks.front();
  if (hasStatus(present, root, Status::Pass))
    return rebootComes && predicted.area == Area::KernelModule && predicted.hasActions();
  // A driver that does not run tells no version, but its file does.
  if (!needsBoot(nextBoot, predicted))
    return rebootComes && predicted.area == Area::Version && !hasStatus(present, root, Status::Fail);
  return std::ranges::any_of(predicted.checks,
                             [&](const std::string& id) { return hasStatus(present, id, Status::Fail); });
}

bool haveSameRoot(const Finding& one, const Finding& other) {
  return one.rule == other.rule || one.checks.front() == other.checks.front() ||
         (one.area == other.area && one.subject == other.subject);
}

const Finding* faultCausedIn(const Report& before, const Report& after) {
  for (const Finding& finding : after.findings) {
    const bool isNew = isAlarm(finding) && !finding.checks.empty() && sameFindingIn(before, finding) == nullptr;
    if (isNew && hasStatus(before, finding.checks.front(), Status::Pass)) return &finding;
  }
  return nullptr;
}

}  // namespace

Subject withoutObservations(Subject subject) {
  subject.observed = {};
  subject.log.reset();
  subject.kept = {.assumed = subject.kept.assumed};
  subject.parts.active = false;
  return subject;
}

Outlook outlookOf(const Subject& subject, const Target& changed, const std::string& soc, const Diagnose& diagnose) {
  Subject later = withoutObservations(subject);
  SystemParts& parts = later.parts;
  parts.root = changed;
  const Strings pinned = pinnedVariables(subject.question);
  parts.account = afterNewLogin(parts.account, changed, pinned);
  if (parts.invoker) parts.invoker = afterNewLogin(*parts.invoker, changed, pinned);
  Outlook outlook{diagnose(later)};
  if (isRunning(parts.state.ignoringErrors())) outlook.nextBoot = diagnose(atNextBoot(later, soc));
  return outlook;
}

const Finding* sameFindingIn(const Report& report, const Finding& finding) {
  const auto found = std::ranges::find_if(report.findings, [&](const Finding& other) {
    return other.rule == finding.rule && other.subject == finding.subject;
  });
  return found == report.findings.end() ? nullptr : &*found;
}

bool needsBoot(const Report& report, const Finding& finding) {
  const ReportedCheck* check = finding.checks.empty() ? nullptr : checkIn(report, finding.checks.front());
  return check != nullptr && check->stage <= Stage::Memory;
}

bool isAlarm(const Finding& finding) { return finding.severity > Severity::Info && !finding.isWaived(); }

std::vector<Finding> faultsAfterReboot(const Report& present, const Outlook& outlook, bool rebootComes) {
  std::vector<Finding> faults;
  for (const Finding& finding : outlook.now.findings) {
    // What the running kernel makes of files that have changed under it is over after the reboot.
    const bool isPassing =
        outlook.nextBoot && needsBoot(outlook.now, finding) && sameFindingIn(present, finding) == nullptr;
    if (isAlarm(finding) && !finding.checks.empty() && !isPassing) faults.push_back(finding);
  }
  if (!outlook.nextBoot) return faults;
  for (const Finding& finding : outlook.nextBoot->findings) {
    if (!isAlarm(finding) || !isBelieved(present, *outlook.nextBoot, finding, rebootComes)) continue;
    if (std::ranges::none_of(faults, [&](const Finding& known) { return haveSameRoot(known, finding); }))
      faults.push_back(finding);
  }
  return faults;
}

bool isShownBy(const Outlook& outlook, const Finding& finding) {
  return sameFindingIn(outlook.now, finding) != nullptr ||
         (outlook.nextBoot && sameFindingIn(*outlook.nextBoot, finding) != nullptr);
}

bool isAbsentAtNextBoot(const Outlook& outlook, const Finding& finding) {
  return outlook.nextBoot && needsBoot(outlook.now, finding) && sameFindingIn(*outlook.nextBoot, finding) == nullptr &&
         !hasStatus(*outlook.nextBoot, finding.checks.front(), Status::Fail);
}

Strings checksLeftOpen(const Report& present, const Outlook& outlook) {
  Strings open;
  if (!outlook.nextBoot) return open;
  for (const ReportedCheck& check : outlook.nextBoot->checks) {
    if (check.status == Status::Unknown && check.stage <= Stage::Memory && hasStatus(present, check.id, Status::Fail))
      addOnce(open, check.detail);
  }
  return open;
}

bool isEnded(const Finding& finding, const Outlook& before, const Outlook& after) {
  if (before.nextBoot && sameFindingIn(*before.nextBoot, finding) != nullptr)
    return sameFindingIn(*after.nextBoot, finding) == nullptr;
  if (sameFindingIn(after.now, finding) == nullptr) return true;
  // Only a running board shows this fault, and only a boot can end it.
  return isAbsentAtNextBoot(after, finding);
}

const Finding* faultCausedBetween(const Outlook& before, const Outlook& after) {
  const Finding* caused = faultCausedIn(before.now, after.now);
  if (!before.nextBoot) return caused;
  if (caused != nullptr && !needsBoot(after.now, *caused)) return caused;
  return faultCausedIn(*before.nextBoot, *after.nextBoot);
}

}  // namespace npu_doctor
