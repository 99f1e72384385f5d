#include "npu_doctor/selftest/artifacts.h"

#include "npu_doctor/base/pattern.h"

namespace npu_doctor {

Optimisation optimisationOfArtifacts(const Target& root, const std::string& folder, const ModelGraph& source) {
  if (folder.empty()) return Optimisation::Default;
  const std::string notes = root.text(folder + "/onnxrtMetaData.txt").valueOr();
  auto compiled = Pattern(R"(numGraphNodes=(?P<count>\d+))").search(notes);
  // ONNX Runtime turns Constant nodes into weights even if it does not optimise.
  const uint64_t nodes =
      std::ranges::count_if(source.operators, [](const GraphOperator& step) { return step.type != "Constant"; });
  // If the compiler saw every node of the source, then optimising was off or found nothing to do.
  const bool sawEveryNode = compiled && parseNumber(compiled->captures["count"]) == nodes;
  return sawEveryNode ? Optimisation::Off : Optimisation::Default;
}

}  // namespace npu_doctor
