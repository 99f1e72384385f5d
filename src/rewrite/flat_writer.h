// Writing FlatBuffers from the front: a table comes first, and is linked to what it holds once that has been added.
#pragma once

#include <string>

#include "npu_doctor/rewrite/byte_chain.h"
#include "unknown_fields.h"

namespace npu_doctor {

/// Each function that adds something returns its position, and throws LimitError if the file grows too large.
class FlatWriter {
 public:
  explicit FlatWriter(std::string start) : bytes_(std::move(start)) {}

  /// A table whose fields are all there, and 32 bits wide.
  size_t addTable(size_t slots);
  static size_t fieldOf(size_t table, size_t slot) { return table + 4 + 4 * slot; }
  /// A vector of offsets, whose elements are found with fieldOf too.
  size_t addList(size_t count);
  size_t addVector(std::string_view elements, size_t width, size_t alignment);
  size_t addText(std::string_view text);
  size_t addIntegers(const std::vector<int32_t>& values);
  /// Bytes that are not part of any table, aligned as weights are.
  size_t addOutside(std::string_view data);
  /// A table of another file, with everything beneath it.
  size_t addCopy(const FlatTable& table, const FlatLayout& layout, UnknownFields& unknown);

  /// A vector of bytes for this field, which finishAsChain puts after everything else. It is not copied.
  void addBytesAtEnd(size_t field, std::string_view data) { atEnd_.emplace_back(field, data); }

  void set(size_t position, uint64_t value, size_t width = 4);
  void link(size_t field, size_t target) { set(field, target - field); }

  /// It is valid until something is added.
  [[nodiscard]] FlatTable tableAt(size_t position) const { return {bytes_, position}; }
  std::string finish() && { return std::move(bytes_); }
  ByteChain finishAsChain() &&;

  static constexpr size_t kDataAlignment = 16;

 private:
  /// Adds zeros, at a position that leaves this remainder when it is divided by the alignment.
  size_t addRoom(size_t size, size_t alignment, size_t remainder = 0);
  void put(size_t position, std::string_view data) { bytes_.replace(position, data.size(), data); }
  size_t vtableLike(std::string_view vtable);
  size_t addShallowCopy(const FlatTable& table, const std::vector<std::string_view>& companions);
  size_t addCopyOfField(const FlatTable& table, const FlatLayout& layout, size_t slot, UnknownFields& unknown);

  std::string bytes_;
  std::map<std::string, size_t, std::less<>> vtables_;
  std::vector<std::pair<size_t, std::string_view>> atEnd_;
};

}  // namespace npu_doctor
