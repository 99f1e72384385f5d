// Choosing how much of each part of a report to show, so that the whole fits a number of rows.
#pragma once

#include <vector>

#include "npu_doctor/render/page.h"

namespace npu_doctor {

/// How much a reader gains from a longer form of a part. Room is given out in this order.
enum class Worth { Essential, High, Middle, Low, Least };

/// A part of a page, which can be shown in several forms.
class FittedPart {
 public:
  /// `rest` names what is missing unless the last form is shown, as in "more evidence". It is empty if that is no loss.
  FittedPart(Page shortest, std::string rest);

  /// Forms are added from the shortest to the longest. One that says no more than the last is ignored.
  FittedPart& orLonger(Page form, Worth worth);

  [[nodiscard]] const Page& shown() const { return forms_[shown_].page; }
  [[nodiscard]] bool isWhole() const { return shown_ + 1 == forms_.size(); }
  [[nodiscard]] const std::string& rest() const { return rest_; }
  /// What the next longer form is worth. The part must not be whole.
  [[nodiscard]] Worth worthOfMore() const { return forms_[shown_ + 1].worth; }
  [[nodiscard]] size_t rowsWhenWhole() const { return forms_.back().page.rows(); }

  void showWhole() { shown_ = forms_.size() - 1; }
  /// Takes the longest form that is worth at least this much, and that needs at most `spare` more rows.
  void grow(Worth worth, size_t spare);

 private:
  struct Form {
    Page page;
    Worth worth;
  };
  std::vector<Form> forms_;
  size_t shown_ = 0;
  std::string rest_;
};

/// Lengthens the parts for as long as there is room, and gives the names of what is still left out, the most important
/// first. If anything is left out, `rowsOfMark` rows stay free to say so. The shortest forms are shown in any case.
Strings fitParts(std::vector<FittedPart>& parts, size_t rows, size_t rowsOfMark);

}  // namespace npu_doctor
