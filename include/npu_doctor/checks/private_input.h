#pragma once

#include "npu_doctor/checks/subject.h"
#include "npu_doctor/privacy/secret_filter.h"

namespace npu_doctor {

/// The filter for all that is said about a subject. It knows the secrets of its environment and its command.
SecretFilter secretFilterFor(const Question& question, const SystemParts* parts = nullptr);

// Secrets are taken out before the diagnosis, because rules build their sentences and commands from a line's captures.

void removeSecrets(const SecretFilter& filter, Hit& hit);
void removeSecrets(const SecretFilter& filter, ScannedLog& log);
void removeSecrets(const SecretFilter& filter, TypedQuestion& typed);

}  // namespace npu_doctor
