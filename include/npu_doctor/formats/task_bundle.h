// MediaPipe's .task files, which are ZIP archives of TFLite models and of further such archives.
#pragma once

#include "npu_doctor/formats/graph.h"

namespace npu_doctor {

/// Describes the TFLite models in it together. The format is `task` if there is none. Throws FormatError.
ModelSummary parseTaskBundle(std::string_view bytes);
/// The first model gives the main graph, and the others follow as further graphs. Throws FormatError.
ModelGraph readWholeTaskBundle(std::string_view bytes);

}  // namespace npu_doctor
