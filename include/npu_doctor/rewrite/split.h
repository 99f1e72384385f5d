// Cutting a model in two parts, which run one after the other.
#pragma once

#include "npu_doctor/rewrite/piece.h"

namespace npu_doctor {

/// What an operator means for the first part.
enum class Start : uint8_t {
  Wanted,   ///< The first part is made for such operators.
  Allowed,  ///< It goes into the first part if a wanted one needs it.
  Barred
};

struct Split {
  Section first;             ///< It gives the tensors at the cut, and those of the model's outputs that it computes.
  Section second;            ///< It gives the model's other outputs, and may read the model's inputs too.
  std::vector<int32_t> cut;  ///< What the second part takes from the first.
};

/// The first part is the largest start of the model, by data flow, that holds no barred operator. No unit is cut.
/// `roles` has an entry for each operator. Throws LimitError, with the reason, if the model cannot be cut there.
Split planSplit(const ModelGraph& graph, const std::vector<Start>& roles);

/// Throws LimitError if the file has something that two parts would lose, such as further signatures.
void requireSplittableFile(std::string_view bytes, const std::string& format);

/// The name of each tensor of a TFLite or ONNX file's main graph, as a view of the bytes. Throws FormatError.
std::vector<std::string_view> tensorNamesIn(std::string_view bytes, const std::string& format);

}  // namespace npu_doctor
