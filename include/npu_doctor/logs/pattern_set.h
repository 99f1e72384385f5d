#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "npu_doctor/base/pattern.h"
#include "npu_doctor/logs/indexed_text.h"
#include "npu_doctor/logs/required_text.h"

namespace npu_doctor {

/// Many expressions, tried on a line. An expression is compiled and run only once a line has the text that it requires.
/// RE2::Set and FilteredRE2 compile them all first, which takes longer than the whole answer to a short log.
class PatternSet {
 public:
  /// They must be valid.
  explicit PatternSet(Strings expressions);

  /// The indices of the expressions found in the line, ascending.
  [[nodiscard]] std::vector<size_t> foundIn(std::string_view line);
  /// Makes foundIn fast for the lines that point into this text, by ruling expressions out for all of them at once.
  /// It must be called again whenever the text has changed or moved.
  void narrowTo(const IndexedText& text);
  [[nodiscard]] const Pattern& pattern(size_t index);
  /// One that is dropped is not looked for.
  void setDropped(size_t index, bool dropped) { entries_[index].dropped = dropped; }
  [[nodiscard]] bool isDropped(size_t index) const { return entries_[index].dropped; }

 private:
  struct Entry {
    std::string expression;
    RequiredText required;  ///< Case-folded, and never empty.
    std::optional<Pattern> compiled = {};
    bool dropped = false;
  };
  /// A word of an entry's first list, which the indexed text may hold.
  struct Candidate {
    size_t entry;
    std::string_view word;
    size_t searchedFrom = SIZE_MAX;
    size_t next = 0;  ///< The first place of the word from there on.
  };

  std::vector<size_t> foundInPart(std::string_view line, size_t start);

  std::vector<Entry> entries_;
  const IndexedText* text_ = nullptr;
  std::vector<Candidate> candidates_;
};

}  // namespace npu_doctor
