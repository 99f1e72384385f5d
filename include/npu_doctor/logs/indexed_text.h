#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace npu_doctor {

/// The same for either letter case. Some punctuation is merged too, so this serves only to rule texts out.
std::string caseFolded(std::string text);

/// A text with a table of its trigrams, which rules most words out without a search. All words must be case-folded.
class IndexedText {
 public:
  /// The text must stay in place for as long as this is asked about it.
  void assign(std::string_view text);

  /// False only if the text lacks the word.
  [[nodiscard]] bool mayHold(const std::string& word) const;
  [[nodiscard]] std::string_view folded() const { return folded_; }
  /// Nothing if `part` does not point into the text.
  [[nodiscard]] std::optional<size_t> offsetOf(std::string_view part) const;

 private:
  std::string_view original_;
  std::string folded_;
  std::vector<uint8_t> hasTrigram_;  ///< By hash.
};

}  // namespace npu_doctor
