#include "flat_writer.h"
#include "npu_doctor/base/bytes.h"
#include "npu_doctor/rewrite/piece.h"
#include "tflite_layouts.h"

namespace npu_doctor {

std::string withMoreOutputs(std::string_view tflite, const std::vector<int32_t>& tensors) {
  using namespace tflite_layout;
  if (bytesAt(tflite, 4, 4) != "TFL3") throw FormatError("the file is not a TFLite model");
  const FlatTable graph = FlatTable::rootOf(tflite).tableAt(kGraphs, 0);
  if (!graph.has(kOutputs)) throw FormatError("the file is corrupt: its graph has no outputs");
  std::vector<int32_t> outputs = graph.integers(kOutputs);
  for (const int32_t number : tensors) {
    if (number < 0 || static_cast<size_t>(number) >= graph.count(kTensors))
      throw FormatError("the model has no tensor " + std::to_string(number));
    outputs.push_back(number);
  }
  // The longer list goes at the end, because weights and an appended archive are found by their place in the file.
  FlatWriter writer{std::string(tflite)};
  writer.link(graph.position(kOutputs, 4), writer.addIntegers(outputs));
  return std::move(writer).finish();
}

}  // namespace npu_doctor
