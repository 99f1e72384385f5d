#include "flat_layout.h"

namespace npu_doctor {

size_t elementWidth(FlatField kind) {
  switch (kind) {
    case FlatField::Text:
    case FlatField::Bytes:
      return 1;
    case FlatField::Shorts:
      return 2;
    case FlatField::Words:
    case FlatField::Tables:
    case FlatField::Tensors:
    case FlatField::Graphs:
      return 4;
    case FlatField::Longs:
      return 8;
    default:
      return 0;
  }
}

void forEachTable(const FlatTable& table, const FlatLayout& layout,
                  const std::function<void(const FlatTable&, const FlatLayout&)>& visit) {
  visit(table, layout);
  for (size_t slot = 0; slot < layout.fields.size(); ++slot) {
    if (layout[slot] == FlatField::Table && table.has(slot))
      forEachTable(table.table(slot), layout.child(table, slot), visit);
    if (layout[slot] != FlatField::Tables) continue;
    for (size_t index = 0; index < table.count(slot); ++index)
      forEachTable(table.tableAt(slot, index), layout.child(table, slot), visit);
  }
}

std::vector<FlatIndex> indicesIn(const FlatTable& table, const FlatLayout& layout) {
  using enum FlatField;
  std::vector<FlatIndex> indices;
  forEachTable(table, layout, [&](const FlatTable& owner, const FlatLayout& kinds) {
    for (size_t slot = 0; slot < kinds.fields.size(); ++slot) {
      const FlatField kind = kinds[slot];
      if (kind == Tensor || kind == Graph || kind == Code || kind == Buffer || kind == DebugEntry) {
        indices.push_back({kind, owner.position(slot, 4), static_cast<int32_t>(owner.number(slot, 4))});
      } else if ((kind == Tensors || kind == Graphs) && owner.has(slot)) {
        size_t position = owner.positionOf(owner.elements(slot, 4));
        for (const int32_t value : owner.integers(slot)) {
          indices.push_back({kind == Tensors ? Tensor : Graph, position, value});
          position += 4;
        }
      }
    }
  });
  return indices;
}

}  // namespace npu_doctor
