#pragma once

#include "npu_doctor/diagnosis/comparison.h"
#include "npu_doctor/diagnosis/fleet_summary.h"
#include "npu_doctor/diagnosis/report.h"
#include "npu_doctor/diagnosis/saved_report.h"
#include "npu_doctor/privacy/secret_filter.h"

namespace npu_doctor {

// These clean what an output quotes from a system: its command lines, its variables and lines of its files.

void removeSecrets(const SecretFilter& filter, Report& report);
/// A baseline may have been made with --keep-private, and a later report repeats those of its findings that are fixed.
void removeSecrets(const SecretFilter& filter, SavedReport& report);
/// The steps quote lines of the target's files. The changes themselves are never shown, and stay whole.
void removeSecrets(const SecretFilter& filter, Plan& plan);
void removeSecrets(const SecretFilter& filter, Comparison& comparison);
/// The reports that it sums up may have been made with --keep-private.
void removeSecrets(const SecretFilter& filter, FleetSummary& summary);

}  // namespace npu_doctor
