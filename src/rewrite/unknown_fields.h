// Finding what the fields of a later schema point to.
#pragma once

#include <map>

#include "flat_layout.h"

namespace npu_doctor {

/// A file does not say whether a field is a number or an offset. So an unknown field keeps its value, and whatever it
/// would point to as an offset is kept at the same distance, which is right in both cases. Bytes that are known to be
/// something else, such as weights, are never among them.
class UnknownFields {
 public:
  /// `outside` gives the data that the file stores after its tables.
  UnknownFields(const FlatTable& root, const FlatLayout& layout, std::vector<std::string_view> outside)
      : root_(root), layout_(layout), outside_(std::move(outside)) {}

  /// The parts of the file that the table's unknown fields may lead to. There are none in a file of a known schema.
  std::vector<std::string_view> reachedFrom(const FlatTable& table, const FlatLayout& layout);

 private:
  struct Known {
    size_t end;
    bool shareable;  ///< Writers store equal vtables once, and some do so with strings.
  };

  void mapKnownParts();
  void addKnownPartsOf(const FlatTable& table, const FlatLayout& layout);
  [[nodiscard]] std::string_view shareableAt(size_t position) const;
  /// The bytes up to the next known part. Empty if the position is within one.
  [[nodiscard]] std::string_view unknownFrom(size_t position) const;
  /// Empty if no table can start there.
  [[nodiscard]] std::string_view vtableFor(size_t table) const;
  /// The unknown bytes that a vector, a string or a table at the position could take up.
  [[nodiscard]] std::string_view objectAt(size_t position) const;

  FlatTable root_;
  FlatLayout layout_;
  std::vector<std::string_view> outside_;
  std::map<size_t, Known> known_;  ///< By where each starts. It is filled when it is first needed.
};

}  // namespace npu_doctor
