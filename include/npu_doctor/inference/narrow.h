#pragma once

#include <functional>

#include "npu_doctor/rewrite/units.h"

namespace npu_doctor {

/// Whether a set of units, cut out of the model, shows the fault.
using ShowsFault = std::function<bool(const UnitSet&)>;

/// Looks for the fewest units of a failing set that still fail. A cut changes what a compiler fuses, so a smaller set
/// may fail where a larger one does not. Therefore only a set that was seen to fail is ever the answer.
class Narrowing {
 public:
  /// `units` must outlive this.
  Narrowing(const Units& units, UnitSet failing, ShowsFault showsFault);

  /// It may be left by an exception from `showsFault`.
  void search();
  /// The best answer so far.
  [[nodiscard]] const UnitSet& fewest() const { return failing_.back(); }
  /// Whether a set failed once, and passed when it was tried again.
  [[nodiscard]] bool isErratic() const { return isErratic_; }

 private:
  bool fails(UnitSet set);
  size_t fewestToAdd(const UnitSet& needed, const std::vector<size_t>& candidates, bool expectsFew);
  [[nodiscard]] std::vector<size_t> nearestFirst(size_t last) const;

  const Units& units_;
  ShowsFault showsFault_;
  std::vector<UnitSet> failing_;  ///< Each is smaller than the one before.
  size_t trials_ = 0;
  bool isErratic_ = false;
};

}  // namespace npu_doctor
