#include "flat_table.h"

#include "npu_doctor/base/bytes.h"

namespace npu_doctor {
namespace {

uint64_t numberAt(std::string_view bytes, uint64_t position, size_t width) {
  return __builtin_bswap64(bigEndian(bytesAt(bytes, position, width))) >> (64 - 8 * width);
}

size_t followed(std::string_view file, size_t position) {
  const uint32_t offset = littleEndian32(file, position);
  return position + bytesAt(file, position, offset).size();
}

}  // namespace

FlatTable::FlatTable(std::string_view file, size_t start) : file_(file), start_(start) {
  const uint64_t vtable = static_cast<int64_t>(start) - static_cast<int32_t>(littleEndian32(file, start));
  vtable_ = bytesAt(file, vtable, numberAt(file, vtable, 2));
  if (vtable_.size() < 4 || bytes().size() < 4) throw FormatError("the file is corrupt: a table is too short");
}

FlatTable FlatTable::rootOf(std::string_view file) { return {file, followed(file, 0)}; }

// Some writers share a vtable between tables whose padding differs, so the size may reach past the file's end.
std::string_view FlatTable::bytes() const { return file_.substr(start_, numberAt(vtable_, 2, 2)); }

size_t FlatTable::position(size_t slot, size_t width) const {
  const size_t offset = slot < slots() ? numberAt(vtable_, 4 + 2 * slot, 2) : 0;
  if (offset == 0) return 0;
  if (offset < 4 || offset + width > bytes().size())
    throw FormatError("the file is corrupt: a field lies outside its table");
  return start_ + offset;
}

uint64_t FlatTable::number(size_t slot, size_t width) const {
  return has(slot) ? numberAt(file_, position(slot, width), width) : 0;
}

std::string_view FlatTable::elements(size_t slot, size_t width) const {
  if (!has(slot)) return {};
  const size_t vector = followed(file_, position(slot, 4));
  return bytesAt(file_, vector + 4, uint64_t{littleEndian32(file_, vector)} * width);
}

FlatTable FlatTable::table(size_t slot) const { return {file_, followed(file_, position(slot, 4))}; }

FlatTable FlatTable::tableAt(size_t slot, size_t index) const {
  if (index >= count(slot)) throw FormatError("the file is corrupt: an index is out of range");
  return {file_, followed(file_, positionOf(elements(slot, 4)) + 4 * index)};
}

std::vector<int32_t> FlatTable::integers(size_t slot) const {
  const std::string_view all = elements(slot, 4);
  std::vector<int32_t> values;
  for (size_t at = 0; at < all.size(); at += 4) values.push_back(static_cast<int32_t>(littleEndian32(all, at)));
  return values;
}

}  // namespace npu_doctor
