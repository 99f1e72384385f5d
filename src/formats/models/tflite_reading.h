// What the readers of TFLite files share.
#pragma once

#include "npu_doctor/base/error.h"
#include "npu_doctor/formats/graph.h"
#include "tflite_generated.h"

namespace npu_doctor {

/// The root table, once it is known that reading it takes time and memory in proportion to the file's size. Throws
/// FormatError.
const tflite::Model& verifiedTflite(std::string_view bytes);

/// A name from the file, cut to a length that a report can show.
std::string shortText(const flatbuffers::String* text);

/// One graph by itself, with the file's own numbers. Throws FormatError.
ModelGraph readTfliteSubgraph(std::string_view bytes, const tflite::Model& file, uint32_t number);

/// The options of an operator, as the table that its type calls for. It is null if there are none. Throws FormatError.
template <class Options>
const Options* verifiedOptions(std::string_view bytes, const tflite::Opaque* stored) {
  const auto* options = reinterpret_cast<const Options*>(stored);
  const size_t size = std::min<size_t>(bytes.size(), FLATBUFFERS_MAX_BUFFER_SIZE - 1);
  flatbuffers::Verifier verifier(reinterpret_cast<const uint8_t*>(bytes.data()), size, 1, 1, false);
  if (!verifier.VerifyTable(options)) throw FormatError("the file is corrupt: an operator's options point outside it");
  return options;
}

/// Numbers in the schema's unions BuiltinOptions and BuiltinOptions2.
inline constexpr uint8_t kIfOptions = 92, kWhileOptions = 93;
inline constexpr uint8_t kStablehloWhileOptions = 15, kCompositeOptions = 21, kCaseOptions = 23;

}  // namespace npu_doctor
