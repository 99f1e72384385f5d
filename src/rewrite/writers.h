// The writer of each format. chainPiece has checked the piece against the graph before it calls one.
#pragma once

#include <set>

#include "npu_doctor/rewrite/piece.h"

namespace npu_doctor {

/// The results of these operators.
std::set<int32_t> tensorsComputedBy(const ModelGraph& graph, const std::vector<size_t>& operators);

ChainedPiece writeTflitePiece(const SourceModel& source, const Piece& piece);
ChainedPiece writeOnnxPiece(const SourceModel& source, const Piece& piece);

}  // namespace npu_doctor
