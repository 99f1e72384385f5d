#include "npu_doctor/formats/task_bundle.h"

#include "npu_doctor/base/bytes.h"

namespace npu_doctor {
namespace {

struct BundledFile {
  std::string name;
  std::string_view bytes;
};

uint32_t zipNumber16(std::string_view zip, uint64_t at) {
  const std::string_view bytes = bytesAt(zip, at, 2);
  return static_cast<uint8_t>(bytes[0]) | static_cast<uint32_t>(static_cast<uint8_t>(bytes[1])) << 8U;
}

/// The members that are not compressed, as views. MediaPipe maps its models from the archive, so it takes no others,
/// and a model of gigabytes need not be copied.
std::vector<BundledFile> storedMembersOf(std::string_view zip) {
  constexpr size_t kEndSize = 22;
  constexpr size_t kLongestComment = 0xffff;
  constexpr size_t kEntrySize = 46;
  constexpr size_t kLocalHeaderSize = 30;
  constexpr uint32_t kSeeZip64 = 0xffffffff;
  const size_t tail = zip.size() - std::min(zip.size(), kEndSize + kLongestComment);
  const size_t endInTail = zip.substr(tail).rfind("PK\5\6");
  if (endInTail == std::string_view::npos) throw FormatError("the ZIP archive is truncated: its directory is missing");
  const size_t end = tail + endInTail;
  const uint64_t size = littleEndian32(zip, end + 12);
  const uint64_t start = littleEndian32(zip, end + 16);
  if (start == kSeeZip64) return {};
  if (start + size > end) throw FormatError("the ZIP archive is damaged: its directory lies outside it");
  // Padding before the archive aligns the models, and the offsets need not count it.
  const uint64_t padding = bytesAt(zip, start, 4) == "PK\1\2" ? 0 : end - size - start;
  std::vector<BundledFile> members;
  uint64_t total = 0;
  for (uint64_t at = start + padding; bytesAt(zip, at, 4) == "PK\1\2";) {
    const std::string_view name = bytesAt(zip, at + kEntrySize, zipNumber16(zip, at + 28));
    const uint32_t length = littleEndian32(zip, at + 20);
    const uint32_t offset = littleEndian32(zip, at + 42);
    if (length == kSeeZip64 || offset == kSeeZip64) return {};
    if (zipNumber16(zip, at + 10) == 0) {
      const uint64_t header = offset + padding;
      const uint64_t data = header + kLocalHeaderSize + zipNumber16(zip, header + 26) + zipNumber16(zip, header + 28);
      members.push_back({std::string(name.substr(0, 200)), bytesAt(zip, data, length)});
      total += length;
    }
    at += kEntrySize + name.size() + zipNumber16(zip, at + 30) + zipNumber16(zip, at + 32);
  }
  if (total > zip.size()) throw FormatError("the ZIP archive is damaged: its members overlap");
  return members;
}

std::vector<BundledFile> modelsInBundle(std::string_view zip, int depth = 0) {
  constexpr int kDeepest = 4;
  std::vector<BundledFile> models;
  for (BundledFile& member : storedMembersOf(zip)) {
    if (member.bytes.size() >= 8 && member.bytes.substr(4, 4) == "TFL3") {
      models.push_back(std::move(member));
    } else if (member.name.ends_with(".task") && depth < kDeepest) {
      for (const BundledFile& inner : modelsInBundle(member.bytes, depth + 1))
        models.push_back({member.name + "/" + inner.name, inner.bytes});
    }
  }
  return models;
}

}  // namespace

ModelSummary parseTaskBundle(std::string_view bytes) {
  ModelSummary all{.format = "task"};
  for (const BundledFile& member : modelsInBundle(bytes)) {
    const ModelSummary one = parseTflite(member.bytes);
    all.format = one.format;
    all.members.push_back(member.name);
    if (all.builtWith.empty()) all.builtWith = one.builtWith;
    if (!one.unreadableAs.empty()) all.unreadableAs = one.unreadableAs;
    // One model that is not quantised is enough to trouble an NPU.
    if (all.precision.empty() || (all.precision == "integer" && !one.precision.empty())) all.precision = one.precision;
    all.perChannel = all.perChannel || one.perChannel;
    all.controlFlow = all.controlFlow || one.controlFlow;
    append(all.dynamicInputs, one.dynamicInputs);
    for (const std::string& name : one.customOperators) addOnce(all.customOperators, name);
  }
  return all;
}

ModelGraph readWholeTaskBundle(std::string_view bytes) {
  const std::vector<BundledFile> models = modelsInBundle(bytes);
  if (models.empty()) throw FormatError("the archive holds no TFLite model");
  ModelGraph whole = readWholeTflite(models.front().bytes);
  whole.isRenumbered = true;
  for (size_t at = 1; at < models.size(); ++at) {
    ModelGraph added = readWholeTflite(models[at].bytes);
    for (FurtherGraph& further : added.furtherGraphs) further.name += " of " + models[at].name;
    appendGraph(whole, std::move(added), {models[at].name});
  }
  return whole;
}

}  // namespace npu_doctor
