#include "unknown_fields.h"

#include <algorithm>
#include <set>

#include "npu_doctor/base/bytes.h"

namespace npu_doctor {
namespace {

/// Where the word at a position leads if it is an offset. Zero if it cannot be one.
size_t possibleTarget(std::string_view file, size_t position) {
  if (position % 4 != 0 || position + 4 > file.size()) return 0;
  const uint64_t target = position + uint64_t{littleEndian32(file, position)};
  return target > position && target % 4 == 0 && target + 4 <= file.size() ? target : 0;
}

/// The vtable of what starts at the position, if that can be a table. Empty otherwise.
std::string_view possibleVtable(std::string_view file, size_t position) {
  const uint64_t start = static_cast<int64_t>(position) - static_cast<int32_t>(littleEndian32(file, position));
  if (start % 2 != 0 || start > file.size() - 4) return {};
  const size_t size = littleEndian32(file, start) & UINT16_MAX;
  const size_t tableSize = littleEndian32(file, start) >> 16U;
  // No field is wider than eight bytes, and no table of a model comes near to a hundred of them.
  const bool plausible = size >= 4 && size % 2 == 0 && size <= 200 && tableSize >= 4 && tableSize <= 8 * size;
  return plausible ? file.substr(start, size) : std::string_view();
}

}  // namespace

void UnknownFields::addKnownPartsOf(const FlatTable& table, const FlatLayout& layout) {
  const size_t vtable = table.positionOf(table.vtable());
  known_[vtable] = {vtable + table.vtable().size(), true};
  // A table's stated size may include the first bytes of its neighbour.
  size_t lastField = table.start();
  for (size_t slot = 0; slot < table.slots(); ++slot) lastField = std::max(lastField, table.position(slot));
  known_[table.start()] = {lastField + 1, false};
  for (size_t slot = 0; slot < layout.fields.size(); ++slot) {
    if (elementWidth(layout[slot]) == 0 || !table.has(slot)) continue;
    const std::string_view elements = table.elements(slot, elementWidth(layout[slot]));
    const size_t first = table.positionOf(elements);
    const bool isText = layout[slot] == FlatField::Text;
    known_[first - 4] = {first + elements.size() + (isText ? 1 : 0), isText};
  }
}

void UnknownFields::mapKnownParts() {
  forEachTable(root_, layout_,
               [&](const FlatTable& table, const FlatLayout& layout) { addKnownPartsOf(table, layout); });
  for (const std::string_view data : outside_)
    known_[root_.positionOf(data)] = {root_.positionOf(data) + data.size(), false};
}

std::string_view UnknownFields::shareableAt(size_t position) const {
  const auto part = known_.find(position);
  if (part == known_.end() || !part->second.shareable) return {};
  return root_.file().substr(position, part->second.end - position);
}

std::string_view UnknownFields::unknownFrom(size_t position) const {
  const auto next = known_.upper_bound(position);
  if (next != known_.begin() && std::prev(next)->second.end > position) return {};
  return root_.file().substr(position, (next == known_.end() ? root_.file().size() : next->first) - position);
}

std::string_view UnknownFields::vtableFor(size_t table) const {
  const std::string_view vtable = possibleVtable(root_.file(), table);
  if (vtable.size() < 4) return {};
  const size_t start = root_.positionOf(vtable);
  return shareableAt(start).size() == vtable.size() || unknownFrom(start).size() >= vtable.size() ? vtable
                                                                                                  : std::string_view();
}

std::string_view UnknownFields::objectAt(size_t position) const {
  const std::string_view room = unknownFrom(position);
  if (room.size() < 4) return {};
  const std::string_view vtable = vtableFor(position);
  const uint64_t asTable = vtable.empty() ? 0 : littleEndian32(vtable, 0) >> 16U;
  // A vector does not say how wide its elements are, so the widest that fit are assumed. A string ends in a NUL.
  const uint64_t count = littleEndian32(room, 0);
  uint64_t asVector = 0;
  for (const uint64_t width : {1, 2, 4, 8}) {
    if (4 + count * width <= room.size()) asVector = 4 + count * width + 1;
  }
  return room.substr(0, std::max(asTable, asVector));
}

std::vector<std::string_view> UnknownFields::reachedFrom(const FlatTable& table, const FlatLayout& layout) {
  const std::string_view file = table.file();
  std::vector<size_t> pending;
  for (size_t slot = layout.fields.size(); slot < table.slots(); ++slot) {
    if (table.has(slot) && possibleTarget(file, table.position(slot)) != 0) pending.push_back(table.position(slot));
  }
  if (!pending.empty() && known_.empty()) mapKnownParts();
  std::vector<std::string_view> parts;
  std::set<size_t> seen;
  while (!pending.empty()) {
    const size_t target = possibleTarget(file, pending.back());
    pending.pop_back();
    if (target == 0 || !seen.insert(target).second) continue;
    parts.push_back(shareableAt(target));
    const std::string_view object = objectAt(target);
    if (object.empty()) continue;
    parts.push_back(object);
    parts.push_back(vtableFor(target));
    for (size_t word = 4; word + 4 <= object.size(); word += 4) pending.push_back(target + word);
  }
  std::erase_if(parts, [](std::string_view part) { return part.empty(); });
  return parts;
}

}  // namespace npu_doctor
