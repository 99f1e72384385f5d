#include "npu_doctor/formats/model.h"

#include <fmt/format.h>

#include "npu_doctor/base/error.h"
#include "npu_doctor/formats/elf.h"
#include "npu_doctor/formats/task_bundle.h"

namespace npu_doctor {
namespace {

std::optional<ModelSummary> parseModelLibrary(std::string_view bytes) {
  const ElfSummary elf = parseElf(bytes);
  if (!elf.exportsSymbol("QnnModel_composeGraphs")) return std::nullopt;
  ModelSummary model;
  model.format = "qnn-library";
  model.architecture = machineName(elf.machine);
  return model;
}

}  // namespace

std::optional<ModelSummary> parseModel(std::string_view bytes, const std::string& name) {
  if (bytes.empty()) throw FormatError("the file is empty");
  if (bytes.starts_with("version https://git-lfs")) throw FormatError("it is a Git LFS pointer, not the model");
  if (bytes.size() >= 8 && bytes.substr(4, 4) == "TFL3") return parseTflite(bytes);
  if (bytes.size() >= 8 && bytes.substr(4, 4) == "ORTM") return ModelSummary{.format = "ort"};
  if (bytes.starts_with("LITERTLM")) return ModelSummary{.format = "litertlm"};
  // A few bytes of padding may come before the archive.
  if (hasText(bytes.substr(0, 16), "PK\3\4") && globMatches("*.task", lower(name))) return parseTaskBundle(bytes);
  if (bytes.starts_with("PK\3\4") &&
      (hasText(bytes.substr(0, 4096), "dlc.metadata") || globMatches("*.dlc", lower(name)))) {
    return parseDlc(bytes);
  }
  if (bytes.size() >= 8 && bytes.starts_with(std::string_view("\0\0\0\2\0\0\0", 7))) return parseQnnContext(bytes);
  // Of these, only the format is known: their layouts are not published.
  if (bytes.starts_with("RKNN")) return ModelSummary{.format = "rknn"};
  if (bytes.starts_with("\1HEF")) return ModelSummary{.format = "hef"};
  if (isElf(bytes)) return parseModelLibrary(bytes);
  // ONNX has no magic number, but writers start with the small integer field ir_version.
  const bool likeOnnx = bytes.size() > 2 && bytes[0] == '\x08' && bytes[1] > 0 && bytes[1] < 32 &&
                        contains(std::string_view("\x12\x1a\x22\x28\x32\x3a"), bytes[2]);
  if (likeOnnx || globMatches("*.onnx", lower(name))) return parseOnnx(bytes);
  if (globMatches("*.tflite|*.dlc", lower(name))) {
    throw FormatError(fmt::format("it does not start as a {} file does", lower(name.substr(name.rfind('.')))));
  }
  return std::nullopt;
}

}  // namespace npu_doctor
