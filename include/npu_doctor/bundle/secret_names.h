#pragma once

#include "npu_doctor/bundle/bundle.h"
#include "npu_doctor/bundle/privacy.h"

namespace npu_doctor {

/// A filter that knows the secrets in a subject's variables, in its command lines and in the paths that were traced.
SecretFilter filterKnowingSecretsOf(const Subject& subject);

/// A secret may be part of a path. It is replaced in the same way everywhere, so the path still leads to its file.
void scrubPaths(const Scrubber& scrubber, Bundle& bundle);

}  // namespace npu_doctor
