#pragma once

#include "npu_doctor/base/text.h"

namespace npu_doctor {

/// A layer with weights.
struct Layer {
  std::string name;
  bool dense = false;
  uint64_t inputs = 0;   ///< Of a dense layer; of a convolution, its filter's width times height.
  uint64_t outputs = 0;  ///< Or output channels.
};

struct ModelTensor {
  std::string name;
  std::vector<int64_t> shape;
};

/// The structure of a model. Weights are never read.
struct ModelSummary {
  std::string format;  ///< tflite, onnx, dlc, qnn-context, qnn-library, tidl, rknn, hef, ort, task or litertlm.
  std::string
      unreadableAs;       ///< The format's version, if it is one whose layout is not known; then nothing below is set.
  std::string precision;  ///< float, hybrid or integer; empty if there is nothing to tell it by.
  bool perChannel = false;
  bool controlFlow = false;
  Strings dynamicInputs;
  Strings customOperators;
  std::string builtWith;     ///< The version of the tools that compiled it.
  std::string architecture;  ///< What it was compiled for.
  std::string vtcmMegabytes;
  std::vector<Layer> layers;
  std::vector<ModelTensor> activations;
  Strings members;  ///< If the file is an archive, the models in it. The rest describes them together.
};

// Each throws FormatError on a truncated or corrupt file.
ModelSummary parseTflite(std::string_view bytes);
ModelSummary parseOnnx(std::string_view bytes);
ModelSummary parseDlc(std::string_view bytes);
ModelSummary parseQnnContext(std::string_view bytes);

/// Recognises the format by content; the name only decides what a file that is not recognised should have been.
/// Empty if it is of no known format. Throws FormatError.
std::optional<ModelSummary> parseModel(std::string_view bytes, const std::string& name);

}  // namespace npu_doctor
