// What must be known of a FlatBuffers table to copy it: which of its fields point elsewhere, and which are indices.
#pragma once

#include <functional>

#include "flat_table.h"

namespace npu_doctor {

enum class FlatField : char {
  Number = '.',
  Text = 's',
  Bytes = '1',
  Shorts = '2',
  Words = '4',
  Longs = '8',
  Table = 'o',
  Tables = 'O',
  // The rest are 32-bit indices into the model's lists, or vectors of them.
  Tensor = 't',
  Tensors = 'T',
  Graph = 'g',
  Graphs = 'G',
  Code = 'c',
  Buffer = 'b',
  DebugEntry = 'd'
};

struct FlatLayout {
  /// A FlatField for each slot. A file from a later schema may have more.
  std::string_view fields;
  /// The layout of the table or tables in a slot.
  FlatLayout (*child)(const FlatTable& parent, size_t slot) = nullptr;

  [[nodiscard]] FlatField operator[](size_t slot) const { return static_cast<FlatField>(fields[slot]); }
};

/// The width of a vector's elements. Zero if the field is not a vector or a string.
size_t elementWidth(FlatField kind);

/// Visits the table and all tables beneath it.
void forEachTable(const FlatTable& table, const FlatLayout& layout,
                  const std::function<void(const FlatTable&, const FlatLayout&)>& visit);

struct FlatIndex {
  FlatField kind;   ///< One of those for a single index.
  size_t position;  ///< Zero if the field is absent, which stands for the value zero.
  int32_t value;
};

/// The indices in the table and in all tables beneath it.
std::vector<FlatIndex> indicesIn(const FlatTable& table, const FlatLayout& layout);

}  // namespace npu_doctor
