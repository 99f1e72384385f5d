#include "fitting.h"

namespace npu_doctor {

FittedPart::FittedPart(Page shortest, std::string rest) : rest_(std::move(rest)) {
  forms_.push_back({std::move(shortest), Worth::Essential});
}

FittedPart& FittedPart::orLonger(Page form, Worth worth) {
  if (form.text() != forms_.back().page.text()) forms_.push_back({std::move(form), worth});
  return *this;
}

void FittedPart::grow(Worth worth, size_t spare) {
  const size_t room = shown().rows() + spare;
  for (size_t at = shown_ + 1; at < forms_.size(); ++at) {
    // A longer text that takes no more rows costs nothing, however little it is worth.
    const size_t rows = forms_[at].page.rows();
    if (rows <= shown().rows() || (forms_[at].worth <= worth && rows <= room)) shown_ = at;
  }
}

Strings fitParts(std::vector<FittedPart>& parts, size_t rows, size_t rowsOfMark) {
  size_t rowsWhenWhole = 0;
  size_t used = rowsOfMark;
  for (const FittedPart& part : parts) {
    rowsWhenWhole += part.rowsWhenWhole();
    used += part.shown().rows();
  }
  if (rowsWhenWhole <= rows) {
    for (FittedPart& part : parts) part.showWhole();
    return {};
  }
  const auto worths = {Worth::Essential, Worth::High, Worth::Middle, Worth::Low, Worth::Least};
  for (const Worth worth : worths) {
    for (FittedPart& part : parts) {
      const size_t before = part.shown().rows();
      part.grow(worth, used < rows ? rows - used : 0);
      used = used - before + part.shown().rows();
    }
  }
  Strings leftOut;
  for (const Worth worth : worths) {
    for (const FittedPart& part : parts) {
      if (!part.isWhole() && part.worthOfMore() == worth) addOnce(leftOut, part.rest());
    }
  }
  std::erase(leftOut, "");
  return leftOut;
}

}  // namespace npu_doctor
