#pragma once

#include <optional>

#include "npu_doctor/probes/probe.h"
#include "npu_doctor/system/system.h"

namespace npu_doctor {

inline const Reason kConfinedReason = {"confined", "a service's or container's device policy refuses it", Origin::Own};
inline const Term kPolicyFact = {"policy", "the setting that closes that policy"};

/// The failure, or the unknown, if the account's device policy stands between it and a node.
std::optional<Outcome> refusalByPolicy(const System& system, const std::string& node, bool writing);

}  // namespace npu_doctor
