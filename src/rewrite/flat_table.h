// Reading FlatBuffers without generated code, so that fields can be handled by their position alone.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace npu_doctor {

/// Nothing has to be verified beforehand: whatever would lie outside the file throws FormatError.
class FlatTable {
 public:
  FlatTable(std::string_view file, size_t start);
  static FlatTable rootOf(std::string_view file);

  [[nodiscard]] std::string_view file() const { return file_; }
  [[nodiscard]] size_t start() const { return start_; }
  /// The table itself, without what it points to.
  [[nodiscard]] std::string_view bytes() const;
  [[nodiscard]] std::string_view vtable() const { return vtable_; }
  [[nodiscard]] size_t slots() const { return vtable_.size() / 2 - 2; }

  /// Where in the file a field of this width is. Zero if it is absent.
  [[nodiscard]] size_t position(size_t slot, size_t width = 1) const;
  [[nodiscard]] bool has(size_t slot) const { return position(slot) != 0; }
  /// Zero if it is absent.
  [[nodiscard]] uint64_t number(size_t slot, size_t width) const;
  /// The elements of a vector or a string, without their count. Empty if it is absent.
  [[nodiscard]] std::string_view elements(size_t slot, size_t width) const;
  /// The field must be there.
  [[nodiscard]] FlatTable table(size_t slot) const;
  [[nodiscard]] size_t count(size_t slot) const { return elements(slot, 4).size() / 4; }
  [[nodiscard]] FlatTable tableAt(size_t slot, size_t index) const;
  [[nodiscard]] std::vector<int32_t> integers(size_t slot) const;
  /// Where a view that this table gave starts in the file.
  [[nodiscard]] size_t positionOf(std::string_view part) const { return part.data() - file_.data(); }

 private:
  std::string_view file_;
  size_t start_;
  std::string_view vtable_;
};

}  // namespace npu_doctor
