#pragma once

#include "npu_doctor/engine/decide.h"

namespace npu_doctor {

// These rules speak of a log as a whole, so no check or signature raises them.
inline constexpr std::string_view kHarmlessLinesRule = "log.harmless-lines";
inline constexpr std::string_view kUnrecognisedLogRule = "log.unrecognised";
inline constexpr std::string_view kBoardDisagreesRule = "log.board-disagrees";

/// The first step of ranking. Each claim that counts confirms a proposed cause, or becomes a cause of its own.
/// The cause that accounts for the log gets the lines that follow from it.
std::vector<Cause> weighLogs(const RuleSet& ruleSet, const View& view, Proposals proposals);

}  // namespace npu_doctor
