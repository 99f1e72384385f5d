#include "flat_writer.h"

#include <algorithm>

#include "size_limit.h"

namespace npu_doctor {

size_t FlatWriter::addRoom(size_t size, size_t alignment, size_t remainder) {
  const size_t position = bytes_.size() + (alignment + remainder - bytes_.size() % alignment) % alignment;
  checkModelSize(uint64_t{position} + size);
  bytes_.resize(position + size);
  return position;
}

void FlatWriter::set(size_t position, uint64_t value, size_t width) {
  for (size_t at = 0; at < width; ++at) bytes_[position + at] = static_cast<char>(value >> (8 * at));
}

size_t FlatWriter::vtableLike(std::string_view vtable) {
  if (const auto written = vtables_.find(vtable); written != vtables_.end()) return written->second;
  const size_t position = addRoom(vtable.size(), 2);
  put(position, vtable);
  vtables_.emplace(vtable, position);
  return position;
}

size_t FlatWriter::addTable(size_t slots) {
  FlatWriter vtable(std::string(4 + 2 * slots, '\0'));
  vtable.set(0, 4 + 2 * slots, 2);
  vtable.set(2, fieldOf(0, slots), 2);
  for (size_t slot = 0; slot < slots; ++slot) vtable.set(4 + 2 * slot, fieldOf(0, slot), 2);
  const size_t vtablePosition = vtableLike(vtable.bytes_);
  const size_t table = addRoom(fieldOf(0, slots), 4);
  set(table, table - vtablePosition);
  return table;
}

size_t FlatWriter::addList(size_t count) {
  const size_t list = addRoom(fieldOf(0, count), 4);
  set(list, count);
  return list;
}

size_t FlatWriter::addVector(std::string_view elements, size_t width, size_t alignment) {
  const size_t vector = addRoom(4 + elements.size(), alignment, alignment - 4);
  set(vector, elements.size() / width);
  put(vector + 4, elements);
  return vector;
}

size_t FlatWriter::addText(std::string_view text) {
  const size_t position = addVector(text, 1, 4);
  addRoom(1, 1);
  return position;
}

size_t FlatWriter::addIntegers(const std::vector<int32_t>& values) {
  const size_t list = addList(values.size());
  for (size_t at = 0; at < values.size(); ++at) set(fieldOf(list, at), values[at]);
  return list;
}

size_t FlatWriter::addOutside(std::string_view data) {
  const size_t position = addRoom(data.size(), kDataAlignment);
  put(position, data);
  return position;
}

ByteChain FlatWriter::finishAsChain() && {
  ByteChain vectors;
  for (const auto& [field, data] : atEnd_) {
    const uint64_t end = bytes_.size() + vectors.size();
    const size_t padding = (2 * kDataAlignment - 4 - end % kDataAlignment) % kDataAlignment;
    checkModelSize(end + padding + 4 + data.size());
    link(field, end + padding);
    FlatWriter start(std::string(padding + 4, '\0'));
    start.set(padding, data.size());
    vectors.copy(start.bytes_);
    vectors.borrow(data);
  }
  ByteChain file;
  file.copy(bytes_);
  file.append(vectors);
  return file;
}

/// The companions keep their distance from the table, and zeros fill the space between them.
size_t FlatWriter::addShallowCopy(const FlatTable& table, const std::vector<std::string_view>& companions) {
  size_t first = table.start();
  size_t end = first + table.bytes().size();
  for (const std::string_view part : companions) {
    first = std::min(first, table.positionOf(part));
    end = std::max(end, table.positionOf(part) + part.size());
  }
  const size_t vtable = vtableLike(table.vtable());
  const size_t alignment = companions.empty() ? sizeof(uint64_t) : kDataAlignment;
  const size_t room = addRoom(end - first, alignment, first % alignment);
  for (const std::string_view part : companions) put(room + table.positionOf(part) - first, part);
  const size_t copy = room + table.start() - first;
  put(copy, table.bytes());
  set(copy, copy - vtable);
  return copy;
}

size_t FlatWriter::addCopyOfField(const FlatTable& table, const FlatLayout& layout, size_t slot,
                                  UnknownFields& unknown) {
  const FlatField kind = layout[slot];
  if (kind == FlatField::Table) return addCopy(table.table(slot), layout.child(table, slot), unknown);
  if (kind == FlatField::Text) return addText(table.elements(slot, 1));
  if (kind == FlatField::Tables) {
    const size_t list = addList(table.count(slot));
    for (size_t index = 0; index < table.count(slot); ++index)
      link(fieldOf(list, index), addCopy(table.tableAt(slot, index), layout.child(table, slot), unknown));
    return list;
  }
  const size_t width = elementWidth(kind);
  return addVector(table.elements(slot, width), width,
                   kind == FlatField::Bytes ? kDataAlignment : std::max<size_t>(width, 4));
}

size_t FlatWriter::addCopy(const FlatTable& table, const FlatLayout& layout, UnknownFields& unknown) {
  const size_t copy = addShallowCopy(table, unknown.reachedFrom(table, layout));
  for (size_t slot = 0; slot < layout.fields.size(); ++slot) {
    if (!table.has(slot) || (layout[slot] != FlatField::Table && elementWidth(layout[slot]) == 0)) continue;
    link(copy + table.position(slot, 4) - table.start(), addCopyOfField(table, layout, slot, unknown));
  }
  return copy;
}

}  // namespace npu_doctor
